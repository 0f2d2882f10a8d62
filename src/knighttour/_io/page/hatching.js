"use strict";
// The squares in view on which no tour can start.

const HATCHED_AT_ONCE = 4096; // the server's bound

class Hatching {
  squares = [];

  constructor(view) {
    this.view = view;
    this.update = oneAtATime(() => this.fetch(), () => {}); // a refusal here is the one that solving shows
  }

  follow({ request, values }) {
    const givesAway = request.clues.length > 0 && (values.secret || request.mode === "play");
    const board = givesAway || skips(request.aim) ? null : { ...only(request, [...BOARD, "symmetry"]), start: null };
    if (!same(board, this.board)) Object.assign(this, { board, squares: [], area: null });
    this.update();
  }

  async fetch() {
    const { board, view } = this;
    const area = { ...view.visible(), skip: 1 };
    if (!board || !view.width || same(area, this.area)) return;
    const areFew = (area.bottom - area.top) * (area.right - area.left) <= HATCHED_AT_ONCE;
    const { blocked } = areFew ? await call("starts", { ...board, ...area }) : { blocked: [] };
    if (board !== this.board) return;
    Object.assign(this, { area, squares: blocked });
    view.redraw();
  }
}
