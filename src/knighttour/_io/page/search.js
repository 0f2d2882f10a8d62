"use strict";
// Replays the solver's own events: a square placed, or a square taken back.

const MOST_EVENTS = 5000; // in one batch; the server's bound
const REMEMBERED = 2000; // events that Back can undo
const ENDINGS = {
  "solved": "found a tour",
  "no tour": "tried everything: no tour starts here",
  "stuck": "got stuck, and never goes back",
  "gave up": "gave up at the node limit",
};
const methodName = (method) => SETUP.methods[method].replace(/^./, (letter) => letter.toUpperCase());

class SearchPlayer {
  static async begin(request, view, page) {
    return new SearchPlayer((await call("search", request)).id, request, view, page);
  }

  constructor(id, request, view, page) {
    const { method, squares } = request;
    Object.assign(this, { id, request, method, squares, view, page, nodes: 0, backtracks: 0, outcome: "running" });
    this.fetched = { nodes: 0, depth: 0 };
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

  get solution() {
    return this.finished && this.outcome === "solved" && this.request;
  }

  /** A race's clock. */
  get events() {
    return this.nodes + this.backtracks;
  }

  get knight() {
    return this.path.at(-1)?.square;
  }

  get legal() {
    return this.path.at(-1)?.candidates ?? [];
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
    const { fetched } = this;
    const allowed = (this.request.maxNodes ?? Infinity) - fetched.nodes;
    const { events, status } = await this.nextEvents(Math.min(clamp(2 * this.owed, 200, MOST_EVENTS), allowed));
    const batch = events.flatMap(([takenBack, row, col, candidates]) => [
      ...Array(takenBack).fill(null),
      { square: [row, col], candidates },
    ]);
    fetched.nodes += events.length;
    fetched.depth += 2 * events.length - batch.length;
    this.outcome = status === "running" && events.length === allowed ? "gave up" : status;
    if (status === "no tour" && this.method === "warnsdorff") this.outcome = "stuck";
    if (this.outcome === "no tour") batch.push(...Array(fetched.depth).fill(null));
    this.coming = batch.reverse().concat(this.coming);
    this.advance(0);
  }

  /** If the server has forgotten this search, run it again up to where it stood. */
  async nextEvents(count) {
    const ask = (count) => call("events", { id: this.id, count });
    try {
      return await ask(count);
    } catch (error) {
      if (error.kind !== "forgotten") throw error;
      this.id = (await call("search", this.request)).id;
      for (let left = this.fetched.nodes; left; ) left -= (await ask(Math.min(left, MOST_EVENTS))).events.length;
      return ask(count);
    }
  }

  paint(view, show) {
    paintPath(view, this.path.map(({ square }) => square), this.squares, show);
    if (view.cell < 16) return;
    const candidates = this.legal;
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
    if (this.finished) return `${name} ${ENDINGS[this.outcome]}.`;
    const last = this.past.at(-1);
    if (brief || !last) return `${name} has ${this.path.length} of ${this.squares} squares.`;
    const square = squareName(last.entry.square, this.view.rows);
    if (!last.placed) return `Took ${square} back.`;
    const options = last.entry.candidates.length;
    return `Step ${this.path.length}: placed ${square}, ${options ? `with ${counted(options, "candidate")}` : "a dead end"}.`;
  }
}

/** Those who found a tour first; none while that is open. */
function winnersOf(players) {
  const least = Math.min(...players.filter((player) => player.solution).map((player) => player.events));
  const isOpen = players.some((player) => !player.finished && player.events < least);
  return isOpen ? [] : players.filter((player) => player.solution && player.events === least);
}

function raceStatus(players) {
  const [winner, also] = winnersOf(players);
  if (!winner) return players.map((player) => player.status(true)).join(" ");
  if (also) return `A tie, with ${counted(winner.nodes, "node")} each.`;
  const other = players.find((player) => player !== winner);
  const effort = `${other.solution ? "took" : "has tried"} ${counted(other.nodes, "node")}`;
  return `${methodName(winner.method)} wins with ${counted(winner.nodes, "node")}. ${methodName(other.method)} ${effort}.`;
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
