// Lays out and draws text that the game's font lacks, in the browser's fonts. game/src/platform/web/text.rs is the other side.

const LINE_HEIGHT = 1.2;
const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { willReadFrequently: true });

const setFont = (size) => (pen.font = `500 ${size}px Roboto, system-ui, sans-serif`);
const widthOf = (text) => pen.measureText(text).width;

// Breaks at spaces, and within a word only if that is wider than a line and `mayCut`.
function wrap(text, width, mayCut) {
  const lines = [""];
  for (const word of text.match(/[^ ]* |[^ ]+/g) ?? []) {
    for (const piece of mayCut && widthOf(word.trimEnd()) > width ? [...word] : [word]) {
      if (lines.at(-1) && widthOf(lines.at(-1) + piece.trimEnd()) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trimEnd());
}

export const text = {
  measureText: (words, size, width, mayCut) => {
    setFont(size);
    const lines = wrap(words, width, mayCut);
    return Float32Array.of(Math.max(...lines.map(widthOf)), lines.length * size * LINE_HEIGHT);
  },
  // White on nothing, with `margin` all round for marks that stand out.
  drawText: (words, size, width, height, margin, mayCut, isCentred) => {
    Object.assign(canvas, { width: width + 2 * margin, height: height + 2 * margin });
    setFont(size);
    Object.assign(pen, { fillStyle: "white", textAlign: isCentred ? "center" : "left" });
    wrap(words, width, mayCut).forEach((line, row) => {
      pen.fillText(line, margin + (isCentred ? width / 2 : 0), margin + Math.round((row * LINE_HEIGHT + 0.94) * size));
    });
    return new Uint8Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  },
};
