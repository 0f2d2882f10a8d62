"use strict";
// Replays the solver's own events: a square placed, or a square taken back.

const MOST_EVENTS = 5000; // in one batch; the server's bound
const REMEMBERED = 2000; // events that Back can undo
const methodName = (method) => SETUP.methods[method].replace(/^./, (letter) => letter.toUpperCase());

class SearchPlayer {
  constructor(id, method, squares, view, page) {
    Object.assign(this, { id, method, squares, view, page, nodes: 0, backtracks: 0, outcome: "running" });
    this.path = []; // of { square, candidates }
    this.coming = []; // events, the next one last: a placed entry, or null for a take-back
    this.past = []; // of { entry, placed }
    this.owed = 0;
    this.refill = oneAtATime(() => this.fetchEvents(), page.fail);
    this.advance(1);
  }

  get finished() {
    return this.outcome !== "running" && !this.coming.length;
  }

  get knight() {
    return this.path.at(-1)?.square;
  }

  moved() {}

  advance(steps) {
    for (; steps < 0 && this.past.length && this.nodes > 1; steps++) this.undo();
    this.owed = Math.min(this.owed + Math.max(steps, 0), MOST_EVENTS);
    for (; this.owed && this.coming.length; this.owed--) this.apply(this.coming.pop());
    if (this.past.length > 2 * REMEMBERED) this.past.splice(0, this.past.length - REMEMBERED);
    if (this.outcome === "running" && !this.coming.length) this.refill();
    if (this.finished) this.owed = 0;
    this.page.changed();
  }

  apply(entry) {
    if (entry) this.path.push(entry);
    this.past.push({ entry: entry ?? this.path.pop(), placed: Boolean(entry) });
    this[entry ? "nodes" : "backtracks"]++;
  }

  undo() {
    const { entry, placed } = this.past.pop();
    if (placed) this.path.pop();
    else this.path.push(entry);
    this.coming.push(placed ? entry : null);
    this[placed ? "nodes" : "backtracks"]--;
  }

  async fetchEvents() {
    if (this.coming.length || this.outcome !== "running") return;
    const { events, status } = await call("events", { id: this.id, count: clamp(2 * this.owed, 200, MOST_EVENTS) });
    const batch = events.flatMap(([takenBack, row, col, candidates]) => [
      ...Array(takenBack).fill(null),
      { square: [row, col], candidates },
    ]);
    this.coming = batch.reverse().concat(this.coming);
    this.outcome = status;
    this.advance(0);
  }

  paint(view, show) {
    const strokes = new Strokes();
    const shade = (index) => theme.shades[shadeIndex(index + 1, this.squares)];
    this.path.slice(1).forEach(({ square }, index) => strokes.add(view, shade(index), this.path[index].square, square));
    if (show.line) strokes.paint(view, 0.8);
    this.path.forEach(({ square }, index) => paintVisit(view, square, index + 1, shade(index), show.numbers));
    if (view.cell < 16) return;
    const candidates = this.path.at(-1)?.candidates ?? [];
    const least = Math.min(...candidates.map(([, , count]) => count));
    for (const [row, col, count] of candidates) {
      paintCandidate(view, [row, col], count, this.method === "heuristic" && count === least);
    }
    const last = this.past.at(-1);
    if (last && !last.placed) {
      const [x, y] = view.centre(last.entry.square);
      paintText(view, "×", [x + view.cell * 0.34, y - view.cell * 0.34], view.cell * 0.45, theme.start, 700);
    }
  }

  marks() {
    return { start: this.path[0]?.square, current: this.knight, previous: this.path.at(-2)?.square };
  }

  caption() {
    const figures = `${counted(this.nodes, "node")}, ${counted(this.backtracks, "backtrack")}`;
    return `${methodName(this.method)}: ${figures}`;
  }

  status(brief = false) {
    const name = methodName(this.method);
    if (this.finished) {
      return this.outcome === "solved" ? `${name} found a tour.` : `${name} tried everything: no tour starts here.`;
    }
    const last = this.past.at(-1);
    if (brief || !last) return `${name} has ${this.path.length} of ${this.squares} squares.`;
    const square = squareName(last.entry.square, this.view.rows);
    if (!last.placed) return `Took ${square} back.`;
    const options = last.entry.candidates.length;
    return `Step ${this.path.length}: placed ${square}, ${options ? `with ${counted(options, "candidate")}` : "a dead end"}.`;
  }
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
  paintText(view, count, [x, y], cell * 0.34, favoured ? theme.page : theme.ink, 700);
}
