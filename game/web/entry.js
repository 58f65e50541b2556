// The box in which a name or an address is typed. Its field, being the browser's, has its input methods and on-screen
// keyboard. It hides the game's page, and keeps to the top, where that keyboard leaves it in sight.

const box = document.getElementById("entry");
const field = box.querySelector("input");
const [ok, cancel] = box.querySelectorAll("button");
const labelled = [box.querySelector("label"), box.querySelector("p"), ok, cancel];

export function showTextField(labels, value, isSelected) {
  labelled.forEach((element, index) => (element.textContent = labels[index] ?? ""));
  box.hidden = false;
  field.value = value;
  field.focus();
  field.setSelectionRange(isSelected ? 0 : value.length, value.length);
}

// An on-screen keyboard comes up only inside a tap, so the field takes the focus before the game has filled it.
export function openKeyboard() {
  showTextField([], "", false);
}

export function hideTextField() {
  if (box.hidden) return;
  box.hidden = true;
  document.getElementById("game").focus();
}

// `take` gets all of the text whenever it changes, and as the player ends it.
export function takeText(take) {
  const end = (cause) => {
    if (!box.hidden) take(field.value, cause);
    hideTextField();
  };
  field.addEventListener("input", () => take(field.value, "input"));
  // Another window may take the focus for a moment, as an input method's does.
  box.addEventListener("focusout", ({ relatedTarget }) => document.hasFocus() && !box.contains(relatedTarget) && end("blur"));
  field.addEventListener("paste", (event) => event.stopPropagation());
  box.addEventListener("keydown", ({ key, target, isComposing, repeat }) => {
    if ((key === "Escape" || (key === "Enter" && target === field)) && !isComposing && !repeat) end(key);
  });
  for (const [button, cause] of [[ok, "Enter"], [cancel, "Escape"]]) {
    // Safari gives a button no focus, so the press would count as leaving the box, which keeps the text.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => end(cause);
  }
}
