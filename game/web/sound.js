// Mixes the game's sounds. game/src/platform/web/speaker.rs is the other side.

let context, mix, limiter;
// The stems of the music, and once they play, the source and the gain of each.
let music = { clips: [] };

function wake() {
  if (!limiter || !window.AudioContext) return;
  if (!context) {
    // An iPhone would otherwise mute the game with its silent switch.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    context = new AudioContext();
    // A shaper's curve covers -1 to 1, so the sum is scaled into that first.
    mix = new GainNode(context, { gain: 1 / limiter.reach });
    mix.connect(new WaveShaperNode(context, { curve: limiter.curve })).connect(context.destination);
  }
  if (context.state !== "running") context.resume();
}

// A browser allows sound only once the player has done something, and Safari only during that.
for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(gesture, wake, true);

// A hidden tab gets no frames, so nothing else would turn its music down.
document.addEventListener("visibilitychange", () => document.hidden && sound.setMusicVolumes([0, 0, 0], 0.1));

// A gamepad's button counts too, but raises no event, so this is called all the time.
export function wakeSound() {
  if (navigator.userActivation?.hasBeenActive) wake();
}

export const sound = {
  setLimiter: (curve, reach) => {
    limiter = { curve: curve.slice(), reach };
  },
  newClip: (samples, sampleRate) => {
    if (!window.AudioBuffer) return;
    const clip = new AudioBuffer({ length: samples.length, sampleRate });
    clip.copyToChannel(samples, 0);
    return clip;
  },
  setMusic: (clips) => {
    music.stems?.forEach(({ source }) => source.stop());
    music = { clips };
  },
  setMusicVolumes: (volumes, fade) => {
    if (context?.state !== "running") return;
    const start = context.currentTime + 0.05;
    music.stems ??= music.clips.map((buffer) => {
      const [source, node] = [new AudioBufferSourceNode(context, { buffer, loop: true }), new GainNode(context, { gain: 0 })];
      source.connect(node).connect(mix);
      source.start(start);
      return { source, gain: node.gain };
    });
    music.stems.forEach((stem, index) => {
      if (stem.volume !== volumes[index]) stem.gain.setTargetAtTime((stem.volume = volumes[index]), context.currentTime, fade);
    });
  },
  playClip: (buffer, gain, playbackRate) => {
    // Sounds that waited for a suspended context would all come at once.
    if (context?.state !== "running") return;
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate });
    voice.connect(new GainNode(context, { gain })).connect(mix);
    voice.start();
    return voice;
  },
};
