// Makes the browser's Back button the game's own, on every screen but the title. The page keeps a second entry in
// the history. Back lands on the entry below it, and the game is told and the second entry is put back.

let isWanted = false;
let address = location.href;

function addEntry() {
  const { state } = history;
  if (!isWanted || state?.entry === "above") return;
  history.replaceState({ ...state, entry: "below" }, "");
  history.pushState({ ...state, entry: "above" }, "");
}

export function catchBack(wanted) {
  isWanted = wanted;
  addEntry();
}

export function showAddress(url) {
  history.replaceState(history.state, "", url);
  address = location.href;
}

export function takeBack(take) {
  addEventListener("popstate", ({ state }) => {
    if (state?.entry !== "below") return;
    // The entry below may have the link of an earlier room.
    showAddress(address);
    if (!isWanted) return history.back();
    take();
    addEntry();
  });
}

// The player has put another room's link into the address bar.
addEventListener("hashchange", () => location.href !== address && location.reload());
