// Loads the game, and does for it what only a page can: storage, files, the clipboard and a hidden tab's clock.
// game/src/platform/web/ is the other side of `window.coyote`.

import init, { open_file, tick_between_frames } from "./game.js";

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
  address: () => Object.assign(new URL(location), { search: options }).href,
  showLink: (link) => {
    // The address bar is a link to share, so it names the server too.
    const [here, shown] = [new URL(location), new URL(link, location)];
    if (shown.searchParams.has("server")) here.searchParams.set("server", shown.searchParams.get("server"));
    history.replaceState(null, "", Object.assign(here, { hash: shown.hash }));
  },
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
  download: (name, bytes) => {
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
  chooseFile: () => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".coyote,.ron" });
    input.onchange = () => openFiles(input.files);
    input.click();
  },
};

async function openFiles(files) {
  // One byte more than the largest replay, so that the game can say that a file is too large.
  const largest = 256 * 2 ** 20 + 1;
  for (const file of [...files]) {
    // What cannot be read, such as a folder, arrives empty and is refused by name.
    const bytes = await file.slice(0, largest).arrayBuffer().catch(() => []);
    open_file(file.name, new Uint8Array(bytes));
  }
}

function takeDroppedFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });
}

function whatIsMissing() {
  if (!window.WebAssembly) return "WebAssembly";
  const draws = options.get("draw") !== "off" && !options.has("synctest") && !options.has("bench");
  if (draws && !document.createElement("canvas").getContext("webgl2")) return "WebGL 2";
}

// A page on a static host is told its server by a file. A link cannot send it to another.
async function findServer() {
  const response = await fetch("server.txt", { cache: "no-cache" });
  const lines = response.ok ? (await response.text()).split("\n").map((line) => line.trim()) : [];
  const server = lines.find((line) => line && !line.startsWith("#"));
  if (server) options.set("server", server);
  else options.delete("server");
}

async function downloadGame() {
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

// A hidden tab gets no frames and its timers crawl, but a worker's do not. This helps a slow GPU too.
function keepTicking() {
  const worker = new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(0), 8)"])));
  if (options.has("verbose")) {
    document.addEventListener("visibilitychange", () => console.log(`tab: ${document.visibilityState}`));
  }
  worker.onmessage = () => tick_between_frames();
}

// Without WebRTC, the server relays.
if (!window.RTCPeerConnection) options.set("relay", "");

const missing = whatIsMissing();
if (missing) {
  fail(`This browser cannot run the game, because it has no ${missing}. A recent Chrome, Edge or Firefox can.`);
} else {
  try {
    wakeAudioOnGesture();
    addEventListener("hashchange", () => location.reload());
    const [game] = await Promise.all([downloadGame(), findServer()]);
    await init({ module_or_path: game });
    keepTicking();
    takeDroppedFiles();
  } catch (error) {
    fail(`The game could not start: ${error.message}`);
  }
}
