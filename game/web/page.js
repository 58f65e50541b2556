// Loads the game, and does for it what only a page can: storage, files and a hidden tab's clock.
// game/src/platform/web/ is the other side of `window.coyote`. `fail`, `failToStart`, `offerRetry`, `retryDownload`, `timeout`
// and `gameDownload` are in index.html.

import init, { is_bound, open_file, take_back, take_click, take_paste, take_text, tick_between_frames } from "./game.js";
import { stayAwake } from "./awake.js";
import { catchBack, showAddress, takeBack } from "./back.js";
import { once, placeControls, takeClicks } from "./controls.js";
import { hideTextField, openKeyboard, showTextField, takeText } from "./entry.js";
import { shareKeys } from "./keys.js";
import { askForPaste, copy, takePastes } from "./link.js";
import { loadReplays, replays } from "./replays.js";
import { sound, wakeSound } from "./sound.js";
import { text } from "./text.js";

const canvas = document.getElementById("game");
const cover = document.getElementById("cover");
const progress = cover.querySelector("progress");
const options = new URLSearchParams(location.search);
const draws = options.get("draw") !== "off" && !options.has("synctest") && !options.has("bench");
// How long the start waits for anything but the game itself.
const PATIENCE_MS = 8000;
const RETRY_WAITS_MS = [0, 200, 600];
// A phone has three pixels to a point, and a third of them are not worth drawing.
const MOST_PIXELS_TO_A_POINT = 2;
// How often the timer wakes the game in a room, and out of one.
const ROOM_TICK_MS = 8;
const IDLE_TICK_MS = 500;
const LOST_GRAPHICS = "coyote-clash/lost-graphics";
const STAY = "coyote-clash/stay";
let hasDownloadFailed = false;
let hasServer = false;
let internetFile;
let layout;

function say(text) {
  document.getElementById("status").textContent = text;
}

// A game that has broken down cannot leave its room. Loading the page anew closes every connection,
// so that a bot takes the seat, and the page then shows the cause in place of starting.
function stop(cause) {
  if (history.state?.stopped) return;
  history.replaceState({ stopped: cause }, "");
  location.reload();
}

function offerRestart(cause) {
  // Either cause may be too much drawing, so the next start is at low quality.
  history.replaceState({ [LOST_GRAPHICS]: true }, "");
  const isInRoom = location.hash.length > 1;
  const text = `The game has stopped, because ${cause}.${isInRoom ? " In a match, a bot plays until you are back." : ""}`;
  offerRetry(text, isInRoom ? "Back to the room" : "Start again");
}

function watchForBreakdowns() {
  canvas.addEventListener("webglcontextlost", () => stop("the browser took its graphics away"));
  const check = (error) => error instanceof WebAssembly.RuntimeError && stop("of a fault in it");
  addEventListener("error", (event) => check(event.error));
  addEventListener("unhandledrejection", (event) => check(event.reason));
}

function chooseFile() {
  // It names no types, since an iPhone greys out every file whose ending it does not know.
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => openFiles(input.files);
  input.click();
}

// The player may close the sheet, which is no fault.
async function share(link) {
  await navigator.share({ title: document.title, [/^https?:/.test(link) ? "url" : "text"]: link }).catch(() => {});
}

// Safari's canvas follows this ratio. Other browsers measure their pixels by themselves.
function limitPixels() {
  const followsRatio = !("devicePixelContentBoxSize" in ResizeObserverEntry.prototype);
  if (followsRatio && devicePixelRatio > MOST_PIXELS_TO_A_POINT) window.devicePixelRatio = MOST_PIXELS_TO_A_POINT;
}

window.coyote = {
  ...replays,
  ...sound,
  ...text,
  locale: () => navigator.language,
  keyLabels: () => [...(layout ?? [])].flat(),
  vibrate: (pad, strength, seconds) => {
    if (pad === undefined) return void navigator.vibrate?.(seconds * strength * 400);
    const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: Math.sqrt(strength) };
    navigator.getGamepads().filter(Boolean)[pad]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  },
  askForPaste,
  catchBack,
  showTextField,
  hideTextField,
  placeControls,
  stayAwake,
  copy: once("copy"),
  share: once("share"),
  chooseFile: once("chooseFile"),
  hasLostGraphics: () => Boolean(history.state?.[LOST_GRAPHICS]),
  isHandheld: () => matchMedia("(pointer: coarse)").matches,
  canShare: () => Boolean(navigator.share),
  isFullscreen: () => (document.fullscreenEnabled ? Boolean(document.fullscreenElement) : undefined),
  switchFullscreen: async () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  stop,
  hasServer: () => hasServer,
  internetFile: () => internetFile,
  // A frame's address is not the one that friends know, and a server on plain http is only on this network.
  home: () => (window.top === window && !(hasServer && location.protocol === "http:") ? location.href : undefined),
  navigateTo: (link) => {
    const isElsewhere = new URL(".", link).href !== new URL(".", location).href;
    if (isElsewhere) location.assign(link);
    return isElsewhere;
  },
  remember: (text) => (text ? sessionStorage.setItem(STAY, text) : sessionStorage.removeItem(STAY)),
  recall: () => sessionStorage.getItem(STAY) ?? undefined,
  address: () => Object.assign(new URL(location), { search: options }).href,
  showLink: (link) => {
    // The address bar is a link to share, so it names the server too.
    const [here, shown] = [new URL(location), new URL(link.includes("#") ? link : `#${link}`, location)];
    if (shown.searchParams.has("server")) here.searchParams.set("server", shown.searchParams.get("server"));
    showAddress(Object.assign(here, { hash: shown.hash }));
  },
  report: (line) => console.log(line),
  fail,
  ready: () => {
    cover.hidden = true;
    canvas.focus();
    // A browser allows this only over https or on localhost. Without it the game needs the network to start.
    if (draws) navigator.serviceWorker?.register("offline.js").catch(console.warn);
  },
  load: (key) => localStorage.getItem(key) ?? undefined,
  store: (key, text) => localStorage.setItem(key, text),
  forget: (key) => localStorage.removeItem(key),
  download: (name, bytes) => {
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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
  if (draws && !document.createElement("canvas").getContext("webgl2")) return "WebGL 2";
}

// The text of a small file beside the page. The game starts without it, as it must when offline,
// so a lost request is repeated here: it would otherwise pass for a page that has no server.
async function readBeside(name) {
  const signal = timeout(PATIENCE_MS);
  for (const wait of RETRY_WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      const response = await fetch(name, { cache: "no-cache", signal });
      return response.ok ? await response.text() : undefined;
    } catch {
      if (signal.aborted) return;
    }
  }
}

// A page on a static host is told its server by a file. A link cannot send it to another.
async function findServer() {
  const [setting, health] = await Promise.all(["server.txt", "healthz"].map(readBeside));
  const server = setting?.split("\n").map((line) => line.trim()).find((line) => line && !line.startsWith("#"));
  if (server) options.set("server", server);
  else options.delete("server");
  hasServer = Boolean(server) || health === "ok\n";
}

// The compiler reports a broken download as an error of its own, so the cause is noted here.
function failDownload(error) {
  console.warn(`game_bg.wasm: ${error.message}`);
  hasDownloadFailed = true;
  throw error;
}

async function downloadGame() {
  const response = await gameDownload.catch(failDownload);
  if (!response.ok) failDownload(new Error(`the server answered ${response.status}`));
  const reader = response.body.getReader();
  let received = 0;
  const counted = new ReadableStream({
    async pull(stream) {
      const { done, value } = await reader.read().catch(failDownload);
      if (done) return stream.close();
      received += value.length;
      progress.value = received / cover.dataset.wasmBytes;
      say(progress.value < 1 ? `Loading… ${Math.floor(progress.value * 100)}%` : "Starting…");
      stream.enqueue(value);
    },
  });
  return new Response(counted, { headers: { "content-type": "application/wasm" } });
}

// A hidden tab gets no frames and its timers crawl, but a worker's do not. This helps a slow GPU too.
function keepTicking() {
  const timer = "let id; onmessage = ({ data }) => { clearInterval(id); id = setInterval(() => postMessage(0), data); };";
  const worker = new Worker(URL.createObjectURL(new Blob([timer])));
  let period = ROOM_TICK_MS;
  worker.postMessage(period);
  if (options.has("verbose")) {
    document.addEventListener("visibilitychange", () => console.log(`tab: ${document.visibilityState}`));
  }
  worker.onmessage = () => {
    wakeSound();
    const wanted = tick_between_frames() ? ROOM_TICK_MS : IDLE_TICK_MS;
    if (wanted !== period) worker.postMessage((period = wanted));
  };
}

const missing = whatIsMissing();
if (history.state?.stopped) {
  offerRestart(history.state.stopped);
} else if (missing) {
  fail(`This browser cannot run the game, because it has no ${missing}. A recent Safari, Chrome, Edge or Firefox can.`);
} else {
  try {
    watchForBreakdowns();
    limitPixels();
    takeClicks({ copy, share, chooseFile, paste: askForPaste, type: openKeyboard }, take_click);
    // Only Chromium tells the keyboard's layout, and only to a secure page that is in no frame.
    const signs = navigator.keyboard?.getLayoutMap().catch(() => {});
    const shelf = Promise.race([loadReplays(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    const [game, ...found] = await Promise.all([downloadGame(), readBeside("internet.json"), signs, findServer(), shelf]);
    [internetFile, layout] = found;
    await init({ module_or_path: game });
    if (history.state?.retries) history.replaceState(null, "");
    keepTicking();
    takeDroppedFiles();
    takePastes(take_paste);
    takeText(take_text);
    takeBack(take_back);
    shareKeys(canvas, is_bound);
  } catch (error) {
    if (hasDownloadFailed) retryDownload();
    else failToStart(error.message);
  }
}
