"use strict";
// The piece that tours the board: the knight or another leaper, and the seams that it may cross.

const modulo = (number, divisor) => ((number % divisor) + divisor) % divisor;
const sameSquare = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
const leapsOf = (leaper) => (Array.isArray(leaper[0]) ? leaper : [leaper]);
const nameOf = (leaper) =>
  Object.keys(SETUP.leapers).find((name) => String(SETUP.leapers[name]) === String(leaper)) ?? `(${leapsOf(leaper).join(")+(")})-leaper`;

const piece = {
  /** `leaper` is a pair of lengths, or a list of pairs. */
  choose({ leaper, wrap, size }) {
    // A straight or diagonal leap has each twice.
    const moves = leapsOf(leaper).flatMap(([p, q]) => [[-p, q], [p, q], [q, p], [q, -p], [p, -q], [-p, -q], [-q, -p], [-q, p]]);
    this.become({ name: nameOf(leaper), moves, wrap, size });
  },

  /** The moves are in the order of their numbers in a carried tour. A wrap needs the board's size. */
  become({ name, moves, wrap = null, size = null }) {
    Object.assign(this, { name, moves, wrap, size, reach: Math.max(...moves.flat()) });
    document.title = document.querySelector("h1").textContent = `${capital(name)}'s tour`;
    for (const word of document.querySelectorAll(".piece")) word.textContent = name.split("-").at(-1);
  },

  /** Whether the rows are upside down beyond the seam that leads to this column. */
  isTurned(col) {
    return ["mobius", "klein"].includes(this.wrap) && modulo(col, 2 * this.size[1]) >= this.size[1];
  },

  target(square, [down, right]) {
    let [row, col] = [square[0] + down, square[1] + right];
    if (!this.wrap) return [row, col];
    if (this.isTurned(col)) row = this.size[0] - 1 - row;
    return [["torus", "klein"].includes(this.wrap) ? modulo(row, this.size[0]) : row, modulo(col, this.size[1])];
  },

  targets(square) {
    const squares = this.moves.map((move) => this.target(square, move)).filter((target) => !sameSquare(target, square));
    return [...new Map(squares.map((square) => [String(square), square])).values()];
  },

  isMove(from, to) {
    return this.targets(from).some((square) => sameSquare(square, to));
  },

  /** A move as one line, or as a stub up to the rim on each side of a seam. */
  strokes(from, to) {
    const isDirect = ([down, right]) => sameSquare([from[0] + down, from[1] + right], to);
    if (!this.wrap || this.moves.some(isDirect)) return [[from, to]];
    const [down, right] = this.moves.find((move) => sameSquare(this.target(from, move), to));
    const stub = (square, move) => {
      const shares = move.map((length, axis) => (length ? ((length > 0 ? this.size[axis] : 0) - 0.5 - square[axis]) / length : 1));
      return [square, square.map((line, axis) => line + move[axis] * Math.min(...shares))];
    };
    return [stub(from, [down, right]), stub(to, [this.isTurned(from[1] + right) ? down : -down, -right])];
  },
};
