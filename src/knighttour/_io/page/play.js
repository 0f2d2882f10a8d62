"use strict";
// The visitor moves the knight, and the solver advises.

class Game {
  path = [];

  constructor(request, view, page) {
    Object.assign(this, { request, view, page, squares: request.squares });
    const { size, holes, clues, start, end, played } = request;
    if (size[0] * size[1] > SETUP.playedSquares) {
      throw new Refusal({ error: `Play has a limit of ${counted(SETUP.playedSquares, "square")}`, kind: "input" });
    }
    const ends = [start && [1, ...start], end && [this.squares, ...end]].filter(Boolean);
    this.fixed = new Map([...ends, ...clues].map(([step, ...square]) => [step, square]));
    this.reserved = new Set([...this.fixed.values()].map(String));
    this.taken = new Set(holes.map(String));
    if (this.fixed.has(1)) this.place(this.fixed.get(1));
    this.given = this.path.length;
    played.slice(this.given).every((square) => !this.objection(square) && this.place(square));
  }

  get knight() {
    return this.path.at(-1);
  }

  get finished() {
    return true; // nothing plays by itself
  }

  get isWon() {
    return this.path.length === this.squares;
  }

  /** The request whose one answer is the tour on the board. */
  get solution() {
    return this.isWon && { ...this.request, method: "auto", clues: this.path.map((square, index) => [index + 1, ...square]) };
  }

  moved() {}

  isFree([row, col]) {
    const [rows, cols] = this.request.size;
    return row >= 0 && col >= 0 && row < rows && col < cols && !this.taken.has(String([row, col]));
  }

  around(square) {
    return piece.targets(square).filter((target) => this.isFree(target));
  }

  /** Why the next step cannot be on this square, if it cannot. */
  objection(square) {
    const step = this.path.length + 1;
    const fixed = this.fixed.get(step);
    if (!this.isFree(square)) return "That square is not free.";
    if (this.knight && !piece.isMove(this.knight, square)) return `That is not ${/^[aeiou]/.test(piece.name) ? "an" : "a"} ${piece.name}'s move.`;
    if (fixed && !sameSquare(fixed, square)) return `Step ${step} must be on ${this.name(fixed)}.`;
    if (!fixed && this.reserved.has(String(square))) return "That square is kept for a later step.";
    const mustClose = this.request.closed && step === this.squares;
    return mustClose && !piece.isMove(square, this.path[0] ?? square) ? "That would not close the tour." : null;
  }

  get legal() {
    return this.knight ? this.around(this.knight).filter((square) => !this.objection(square)) : [];
  }

  name(square) {
    return squareName(square, this.request.size[0]);
  }

  place(square) {
    this.taken.add(String(square));
    return this.path.push(square);
  }

  pick(square) {
    const objection = this.objection(square);
    if (!objection) this.place(square);
    this.settle(objection);
  }

  advance(steps) {
    for (; steps < 0 && this.path.length > this.given; steps++) this.taken.delete(String(this.path.pop()));
    this.settle();
  }

  seek(position) {
    if (position === 1) this.advance(-this.path.length);
  }

  settle(remark = null, hint = null) {
    this.page.dismiss();
    Object.assign(this, { remark, hint });
    this.page.settings.note({ played: [...this.path] });
    this.page.changed();
  }

  /** `wish` is "check", "hint" or "finish". */
  async ask(wish) {
    if (this.isWon) return;
    const asked = String(this.path);
    this.settle("Thinking…");
    const { tour, lostAt } = await call("advise", { ...this.request, played: this.path }).finally(() => (this.remark = null));
    if (asked !== String(this.path) || !this.page.players.includes(this)) return;
    if (!tour) {
      const square = this.path[lostAt - 1];
      const words = square && lostAt > this.given && `It cannot be finished: it was lost at step ${lostAt}, on ${this.name(square)}.`;
      return this.settle(words || "This board has no such tour.");
    }
    const rest = tour.slice(this.path.length);
    if (wish === "check") return this.settle("The tour can still be finished.");
    if (wish === "hint") return this.settle(`Go to ${this.name(rest[0])}: the tour can be finished from there.`, rest[0]);
    for (const square of rest) this.place(square);
    this.settle();
  }

  paint(view, show) {
    paintPath(view, this.path, this.squares, show);
    for (const square of this.legal) paintCandidate(view, square, this.around(square).length, false);
    if (this.hint) paintFrame(view, this.hint, theme.current, { weight: 1.6 });
  }

  marks() {
    return { start: this.path[0], current: this.knight, previous: this.path.at(-2) };
  }

  caption() {
    return `${this.path.length} of ${this.squares} squares`;
  }

  status() {
    if (this.remark) return this.remark;
    if (this.isWon) return "The tour is complete. Well done!";
    if (!this.knight) return "Choose a square to start on.";
    const place = `Step ${this.path.length}: the ${piece.name} is on ${this.name(this.knight)}`;
    return this.legal.length ? `${place}, with ${counted(this.legal.length, "move")}.` : `${place}, a dead end. Back takes a move back.`;
  }
}
