"use strict";
// Plays a finished tour, fetching only the part that is in view.

const TILE_SIDE = 700; // samples; the server's bound on a window is a little above its square
const OVERVIEW_SIDE = 256;
const PATH_CHUNK = 2048;
const SHORT_TOUR = 400; // a longer one opens complete, not at its first step; so does one with an aim

/** The steps on part of the board, at every `skip`-th row and column. */
class Tile {
  static async fetch(tour, bounds, side) {
    const longest = Math.max(bounds.bottom - bounds.top, bounds.right - bounds.left);
    const squares = (bounds.bottom - bounds.top) * (bounds.right - bounds.left);
    const skip = squares <= side * side ? 1 : Math.ceil(longest / side);
    const area = { ...bounds, skip };
    return Object.assign(new Tile(), area, {
      steps: await tour.steps(area),
      width: Math.ceil((area.right - area.left) / skip),
      height: Math.ceil((area.bottom - area.top) / skip),
    });
  }

  /** Visit each square of an unskipped tile that lies within `bounds`. */
  each(bounds, visit) {
    for (let row = Math.max(this.top, bounds.top); row < Math.min(this.bottom, bounds.bottom); row++) {
      for (let col = Math.max(this.left, bounds.left); col < Math.min(this.right, bounds.right); col++) {
        visit([row, col], this.steps[(row - this.top) * this.width + col - this.left]);
      }
    }
  }

  paintPixels(view, position, length, ahead) {
    const key = [position, ahead, theme.light].join();
    if (this.key !== key) {
      this.key = key;
      this.canvas ??= Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });
      const image = new ImageData(this.width, this.height);
      const [light, hole, skipped] = [theme.light, theme.hole, theme.skipped].map(rgbOf);
      this.steps.forEach((step, index) => {
        const rgb = step === SKIPPED ? skipped : step ? theme.rgb[shadeIndex(step, length)] : hole;
        const share = step <= position ? 1 : ahead ? 0.18 : 0;
        for (let c = 0; c < 3; c++) image.data[4 * index + c] = light[c] + (rgb[c] - light[c]) * share;
        image.data[4 * index + 3] = 255;
      });
      this.canvas.getContext("2d").putImageData(image, 0, 0);
    }
    const { pen, cell } = view;
    const [width, height] = [(this.right - this.left) * cell, (this.bottom - this.top) * cell];
    pen.imageSmoothingEnabled = cell * this.skip < 2;
    pen.drawImage(this.canvas, view.x + this.left * cell, view.y + this.top * cell, Math.max(width, 2), Math.max(height, 2));
  }
}

/**
 * Each player has follow(values), moved(), paint(view, show), marks(), caption(), status() and a
 * `solution` with file(format), if it has one. Those that are watched have a `position` of their `length`.
 */
class TourPlayer {
  constructor(tour, view, page) {
    Object.assign(this, { tour, view, page, solution: tour, length: tour.length, path: [], pathStart: 0 });
    const fail = (error) => page.players.includes(this) && page.fail(error);
    this.moved = oneAtATime(() => this.fetchTiles(), fail);
    this.locate = oneAtATime(() => this.fetchPath(), fail);
  }

  get finished() {
    return this.position === this.length;
  }

  get knight() {
    return this.square(this.position);
  }

  follow({ step }) {
    const position = clamp(step ?? (this.length > SHORT_TOUR || this.tour.request?.aim ? this.length : 1), 1, this.length);
    if (position === this.position) return;
    this.position = position;
    this.locate();
  }

  /** A step's square, if the fetched part of the path has it. */
  square(step) {
    const index = 2 * (step - 1 - this.pathStart);
    return index >= 0 && index < this.path.length ? [this.path[index], this.path[index + 1]] : null;
  }

  async fetchPath() {
    if (!this.knight || (this.position > 1 && !this.square(this.position - 1))) {
      const first = Math.max(0, this.position - PATH_CHUNK / 4);
      this.path = await this.tour.squares(first, PATH_CHUNK);
      this.pathStart = first;
    }
    this.page.render();
  }

  async fetchTiles() {
    const { view, tour, tile } = this;
    const whole = { top: 0, bottom: tour.size[0], left: 0, right: tour.size[1] };
    this.overview ??= await Tile.fetch(tour, whole, OVERVIEW_SIDE);
    const seen = view.visible(piece.reach);
    const covered = tile && tile.top <= seen.top && tile.left <= seen.left && tile.bottom >= seen.bottom && tile.right >= seen.right;
    if (this.overview.skip === 1) {
      this.tile = this.overview;
    } else if (!covered || (tile.skip > 1 && tile.skip * view.cell > 2.5)) {
      this.tile = await Tile.fetch(tour, view.visible(Math.ceil(80 / view.cell) + piece.reach), TILE_SIDE);
    }
    view.redraw();
  }

  paint(view, show) {
    const { tour, tile, position } = this;
    if (view.cell >= LINES_FROM && tile?.skip === 1) {
      this.paintMoves(view, show);
    } else if (view.cell < LINES_FROM) {
      for (const part of new Set([this.overview, tile])) part?.paintPixels(view, position, tour.length, show.ahead);
    }
    if (show.ahead || this.finished) paintEnd(view, tour.end);
  }

  paintMoves(view, show) {
    const { tour, position } = this;
    const squares = new Map();
    const [holes, skipped] = [[], []];
    this.tile.each(view.visible(piece.reach), (square, step) => (step > 0 ? squares.set(step, square) : (step ? skipped : holes).push(square)));
    // A move that shows may have its other square beyond a seam.
    for (const step of piece.wrap ? [...squares.keys()].flatMap((step) => [step - 1, step + 1]) : []) {
      if (step >= 1 && step <= tour.length) squares.set(step, [...tour.path.subarray(2 * step - 2, 2 * step)]);
    }
    paintHoles(view, holes);
    paintSkipped(view, skipped);
    const [made, ahead] = [new Strokes(), new Strokes()];
    const shade = (step) => theme.shades[shadeIndex(step, tour.length) | 3];
    for (const [step, square] of squares) {
      const next = squares.get(step + 1);
      if (next && step < position) made.add(view, shade(step), square, next);
      else if (next && show.ahead) ahead.add(view, shade(step), square, next);
    }
    if (tour.closed && (this.finished || show.ahead)) ahead.add(view, theme.faint, tour.end, tour.start);
    ahead.paint(view, 0.33, 0.5);
    if (show.line) made.paint(view);
    if (view.cell < 16 && show.line) return; // the line is mark enough
    for (const [step, square] of squares) {
      if (step <= position) paintVisit(view, square, step, shade(step), show.numbers);
    }
  }

  marks() {
    // At speed the path lags behind, and then its last known square stands in.
    const known = this.page.playing ? Math.min(this.position, this.pathStart + this.path.length / 2) : this.position;
    return { start: this.tour.start, current: this.square(known), previous: this.square(known - 1) };
  }

  caption() {
    const { method, nodes, backtracks } = this.tour.stats;
    const noun = this.tour.skipped ? `path that skips ${counted(this.tour.skipped, "square")}` : "tour";
    const kind = `${this.view.rows} × ${this.view.cols}${piece.wrap ? ` ${SETUP.wraps[piece.wrap]}` : ""}, ${this.tour.closed ? "closed" : "open"} ${noun}`;
    if (this.tour.request?.aim) return `${kind} · ${this.achievement()}`;
    return nodes ? `${kind} · ${method}: ${counted(nodes, "node")}, ${counted(backtracks, "backtrack")}` : kind;
  }

  achievement() {
    const { reached, bound, request: { aim } } = this.tour;
    const figure = counted(reached, skips(aim) ? "square" : aim.slice(0, -1));
    if (reached === bound) return `${figure}, optimal`;
    return bound ? `${figure}; none has ${skips(aim) ? "over" : "under"} ${bound.toLocaleString("en")}` : figure;
  }

  status() {
    const { current, previous } = this.marks();
    const name = (square) => squareName(square, this.view.rows);
    const step = `Step ${this.position.toLocaleString("en")} of ${this.tour.length.toLocaleString("en")}`;
    if (!this.knight) return step;
    const move = previous ? `${name(previous)} → ${name(current)}` : `the ${piece.name} starts on ${name(current)}`;
    return `${step}: ${move}${this.finished ? `. The ${this.tour.skipped ? "path" : "tour"} is complete.` : ""}`;
  }
}
