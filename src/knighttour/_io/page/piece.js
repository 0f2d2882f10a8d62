"use strict";
// The piece that tours the board: the knight, or another leaper.

const piece = {
  choose(leaper) {
    const [p, q] = leaper;
    this.reach = q;
    // In the order of the digits of a carried tour. A straight or diagonal leaper has each twice.
    this.moves = [[-p, q], [p, q], [q, p], [q, -p], [p, -q], [-p, -q], [-q, -p], [-q, p]];
    this.name = Object.keys(SETUP.leapers).find((name) => String(SETUP.leapers[name]) === String(leaper)) ?? `(${leaper})-leaper`;
    document.title = document.querySelector("h1").textContent = `${this.name[0].toUpperCase()}${this.name.slice(1)}'s tour`;
    for (const word of document.querySelectorAll(".piece")) word.textContent = this.name.split("-").at(-1);
  },

  targets([row, col]) {
    const squares = this.moves.map(([down, right]) => [row + down, col + right]);
    return [...new Map(squares.map((square) => [String(square), square])).values()];
  },

  isMove(from, to) {
    return this.targets(from).some((square) => sameSquare(square, to));
  },
};
