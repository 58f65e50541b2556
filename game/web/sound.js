// Mixes the game's sounds. game/src/platform/web/speaker.rs is the other side.

const clips = [];
let context, mix, limiter;

function wake() {
  if (!limiter || !window.AudioContext) return;
  if (!context) {
    context = new AudioContext();
    // A shaper's curve covers -1 to 1, so the sum is scaled into that first.
    mix = new GainNode(context, { gain: 1 / limiter.reach });
    mix.connect(new WaveShaperNode(context, { curve: limiter.curve })).connect(context.destination);
  }
  if (context.state !== "running") context.resume();
}

// A browser allows sound only once the player has done something, and Safari only during that.
for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(gesture, wake, true);

// A gamepad's button counts too, but raises no event, so this is called all the time.
export function wakeSound() {
  if (navigator.userActivation?.hasBeenActive) wake();
}

export const sound = {
  setLimiter: (curve, reach) => {
    limiter = { curve: curve.slice(), reach };
  },
  addClip: (samples, sampleRate) => {
    if (!window.AudioBuffer) return;
    clips.push(new AudioBuffer({ length: samples.length, sampleRate }));
    clips.at(-1).copyToChannel(samples, 0);
  },
  playClip: (clip, gain, playbackRate) => {
    // Sounds that waited for a suspended context would all come at once.
    if (context?.state !== "running") return;
    const voice = new AudioBufferSourceNode(context, { buffer: clips[clip], playbackRate });
    voice.connect(new GainNode(context, { gain })).connect(mix);
    voice.start();
    return voice;
  },
};
