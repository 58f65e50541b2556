// Real buttons over the menu items that copy, share, paste, type or choose a file. Safari allows those only inside the
// tap's own handler, and the game hears of a tap a frame later. game/src/menu/page_controls.rs is the other side.

const canvas = document.getElementById("game");
const layer = document.getElementById("controls");
const DRAG_PIXELS = 10;
const LONGEST_WAIT_MS = 10_000;
let acts, takeClick, early;

function scroll(deltaY) {
  canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: deltaY / devicePixelRatio, bubbles: true }));
}

function makeButton() {
  const button = document.createElement("button");
  let finger;
  // The keys stay with the game, and so do pointing and scrolling.
  button.onmousedown = (event) => event.preventDefault();
  button.addEventListener("wheel", (event) => canvas.dispatchEvent(new WheelEvent("wheel", event)), { passive: true });
  button.onpointerdown = (event) => (finger = { y: event.clientY, isDragging: false });
  button.onpointermove = (event) => {
    if (event.pointerType === "mouse") return canvas.dispatchEvent(new PointerEvent("pointermove", event));
    if (!finger || (!finger.isDragging && Math.abs(event.clientY - finger.y) < DRAG_PIXELS)) return;
    scroll(finger.y - event.clientY);
    finger = { y: event.clientY, isDragging: true };
  };
  button.onclick = ({ clientX, clientY }) => {
    const { id, act, text } = button.dataset;
    if (finger?.isDragging) return;
    early = { act, at: performance.now(), result: acts[act](text) };
    takeClick(id, clientX, clientY);
  };
  return layer.appendChild(button);
}

// Each control has its id, act, text and label, and its box as left, top, width and height on the canvas.
export function placeControls(json) {
  const controls = JSON.parse(json);
  while (layer.children.length > controls.length) layer.lastChild.remove();
  controls.forEach(({ id, act, text, label, box: [left, top, width, height] }, index) => {
    const button = layer.children[index] ?? makeButton();
    Object.assign(button.dataset, { id, act, text });
    button.setAttribute("aria-label", label);
    button.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  });
}

// Does `act` for the game, unless the tap that led to this has done it already.
export const once = (act) => (text) => {
  const done = early?.act === act && performance.now() - early.at < LONGEST_WAIT_MS ? early : undefined;
  early = undefined;
  return done ? done.result : acts[act](text);
};

export function takeClicks(allActs, take) {
  acts = allActs;
  takeClick = take;
}
