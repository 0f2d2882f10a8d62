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
const methodName = (method) => capital(SETUP.methods[method]);

class SearchPlayer {
  static async begin(request, view, page, signal) {
    return new SearchPlayer((await call("search", request, signal)).id, request, view, page);
  }

  constructor(id, request, view, page) {
    const { method, squares } = request;
    Object.assign(this, { id, request, method, squares, view, page, nodes: 0, backtracks: 0, outcome: "running" });
    this.fetched = { nodes: 0, depth: 0 };
    this.path = []; // of { square, candidates }
    this.coming = []; // events, the next one last: a placed entry, or null for a take-back
    this.past = []; // of { entry, placed }
    this.byDepth = new Float64Array(squares);
    this.refill = oneAtATime(() => this.fetchEvents(), (error) => page.players.includes(this) && page.fail(error));
  }

  /** In events, which are a race's clock. */
  get position() {
    return this.nodes + this.backtracks;
  }

  get length() {
    return this.outcome === "running" ? Infinity : this.position + this.coming.length;
  }

  get finished() {
    return this.position === this.length;
  }

  /** The same request gives the same tour, and its file has the search's figures. */
  get solution() {
    const file = async (format) => (await ServedTour.solve(this.request)).file(format);
    return this.finished && this.outcome === "solved" && { file };
  }

  get knight() {
    return this.path.at(-1)?.square;
  }

  get legal() {
    return this.path.at(-1)?.candidates ?? [];
  }

  moved() {}

  /** Whether it would have to begin again to show that step. */
  hasForgotten(step) {
    return Math.max(step ?? 1, 1) < this.position - this.past.length;
  }

  follow({ step }) {
    this.goal = Math.max(step ?? 1, 1);
    while (this.position > this.goal && this.past.length) this.undo();
    while (this.position < this.goal && this.coming.length) this.apply(this.coming.pop());
    if (this.past.length > 2 * REMEMBERED) this.past.splice(0, this.past.length - REMEMBERED);
    if (this.outcome === "running" && !this.coming.length) this.refill();
  }

  apply(entry) {
    if (entry) this.byDepth[this.path.push(entry) - 1]++;
    this.past.push({ entry: entry ?? this.path.pop(), placed: Boolean(entry) });
    this[entry ? "nodes" : "backtracks"]++;
  }

  undo() {
    const { entry, placed } = this.past.pop();
    if (placed) this.byDepth[--this.path.length]--;
    else this.path.push(entry);
    this.coming.push(placed ? entry : null);
    this[placed ? "nodes" : "backtracks"]--;
  }

  async fetchEvents() {
    if (this.coming.length || this.outcome !== "running") return;
    const { fetched } = this;
    const allowed = (this.request.maxNodes ?? Infinity) - fetched.nodes;
    const wanted = clamp(2 * (this.goal - this.position), 200, MOST_EVENTS);
    const { events, status } = await this.nextEvents(Math.min(wanted, allowed));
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
    this.page.render();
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
