// The field for links: it shows the invitation, so that it can be copied by hand, and takes a friend's.

const field = document.getElementById("link");
const SHOWN_FOR = 20_000;
let timer;

function hide() {
  if (field.hidden) return;
  field.hidden = true;
  document.getElementById("game").focus();
}

addEventListener("pointerdown", (event) => event.target === field || hide(), true);
addEventListener("keydown", (event) => {
  const isTyping = !field.readOnly && event.key !== "Escape";
  if (!event.ctrlKey && !event.metaKey && !isTyping) hide();
}, true);

export function askForPaste() {
  clearTimeout(timer);
  Object.assign(field, { value: "", hidden: false, readOnly: false });
  field.focus();
}

export function takePastes(take) {
  const finish = (text) => {
    hide();
    take(text);
  };
  addEventListener("paste", (event) => finish(event.clipboardData.getData("text")));
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.value && finish(field.value));
}

// The clipboard API is missing on a plain http page, which a LAN game is. This works on both.
export function copy(text) {
  Object.assign(field, { value: text, hidden: false, readOnly: true });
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
