// Shares the keyboard between the game, which would swallow every key, and the browser.

const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
const MODIFIERS = { ctrlKey: "Control", metaKey: "Super", altKey: "Alt" };

// A key that the player has bound is the game's, and so is whatever is pressed while it is held.
export function shareKeys(canvas, isBound) {
  const isShortcut = (event) =>
    Object.entries(MODIFIERS).some(([flag, name]) => event[flag] && !isBound(`${name}Left`) && !isBound(`${name}Right`));
  const leaveToBrowser = (event) => {
    // Many keyboards type some of a name's letters with Alt.
    const isTyped = event.altKey && /^[^a-z0-9]$/iu.test(event.key);
    if (isTyped || /^(Control|Meta|Alt|Shift)/.test(event.code)) return;
    if (isShortcut(event) || (BROWSER_KEYS.includes(event.code) && !isBound(event.code))) event.stopPropagation();
  };
  addEventListener("keydown", leaveToBrowser, true);

  // A system may report only the last of two Shift keys to be let go.
  canvas.addEventListener("keyup", ({ key, code, shiftKey, isTrusted }) => {
    if (key !== "Shift" || shiftKey || !isTrusted) return;
    canvas.dispatchEvent(new KeyboardEvent("keyup", { key, code: code === "ShiftLeft" ? "ShiftRight" : "ShiftLeft" }));
  });
}
