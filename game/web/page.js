// Loads the game, and does for it what only a page can: storage, the clipboard and a hidden tab's clock.
// game/src/platform/web.rs is the other side of `window.coyote`.

import init, { tick_while_hidden } from "./game.js";

const cover = document.getElementById("cover");
const progress = cover.querySelector("progress");
const options = new URLSearchParams(location.search);

function say(text) {
  document.getElementById("status").textContent = text;
}

function fail(text) {
  cover.hidden = false;
  progress.hidden = true;
  say(text);
  console.error(text);
}

window.coyote = {
  address: () => location.href,
  showLink: (link) => history.replaceState(null, "", location.pathname + location.search + new URL(link, location).hash),
  report: (line) => console.log(line),
  fail,
  ready: () => {
    cover.hidden = true;
    document.getElementById("game").focus();
  },
  load: (key) => localStorage.getItem(key) ?? undefined,
  store: (key, text) => localStorage.setItem(key, text),
  forget: (key) => localStorage.removeItem(key),
  copy: (text) => {
    // The clipboard API is missing on a plain http page, which a LAN game is. This works on both.
    const put = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", put);
    return copied;
  },
};

function whatIsMissing() {
  if (!window.WebAssembly) return "WebAssembly";
  if (!window.RTCPeerConnection) return "WebRTC";
  const draws = options.get("draw") !== "off" && !options.has("synctest");
  if (draws && !document.createElement("canvas").getContext("webgl2")) return "WebGL 2";
}

async function download() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      progress.value = received / cover.dataset.wasmBytes;
      say(progress.value < 1 ? `Loading… ${Math.floor(progress.value * 100)}%` : "Starting…");
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
}

// A browser keeps audio suspended until the player has done something.
function wakeAudioOnGesture() {
  const contexts = [];
  window.AudioContext = class extends AudioContext {
    constructor(...args) {
      super(...args);
      contexts.push(this);
    }
  };
  for (const gesture of ["keydown", "pointerdown"]) {
    addEventListener(gesture, () => contexts.forEach((context) => context.resume()), true);
  }
  window.coyote.canSound = () => contexts.some((context) => context.state === "running");
}

// A hidden tab gets no frames and its timers crawl, but a worker's do not.
function keepTickingWhileHidden() {
  const worker = new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(0), 8)"])));
  if (options.has("verbose")) {
    document.addEventListener("visibilitychange", () => console.log(`tab: ${document.visibilityState}`));
  }
  let last = performance.now();
  worker.onmessage = () => {
    const now = performance.now();
    if (document.hidden) tick_while_hidden(now - last);
    last = now;
  };
}

const missing = whatIsMissing();
if (missing) {
  fail(`This browser cannot run the game, because it has no ${missing}. A recent Chrome, Edge or Firefox can.`);
} else {
  try {
    wakeAudioOnGesture();
    addEventListener("hashchange", () => location.reload());
    await init({ module_or_path: await download() });
    keepTickingWhileHidden();
  } catch (error) {
    fail(`The game could not start: ${error.message}`);
  }
}
