"use strict";
// The rules of Play: which steps are on the board, and where another may go.

// Who put a step there. A move is [step, row, col] and one of these, or [step] to erase it.
const [OWN, HINTED, SOLVED, GIVEN] = [0, 1, 2, 3];

class Game {
  steps = new Map(); // to { square, by }

  constructor(request, { moves, done }) {
    const { holes, clues, start, end, squares } = (this.request = request);
    this.squares = squares;
    this.clues = new Set(clues.map(([step]) => step));
    this.stepOn = new Map(holes.map((square) => [String(square), 0]));
    for (const [step, ...square] of [start && [1, ...start], end && [squares, ...end], ...clues].filter(Boolean)) {
      this.put(step, square, GIVEN);
    }
    // An address may hold any moves.
    for (const [step, row, col, by = OWN] of moves.slice(0, done)) {
      if (row === undefined && this.steps.get(step)?.by < GIVEN) this.erase(step);
      else if (row !== undefined && by < GIVEN && !this.objection(step, [row, col])) this.put(step, [row, col], by);
    }
  }

  put(step, square, by) {
    this.steps.set(step, { square, by });
    this.stepOn.set(String(square), step);
  }

  erase(step) {
    this.stepOn.delete(String(this.square(step)));
    this.steps.delete(step);
  }

  square(step) {
    return this.steps.get(step)?.square;
  }

  count(by) {
    return [...this.steps.values()].filter((entry) => entry.by === by).length;
  }

  /** From step 1, as far as it is unbroken. */
  get path() {
    const path = [];
    while (this.steps.has(path.length + 1)) path.push(this.square(path.length + 1));
    return path;
  }

  /** Given steps may fill the board without being a tour. */
  get isComplete() {
    return this.steps.size === this.squares && !this.outOfReach;
  }

  /** The step after or before this one, round the loop if it must close. */
  beside(step, way) {
    return this.request.closed ? modulo(step + way - 1, this.squares) + 1 : step + way;
  }

  isFree([row, col]) {
    const [rows, cols] = this.request.size;
    return row >= 0 && col >= 0 && row < rows && col < cols && !this.stepOn.has(String([row, col]));
  }

  around(square) {
    return piece.targets(square).filter((target) => this.isFree(target));
  }

  name(square) {
    return squareName(square, this.request.size[0]);
  }

  words(step) {
    return `${this.clues.has(step) ? "clue" : "step"} ${step} on ${this.name(this.square(step))}`;
  }

  /** Why the step cannot be on this square, if it cannot. `way` says which neighbour is asked first. */
  objection(step, square, way = 1) {
    if (step < 1 || step > this.squares || this.steps.has(step) || !this.isFree(square)) return "That square is not free.";
    const [first, second] = [-way, way].map((side) => this.beside(step, side)).filter((other) => this.steps.has(other));
    const misses = (other) => other && !piece.isMove(this.square(other), square);
    if (misses(first)) return `That is not ${/^[aeiou]/.test(piece.name) ? "an" : "a"} ${piece.name}'s move from ${this.words(first)}.`;
    return misses(second) ? `From there, ${this.words(second)} is out of reach.` : null;
  }

  /** Where the step may go, if a neighbour narrows that down. */
  legal(step) {
    const near = [-1, 1].map((side) => this.square(this.beside(step, side))).find(Boolean);
    return near ? this.around(near).filter((square) => !this.objection(step, square)) : [];
  }

  /** The first empty step from this one, counting that way or else the other, as [step, way]. */
  nextEmpty(from, way) {
    for (const side of [way, -way]) {
      for (let step = from; step >= 1 && step <= this.squares; step += side) if (!this.steps.has(step)) return [step, side];
    }
    return null;
  }

  /** Two steps that the empty squares cannot join, with a given one first; or null. */
  get outOfReach() {
    if (this.gap !== undefined) return this.gap;
    const known = [...this.steps.keys()].sort((one, other) => one - other);
    const pairs = known.map((step, index) => [known[(index + 1) % known.length], step]);
    if (!this.request.closed || known.length < 2) pairs.pop();
    const gap = pairs.find(([to, from]) => !this.canJoin(this.square(from), this.square(to), modulo(to - from, this.squares)));
    const isGiven = (step) => this.steps.get(step).by === GIVEN;
    return (this.gap = gap && !isGiven(gap[0]) && isGiven(gap[1]) ? gap.reverse() : (gap ?? null));
  }

  /** By a walk that is as long, or shorter by an even number of moves. */
  canJoin(from, to, moves) {
    const seen = [new Set(), new Set()]; // after an even and an odd number
    for (let made = 0, front = [from]; made < moves && front.length; made++) {
      const isLast = made === moves - 1;
      if ((moves - made) % 2 && (made || isLast) && front.some((square) => piece.isMove(square, to))) return true;
      const met = seen[(made + 1) % 2];
      front = front.flatMap((square) => this.around(square)).filter((square) => !met.has(String(square)) && met.add(String(square)));
    }
    return false;
  }
}
