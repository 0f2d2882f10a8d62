"use strict";
// How the board and the things on it look. Every mark has a shape as well as a colour.

const LINES_FROM = 7; // pixels a square; below it, squares are shaded pixels
const NUMBERS_FROM = 26;
const SMALLEST_NUMBER = 5.5; // pixels
const SHADE_COUNT = 256;
const KNIGHT = new Path2D(
  "M-26 36h56v-8l-5-3c3-26-1-48-23-56l-4-10-6 10-8 5-17 27 4 9 9 1 8-8 11-4c-1 10-17 14-19 26l-6 3z",
);

const theme = {};

function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const names = ["ink", "faint", "light", "dark", "hole", "skipped", "disc", "page", "start", "previous", "current", "on-current"];
  for (const name of names) theme[name] = style.getPropertyValue(`--${name}`).trim();
  const lift = Number(style.getPropertyValue("--lift")); // towards white, on a dark page
  const stops = SETUP.shades.map(rgbOf);
  theme.rgb = Array.from({ length: SHADE_COUNT }, (_, index) => {
    const place = (index / (SHADE_COUNT - 1)) * (stops.length - 1);
    const low = Math.min(Math.floor(place), stops.length - 2);
    return stops[low].map((from, channel) => {
      const value = from + (stops[low + 1][channel] - from) * (place - low);
      return Math.round(value + (255 - value) * lift * (index / SHADE_COUNT));
    });
  });
  theme.shades = theme.rgb.map((rgb) => `rgb(${rgb})`);
}

const rgbOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const shadeIndex = (step, length) => Math.floor(((step - 1) / length) * SHADE_COUNT);
const fileName = (col) => (col >= 26 ? fileName(Math.floor(col / 26) - 1) : "") + String.fromCharCode(97 + (col % 26));
const squareName = ([row, col], rows) => `${fileName(col)}${rows - row}`;
const capital = (words) => `${words[0].toUpperCase()}${words.slice(1)}`;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function paintBoard(view) {
  const { pen, cell } = view;
  const { top, bottom, left, right } = view.visible();
  pen.fillStyle = theme.light;
  pen.fillRect(view.x + left * cell, view.y + top * cell, (right - left) * cell, (bottom - top) * cell);
  if (cell < LINES_FROM) return;
  pen.fillStyle = theme.dark;
  for (let row = top; row < bottom; row++) {
    for (let col = left + ((row + left + 1) % 2); col < right; col += 2) fillSquare(view, [row, col]);
  }
}

function fillSquare(view, [row, col]) {
  view.pen.fillRect(view.x + col * view.cell, view.y + row * view.cell, view.cell, view.cell);
}

function paintHoles(view, holes) {
  view.pen.fillStyle = theme.hole;
  for (const square of holes) fillSquare(view, square);
}

function paintSkipped(view, squares) {
  const { pen, cell } = view;
  pen.save();
  Object.assign(pen, { strokeStyle: theme.skipped, lineWidth: Math.max(1.5, cell / 11), lineCap: "round" });
  pen.beginPath();
  for (const [row, col] of squares) {
    for (const slope of [-0.22, 0.22]) {
      pen.moveTo(view.x + (col + 0.28) * cell, view.y + (row + 0.5 - slope) * cell);
      pen.lineTo(view.x + (col + 0.72) * cell, view.y + (row + 0.5 + slope) * cell);
    }
  }
  pen.stroke();
  pen.restore();
}

function paintBlocked(view, squares) {
  const { pen, cell } = view;
  pen.save();
  Object.assign(pen, { fillStyle: theme.hole, strokeStyle: theme.faint });
  pen.globalAlpha = 0.14;
  for (const square of squares) fillSquare(view, square);
  pen.globalAlpha = 0.3;
  pen.lineWidth = 1;
  pen.beginPath();
  for (const [row, col] of squares) {
    const [x, y] = [view.x + col * cell, view.y + row * cell];
    for (let part = 0.25; part < 2; part += 0.25) {
      const [near, far] = [Math.max(0, part - 1) * cell, Math.min(1, part) * cell];
      pen.moveTo(x + near, y + far);
      pen.lineTo(x + far, y + near);
    }
  }
  pen.stroke();
  pen.restore();
}

function paintText(view, text, [x, y], size, colour, weight = 500) {
  const { pen } = view;
  pen.font = `${weight} ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.06);
}

/** Beside the board, or over its edge when it fills the view; as many as have room. */
function paintLabels(view) {
  if (view.cell < LINES_FROM) return;
  const { pen, cell } = view;
  const { top, bottom, left, right } = view.visible();
  const size = clamp(cell / 2, 11, 15);
  const [wide, long] = [String(view.rows - top), fileName(right - 1)].map((text) => labelWidth(text, size));
  const [x, y] = [Math.max(0, view.x - wide), Math.min(view.height - LABEL_ROOM, view.y + view.rows * cell)];
  if (!view.fitted) {
    pen.fillStyle = theme.page;
    pen.fillRect(x, 0, wide, view.height);
    pen.fillRect(0, y, view.width, LABEL_ROOM);
  }
  for (let row = top; row < bottom; row++) {
    const at = [x + wide / 2, view.centre([row, 0])[1]];
    if (row % Math.ceil(18 / cell) === 0 && at[1] < y) paintText(view, view.rows - row, at, size, theme.faint);
  }
  for (let col = left; col < right; col++) {
    const at = [view.centre([0, col])[0], y + LABEL_ROOM / 2];
    if (col % Math.ceil((long - 6) / cell) === 0 && at[0] > x + wide) paintText(view, fileName(col), at, size, theme.faint);
  }
}

/** Collects moves by colour, so that thousands take a few strokes. */
class Strokes {
  paths = new Map();

  add(view, colour, from, to) {
    if (!this.paths.has(colour)) this.paths.set(colour, new Path2D());
    for (const [one, other] of piece.strokes(from, to)) {
      this.paths.get(colour).moveTo(...view.centre(one));
      this.paths.get(colour).lineTo(...view.centre(other));
    }
  }

  paint({ pen, cell }, alpha = 1, weight = 1) {
    pen.save();
    pen.lineWidth = weight * clamp(cell * 0.12, 1.2, 2.5 + cell * 0.025);
    pen.lineCap = cell < NUMBERS_FROM ? "butt" : "round";
    pen.globalAlpha = alpha;
    for (const [colour, path] of this.paths) {
      pen.strokeStyle = colour;
      pen.stroke(path);
    }
    pen.restore();
  }
}

function paintDisc(view, square, radius, fill, outline, width) {
  const { pen } = view;
  pen.beginPath();
  pen.arc(...view.centre(square), radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth: width });
  if (fill) pen.fill();
  if (outline) pen.stroke();
}

/** The mark left on a visited square: its step, or a dot. */
function paintVisit(view, square, step, colour, numbered) {
  const { cell } = view;
  const text = String(step);
  const size = cell * Math.min(0.3, 0.85 / text.length, text.length > 3 ? 1 : 0.72 / text.length);
  if (numbered && cell >= NUMBERS_FROM && size >= 7) {
    paintDisc(view, square, cell * (text.length > 3 ? 0.33 : 0.28), theme.disc, colour, Math.max(1.2, cell * 0.035));
    paintText(view, text, view.centre(square), size, theme.ink);
  } else {
    paintDisc(view, square, cell * 0.16, colour, null, 0);
  }
}

function paintFrame(view, square, colour, { inset = 0.06, dashed = false, weight = 1 } = {}) {
  const { pen } = view;
  const [x, y] = view.centre(square);
  const reach = Math.max(6, view.cell * (0.5 - inset));
  pen.save();
  pen.strokeStyle = colour;
  pen.lineWidth = weight * Math.max(2, view.cell * 0.055);
  if (dashed) pen.setLineDash([pen.lineWidth * 1.6, pen.lineWidth]);
  pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
  pen.restore();
}

function paintStart(view, square) {
  paintDisc(view, square, Math.max(8, view.cell * 0.42), null, theme.start, Math.max(2.5, view.cell * 0.07));
}

function paintEnd(view, square) {
  paintFrame(view, square, theme.ink, { inset: 0.12, weight: 0.6 });
}

function paintPath(view, path, squares, show) {
  const strokes = new Strokes();
  const shade = (index) => theme.shades[shadeIndex(index + 1, squares)];
  path.slice(1).forEach((square, index) => strokes.add(view, shade(index), path[index], square));
  if (show.line) strokes.paint(view, 0.8);
  path.forEach((square, index) => paintVisit(view, square, index + 1, shade(index), show.numbers));
}

/** A number that must be read, so on a small square its disc grows to fill it. */
function paintNumber(view, square, step, { fill, outline = null, ink, weight = 500, scale = 1 }) {
  const [cell, text] = [view.cell * scale, String(step)];
  const radius = clamp(14, cell * 0.31, cell * 0.48);
  const size = radius * Math.min(1.15, 2.9 / (text.length + 0.35));
  const isLegible = size >= SMALLEST_NUMBER;
  paintDisc(view, square, Math.max(2.5, radius), isLegible ? fill : (outline ?? fill), outline, Math.max(1.2, cell * 0.035));
  if (isLegible) paintText(view, text, view.centre(square), size, ink, weight);
}

/** A clue moves to its square's corner while a candidate's count is there. */
function paintClues(view, clues, candidates) {
  for (const [step, row, col] of clues) {
    const isAside = candidates.some((square) => sameSquare(square, [row, col]));
    const [place, scale] = isAside ? [[row - 0.3, col - 0.3], 0.6] : [[row, col], 1];
    paintNumber(view, place, step, { fill: theme.ink, ink: theme.page, weight: 700, scale });
  }
}

/** The rectangle of the last move, the square that it left, and the knight; or its step, where that matters more. */
function paintKnight(view, current, previous, step = null) {
  const { pen, cell } = view;
  const [x, y] = view.centre(current);
  if (previous && cell >= LINES_FROM) {
    const [fromX, fromY] = view.centre(previous);
    const box = [Math.min(x, fromX) - cell / 2, Math.min(y, fromY) - cell / 2, Math.abs(x - fromX) + cell, Math.abs(y - fromY) + cell];
    Object.assign(pen, { strokeStyle: theme.current, lineWidth: Math.max(1, cell * 0.025) });
    if (piece.strokes(previous, current).length === 1) pen.strokeRect(...box);
    paintFrame(view, previous, theme.previous, { dashed: true, inset: 0.07, weight: 1.2 });
  }
  const size = Math.max(14, cell * 0.86);
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.fillStyle = theme.current;
  pen.beginPath();
  pen.roundRect(-50, -50, 100, 100, 14);
  pen.fill();
  pen.fillStyle = theme["on-current"];
  pen.scale(0.85, 0.85);
  if (!step) pen.fill(KNIGHT);
  pen.restore();
  if (step) paintText(view, step, [x, y], size * Math.min(0.55, 1.35 / String(step).length), theme["on-current"], 700);
}

/** A diamond with the square's accessibility; filled where the heuristic will look first. */
function paintCandidate(view, square, count, favoured) {
  const { pen, cell } = view;
  const [x, y] = view.centre(square);
  const reach = cell * 0.37;
  pen.beginPath();
  for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + right * reach, y + down * reach);
  pen.closePath();
  Object.assign(pen, { fillStyle: favoured ? theme.ink : theme.disc, strokeStyle: theme.ink, lineWidth: Math.max(1, cell * 0.025) });
  pen.fill();
  pen.stroke();
  paintText(view, count, [x, y], Math.max(cell * 0.34, Math.min(9, cell * 0.45)), favoured ? theme.page : theme.ink, 700);
}
