// Copies the invitation, and shows it as text that can be copied by hand.

const field = document.getElementById("link");
const SHOWN_FOR = 20_000;
let timer;

function hide() {
  if (field.hidden) return;
  field.hidden = true;
  document.getElementById("game").focus();
}

addEventListener("pointerdown", (event) => event.target === field || hide(), true);
addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || hide(), true);

// The clipboard API is missing on a plain http page, which a LAN game is. This works on both.
export function copy(text) {
  Object.assign(field, { value: text, hidden: false });
  // With nothing selected, Safari copies nothing and says that it has.
  field.focus();
  field.select();
  let isCopied = false;
  field.oncopy = () => (isCopied = true);
  document.execCommand("copy");
  if (isCopied) document.getElementById("game").focus();
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_FOR);
  return isCopied;
}
