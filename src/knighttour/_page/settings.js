"use strict";
// What is asked of the solver, and the form and clicks that change it.

const DIMMED_AT_ONCE = 4096; // the server's bound
const chosen = (name) => document.querySelector(`input[name="${name}"]:checked`).value;
const sameSquare = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];

class Settings {
  /** `page` has reload() and fail(error). */
  constructor(values, page) {
    Object.assign(this, { values, page, blocked: [], dimmedFor: "" });
    byId("size").value = values.size.join("x");
    byId("closed").checked = values.closed;
    byId("settings").addEventListener("submit", (event) => event.preventDefault());
    byId("size").addEventListener("change", () => this.resize().catch(page.fail));
    byId("closed").addEventListener("change", ({ target }) => this.change({ closed: target.checked }));
    byId("clear").addEventListener("click", () => this.change(this.blank()));
    byId("format").append(...Object.keys(SETUP.suffixes).map((name) => new Option(name, name, false, name === "svg")));
    for (const [name, choices] of [["method", SETUP.methods], ["ties", SETUP.ties]]) {
      byId(name).append(...Object.entries(choices).map(([value, label]) => new Option(label, value)));
      byId(name).value = values[name];
      byId(name).addEventListener("change", ({ target }) => this.change({ [name]: target.value }));
    }
  }

  blank() {
    return { start: null, end: null, holes: [], clues: [] };
  }

  change(values) {
    Object.assign(this.values, values);
    this.page.reload();
  }

  async resize() {
    const { rows, cols } = await call("measure", { size: byId("size").value });
    byId("size").value = `${rows}x${cols}`;
    this.blocked = [];
    this.change({ ...this.blank(), size: [rows, cols] });
  }

  request(method = this.values.method) {
    return { ...this.values, method };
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
    const request = { ...this.values, start: null, method: null, ties: null, ...area };
    const key = JSON.stringify(request);
    if (key === this.dimmedFor) return;
    this.dimmedFor = key;
    const few = (area.bottom - area.top) * (area.right - area.left) <= DIMMED_AT_ONCE;
    // A refusal here is the same one that solving shows.
    this.blocked = few ? (await call("starts", request).catch(() => ({ blocked: [] }))).blocked : [];
    view.redraw();
  }
}
