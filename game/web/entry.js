// The field in which a name or an address is typed. Being the browser's, it has its input methods and on-screen keyboard.

const label = document.getElementById("entry");
const field = label.querySelector("input");

export function showTextField(title, value, maxLength, isSelected) {
  label.firstChild.textContent = title;
  label.hidden = false;
  Object.assign(field, { value, maxLength });
  field.focus();
  field.setSelectionRange(isSelected ? 0 : value.length, value.length);
}

// An on-screen keyboard comes up only inside a tap, so the field takes the focus before the game has filled it.
export function openKeyboard() {
  showTextField("", "", 0, false);
}

export function hideTextField() {
  if (label.hidden) return;
  label.hidden = true;
  document.getElementById("game").focus();
}

// `take` gets all of the text whenever it changes, and as the player ends it.
export function takeText(take) {
  const end = (cause) => {
    if (!label.hidden) take(field.value, cause);
    hideTextField();
  };
  field.addEventListener("input", () => take(field.value, "input"));
  // Another window may take the focus for a moment, as an input method's does.
  field.addEventListener("blur", () => document.hasFocus() && end("blur"));
  field.addEventListener("paste", (event) => event.stopPropagation());
  field.addEventListener("keydown", ({ key, isComposing, repeat }) => {
    if (["Enter", "Escape"].includes(key) && !isComposing && !repeat) end(key);
  });
}
