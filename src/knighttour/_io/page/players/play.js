"use strict";
// The visitor enters steps, from the start or from any clue, and the solver advises.

class Play {
  constructor(request, view, page) {
    Object.assign(this, { request, view, page });
    if (request.size[0] * request.size[1] > SETUP.playedSquares) {
      throw refusal(`Play has a limit of ${counted(SETUP.playedSquares, "square")}`);
    }
  }

  /** Say at once if it cannot be won. */
  async inspect(signal) {
    try {
      await call("solve", { ...this.request, maxNodes: null }, signal);
    } catch (error) {
      if (error.kind === "gave up") return;
      this.isHopeless = ["no tour", "input"].includes(error.kind);
      if (this.isHopeless) error.message = `this game cannot be won: ${error.message.replace(/^no tour: /, "")}`;
      throw error;
    }
  }

  follow({ game, cursor }) {
    if (game === this.record && cursor === this.cursor) return;
    if (game !== this.record) Object.assign(this, { game: new Game(this.request, game), hint: null });
    Object.assign(this, { record: game, cursor, remark: null });
    const [chosen, way] = cursor?.[0] <= this.game.squares ? cursor : this.head(this.game, 1, 1);
    [this.next, this.way] = this.game.nextEmpty(chosen, way) ?? [null, way];
    this.current = [chosen, chosen - way, chosen + way].find((step) => this.game.steps.has(step));
    this.candidates = this.next ? this.game.legal(this.next) : [];
  }

  /** The cursor at the end of the run that goes on from this step. */
  head(game, step, way) {
    const [next, side] = game.nextEmpty(step, way) ?? [game.squares + 1, 1];
    return [Math.max(1, next - side), side];
  }

  get knight() {
    return this.game.square(this.current);
  }

  get path() {
    return this.game.path;
  }

  /** Not if the solver did the work. */
  get isWon() {
    const { game } = this;
    return game.isComplete && !game.count(SOLVED) && game.count(OWN) > game.count(HINTED);
  }

  get solution() {
    return this.game.isComplete && { file: (format) => call("download", { ...this.request, path: this.path, format }) };
  }

  get canErase() {
    return this.game.steps.get(this.current)?.by < GIVEN;
  }

  get canRedo() {
    return this.record.done < this.record.moves.length;
  }

  moved() {}

  say(remark) {
    this.remark = remark;
    this.page.render();
  }

  /** A square with a number is one to go on from, and a second pick turns round. */
  pick(square) {
    const { game, next, way } = this;
    const step = game.stepOn.get(String(square));
    const isRepeated = sameSquare(square, this.picked);
    this.picked = square;
    if (game.isComplete) return;
    if (step) return isRepeated && step === this.current ? this.turn() : this.choose(step);
    const objection = game.objection(next, square, way);
    if (objection) return this.say(objection);
    const isHinted = same(this.hint, [next, square]);
    this.enter([[next, ...square, ...(isHinted ? [HINTED] : [])]]);
  }

  /** It counts up, unless the way on is down. */
  choose(step) {
    const [below, above] = [step - 1, step + 1].map((other) => this.game.steps.has(other));
    const goesDown = !below && step > 1 && (above || step === this.game.squares);
    this.page.settings.change({ cursor: [step, goesDown ? -1 : 1] });
  }

  turn() {
    this.page.settings.change({ cursor: [this.current ?? this.next, -this.way] });
  }

  erase() {
    if (this.canErase) this.enter([[this.current]]);
  }

  enter(moves) {
    const all = [...this.record.moves.slice(0, this.record.done), ...moves];
    this.settle({ moves: all, done: all.length }, moves.at(-1)[0]);
  }

  /** Undo or redo so many moves. All that the solver entered are one. */
  advance(count) {
    const { moves, done: before } = this.record;
    let done = clamp(before + count, 0, moves.length);
    while (done > 0 && moves[done - 1][3] === SOLVED && moves[done]?.[3] === SOLVED) done += Math.sign(count);
    if (done !== before) this.settle({ moves, done }, done ? moves[count > 0 ? done - 1 : done][0] : 1);
  }

  /** Go on from the step that has just changed. */
  settle(record, step) {
    const game = new Game(this.request, record);
    const way = [this.way, -this.way].find((side) => game.steps.has(step - side)) ?? (record.done ? this.way : 1);
    this.page.settings.change({ game: record, cursor: game.steps.has(step) ? this.head(game, step, way) : [step, way] });
  }

  /** `wish` is "check", "hint" or "finish". */
  async ask(wish) {
    const { game } = this;
    if (game.isComplete) return;
    const entered = [...game.steps].filter(([, { by }]) => by !== GIVEN).map(([step, { square }]) => [step, ...square]);
    const { tour, lostAt } = await this.page.errand("Thinking…", (signal) => call("advise", { ...this.request, entered }, signal));
    if (!tour) {
      const [step, ...square] = entered[lostAt - 1] ?? [];
      return this.say(step ? `It cannot be finished: it was lost at step ${step}, on ${game.name(square)}.` : "This board has no such tour.");
    }
    if (wish === "check") return this.say("The tour can still be finished.");
    const rest = tour.map((square, index) => [index + 1, ...square, SOLVED]).filter(([step]) => !game.steps.has(step));
    if (wish === "finish") return this.enter(rest);
    this.hint = [this.next, tour[this.next - 1]];
    this.say(`Go to ${game.name(this.hint[1])} for step ${this.next}: the tour can be finished from there.`);
  }

  paint(view, show) {
    const { game } = this;
    const shade = (step) => theme.shades[shadeIndex(step, game.squares)];
    const strokes = new Strokes();
    const closes = this.request.closed || (game.isComplete && game.squares > 2);
    for (const [step, { square }] of game.steps) {
      const next = game.square(closes && step === game.squares ? 1 : step + 1);
      if (next && piece.isMove(square, next)) strokes.add(view, shade(step), square, next);
    }
    if (show.line) strokes.paint(view, 0.8);
    for (const [step, { square, by }] of game.steps) {
      if (game.clues.has(step)) continue;
      const isOwn = by === OWN || by === GIVEN;
      const look = isOwn ? { fill: theme.disc, outline: shade(step), ink: theme.ink } : { fill: theme.dark, outline: theme.faint, ink: theme.faint };
      if (show.numbers) paintNumber(view, square, step, look);
      else paintVisit(view, square, step, shade(step), false);
    }
    for (const square of this.candidates) paintCandidate(view, square, game.around(square).length, false);
    if (this.hint) paintFrame(view, this.hint[1], theme.current, { weight: 1.6 });
    if (game.outOfReach) paintFrame(view, game.square(game.outOfReach[0]), theme.start, { weight: 1.4, inset: 0.02 });
  }

  marks() {
    const { game, current } = this;
    if (game.isComplete) return { start: game.square(1) };
    const isPath = !this.request.clues.length && this.path.length >= current;
    return { start: game.square(1), current: this.knight, previous: isPath && game.square(current - 1), label: !isPath && current };
  }

  caption() {
    const { game } = this;
    return `${game.steps.size} of ${game.squares} squares${this.isHopeless ? " · it cannot be won" : ""}`;
  }

  status() {
    const { game, next, candidates } = this;
    if (game.isComplete) return this.verdict();
    if (this.remark) return this.remark;
    if (game.outOfReach) return `${capital(game.outOfReach.map((step) => game.words(step)).join(" is out of reach from "))}.`;
    if (!game.steps.size && next === 1) return "Choose a square to start on.";
    if (!this.knight) return `Choose a square for step ${next}${game.steps.size ? ", or a number to go on from" : ""}.`;
    const place = `Step ${this.current}: the ${piece.name} is on ${game.name(this.knight)}`;
    if (!candidates.length) return `${place}, a dead end. Back takes a move back.`;
    return `${place}, with ${counted(candidates.length, "move")}${next === this.current + 1 ? "" : ` for step ${next}`}.`;
  }

  verdict() {
    const hints = this.game.count(HINTED);
    if (this.isWon) return `You win! The tour is complete${hints ? `, with ${counted(hints, "hint")}` : ""}. Well done!`;
    const found = hints + this.game.count(SOLVED);
    if (!found) return "The tour is complete as it was given.";
    return `The tour is complete. The solver found ${found} of its steps, and you ${this.game.count(OWN)}.`;
  }
}
