// Keeps the latest replays across visits, in IndexedDB. game/src/platform/web/storage.rs is the other side.

const MOST_KEPT = 20;
// Each one's chunks, by its name, which begins with its date.
const kept = new Map();
const unsaved = new Set();
let database;

const shelf = (mode) => database.transaction("replays", mode).objectStore("replays");
const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
const names = () => [...kept.keys()].sort().reverse();

function bytesOf(name) {
  const chunks = kept.get(name);
  if (!chunks) return;
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

// Where the browser refuses storage, or has no more, replays last as long as the tab.
function giveUp() {
  database = undefined;
}

function save() {
  try {
    for (const name of database ? unsaved : []) {
      const store = shelf("readwrite");
      store.transaction.onabort = giveUp;
      if (kept.has(name)) store.put({ name, bytes: bytesOf(name) });
      else store.delete(name);
    }
  } catch {
    giveUp();
  }
  unsaved.clear();
}

function change(name) {
  if (!unsaved.size) queueMicrotask(save);
  unsaved.add(name);
}

export async function loadReplays() {
  try {
    const opening = indexedDB.open("coyote-clash", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("replays", { keyPath: "name" });
    database = await result(opening);
    for (const { name, bytes } of await result(shelf("readonly").getAll())) kept.set(name, [bytes]);
  } catch {
    giveUp();
  }
}

export const replays = {
  replayNames: names,
  replayBytes: bytesOf,
  replaysKept: () => (database ? MOST_KEPT : undefined),
  startReplay: (name) => {
    for (const old of names().slice(MOST_KEPT - 1)) {
      kept.delete(old);
      change(old);
    }
    kept.set(name, []);
  },
  extendReplay: (name, chunk) => {
    kept.get(name)?.push(chunk.slice());
    change(name);
  },
};
