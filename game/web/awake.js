// Keeps a phone's screen on in a room or a match, where a player may go minutes without a touch.

let isWanted = false;
let lock;

async function update() {
  const held = await lock;
  if (held && !held.released) return isWanted || held.release();
  if (isWanted && !document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => {});
}

// A browser takes the lock away from a hidden page, and Safari gives it only during a touch.
document.addEventListener("visibilitychange", update);
addEventListener("pointerup", update, true);

export function stayAwake(wants) {
  isWanted = wants;
  update();
}
