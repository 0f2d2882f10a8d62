"use strict";
// What is asked of the solver, and the form and clicks that change it.

const DIMMED_AT_ONCE = 4096; // the server's bound
const chosen = (name) => document.querySelector(`input[name="${name}"]:checked`).value;
const sameSquare = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];

class Settings {
  /** `page` has load(), fail(error) and a promise `busy`. */
  constructor(page) {
    Object.assign(this, { page, blocked: [], dimmedFor: "" });
    const on = (id, type, action) => byId(id).addEventListener(type, ({ target }) => action(target));
    byId("settings").addEventListener("submit", (event) => event.preventDefault());
    on("size", "change", () => (page.busy = this.resize().catch(page.fail)));
    on("mode", "change", ({ value }) => this.change({ mode: value }));
    on("closed", "change", ({ checked }) => this.change({ closed: checked }));
    on("leaper", "change", ({ value }) => this.change({ leaper: JSON.parse(value), order: null }));
    on("wrap", "change", ({ value }) => this.change({ wrap: value || null }));
    on("symmetry", "change", ({ value }) => this.change({ symmetry: value || null }));
    on("method", "change", ({ value }) => this.change(this.choice(value)));
    on("ties", "change", ({ value }) => this.change({ ties: value }));
    on("order", "change", ({ value }) => this.change({ order: value.trim() || null }));
    on("clear", "click", () => this.change({ start: null, end: null, holes: [] }));
    on("clear-clues", "click", () => this.change({ clues: [] }));
    on("new-puzzle", "click", () => (page.busy = this.newPuzzle().catch(page.fail)));
    byId("format").append(...Object.keys(SETUP.suffixes).map((name) => new Option(name, name, false, name === "svg")));
    byId("symmetry").append(...SETUP.symmetries.map((name) => new Option(name, name)));
    for (const [name, choices] of [["wrap", SETUP.wraps], ["method", SETUP.methods], ["ties", SETUP.ties]]) {
      byId(name).append(...Object.entries(choices).map(([value, label]) => new Option(label, value)));
    }
    addEventListener("popstate", () => {
      this.adopt(readAddress());
      page.load();
    });
    this.adopt(readAddress());
  }

  /** Take these values, and make every control agree with them. */
  adopt(values) {
    const { mode, size, holes, clues } = (this.values = values);
    const within = ([row, col]) => row < size[0] && col < size[1];
    const board = { holes: holes.filter(within), start: values.start, end: values.end };
    const squares = size[0] * size[1] - board.holes.length;
    board.clues = clues.filter(([step, ...square]) => step <= squares && within(square));
    for (const name of ["start", "end"]) if (board[name] && !within(board[name])) board[name] = null;
    // What a smaller size leaves outside is kept, since that size may be a slip.
    this.request = { ...values, ...board, squares };
    const waiting = holes.length + clues.length - board.holes.length - board.clues.length;
    byId("waiting").textContent = waiting ? `Holes and clues kept for a larger size: ${waiting}` : "";
    document.body.dataset.mode = mode;
    document.querySelector(`#mode [value=${mode}]`).checked = true;
    byId("size").value = size.join("x");
    byId("closed").checked = values.closed;
    piece.choose(values);
    const leapers = Object.entries({ ...SETUP.leapers, [piece.name]: values.leaper });
    byId("leaper").replaceChildren(...leapers.map(([name, leaper]) => new Option(name, JSON.stringify(leaper), false, name === piece.name)));
    byId("wrap").value = values.wrap ?? "";
    byId("symmetry").value = values.symmetry ?? "";
    byId("symmetry").disabled = mode !== "tour";
    byId("ties").value = values.ties;
    byId("order").value = values.order ?? "";
    byId("method").value = mode === "search" ? values.search : values.method;
    for (const option of byId("method").options) option.disabled = mode === "search" && !SETUP.searches.includes(option.value);
    byId("clear-clues").hidden = !clues.length;
  }

  choice(method) {
    if (this.values.mode === "search") return { search: method };
    return SETUP.searches.includes(method) ? { method, search: method } : { method };
  }

  change(changes) {
    const keepsGame = "mode" in changes;
    this.adopt({ ...this.values, ...(keepsGame ? {} : { played: [] }), ...changes });
    writeAddress(this.values);
    return this.page.load();
  }

  /** Take values that need no new solve, and no entry in the history. */
  note(values) {
    this.adopt({ ...this.values, ...values });
    writeAddress(this.values, { replace: true });
  }

  async resize() {
    const { rows, cols } = await call("measure", { size: byId("size").value });
    this.blocked = [];
    await this.change({ size: [rows, cols] });
  }

  async newPuzzle() {
    const { clues } = await call("puzzle", { ...this.request, difficulty: byId("difficulty").value });
    await this.change({ clues, symmetry: null, start: null, end: null });
  }

  pick(square) {
    const { start, end, holes } = this.values;
    const unless = (other) => (sameSquare(other, square) ? null : other);
    const action = chosen("click");
    if (action === "start") return this.change({ start: square, end: unless(end) });
    if (action === "end") return this.change({ end: sameSquare(end, square) ? null : square, start: unless(start) });
    const others = holes.filter(unless);
    this.change({ holes: others.length < holes.length ? others : [...holes, square], start: unless(start), end: unless(end) });
  }

  /** Ask where in view no tour can start. */
  async dim(view) {
    const area = { ...view.visible(), skip: 1 };
    const request = { ...this.request, played: null, start: null, method: null, ties: null, ...area };
    const key = JSON.stringify(request);
    if (key === this.dimmedFor) return;
    this.dimmedFor = key;
    const few = (area.bottom - area.top) * (area.right - area.left) <= DIMMED_AT_ONCE;
    // A refusal here is the same one that solving shows.
    this.blocked = few ? (await call("starts", request).catch(() => ({ blocked: [] }))).blocked : [];
    view.redraw();
  }
}
