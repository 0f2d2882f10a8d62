"use strict";
// The page: loads what the settings ask for, drops what they no longer do, and runs the clock.

const IDLE = { "no tour": "There is no such tour.", "gave up": "Gave up." };
const MOST_AHEAD = 25000; // steps that the clock may lead a search by

class Page {
  players = [];
  playing = false;
  message = null;
  loading = null; // the players for the request, until they are there: { signal, abort(), done }
  shown = null; // the last request that had players: { values, request, players }
  running = null; // an errand, such as a hint or a new puzzle: { signal, abort(), words }

  constructor() {
    this.carried = SETUP.carried && new CarriedTour(SETUP.carried);
    this.settings = this.carried ? new Settings({ ...DEFAULTS, size: this.carried.size }) : new Address().settings;
    this.figures = [...document.querySelectorAll("figure")];
    this.views = this.figures.map((figure, index) => new BoardView(figure.querySelector("canvas"), {
      paint: (view) => paintView(this, view, this.players[index]),
      aimed: (camera) => this.settings.change({ cameras: this.settings.values.cameras.map((its, at) => (at === index ? camera : its)) }),
      moved: () => {
        this.players[index]?.moved();
        if (!this.hasStopped) this.hatching?.update();
      },
      picked: (square) => this.pick(square),
      pointed: (square) => say("status", `Square ${squareName(square, this.views[0].rows)}`),
    }));
    connectControls(this);
    this.settings.listeners.push((changed) => this.follow(changed));
    if (this.carried) {
      document.body.classList.add("offline");
      this.show([new TourPlayer(this.carried, this.views[0], this)]);
      return;
    }
    this.form = new Form(this);
    this.hatching = new Hatching(this.views[0]);
    addEventListener("pagehide", () => this.dropWork());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    this.follow(new Set(["request"]));
  }

  get speed() {
    const { speed } = this.settings.values;
    return Number((10 ** (speed / 10)).toPrecision(speed < 10 ? 1 : 2));
  }

  get game() {
    return this.players[0] instanceof Play ? this.players[0] : null;
  }

  get work() {
    return this.running?.words ?? (this.loading && "Solving…");
  }

  /** Of a race, the winner's. */
  get solution() {
    const ranked = this.players.length > 1 ? [...winnersOf(this.players), ...this.players] : this.players;
    return ranked.find((player) => player.solution)?.solution;
  }

  follow(changed) {
    const { values } = this.settings;
    if (changed.has("request") || changed.has("game")) this.running?.abort();
    if (changed.has("game") || changed.has("cursor")) this.dismiss();
    if (changed.has("request") || this.players.some((player) => player.hasForgotten?.(values.step))) this.load();
    else if (this.shown?.players === this.players) this.shown.values = values;
    if (changed.has("request") && RULES.some((name) => changed.has(name)) && this.form.hasCluesAside) this.tell(this.form.waiting());
    this.render();
  }

  render = () => {
    const { values } = this.settings;
    this.views.forEach((view, index) => view.follow(values.size, values.cameras[index]));
    for (const player of this.players) player.follow(values);
    renderScreen(this);
    for (const player of values.follow ? this.players : []) {
      const { current } = player.marks();
      // Only as it moves, which leaves the visitor free to look around.
      const hasMoved = current && !sameSquare(current, player.followed);
      player.followed = current;
      if (hasMoved) player.view.bringIntoView(current);
    }
  };

  load() {
    const { request, values } = this.settings;
    this.dropWork();
    Object.assign(this, { players: [], playing: false, message: null });
    if (this.hasStopped) return;
    piece.choose(request);
    this.views.forEach((view, index) => view.follow(values.size, values.cameras[index]));
    this.hatching.follow(this.settings);
    const loading = (this.loading = this.loaded = new AbortController());
    loading.done = this.playersFor(request, loading.signal).then(
      (players) => !loading.signal.aborted && this.arrive(players, loading.signal),
      (error) => !loading.signal.aborted && this.refuse(error),
    );
  }

  async playersFor(request, signal) {
    const [view] = this.views;
    if (this.kept && same(request, this.kept.request)) return this.kept.players;
    if (request.mode === "play") return [new Play(request, view, this)];
    if (request.mode === "tour") return [new TourPlayer(await ServedTour.solve(request, signal), view, this)];
    const methods = request.mode === "race" ? ["dfs", "heuristic"] : [request.method];
    return Promise.all(methods.map((method, index) => SearchPlayer.begin({ ...request, method }, this.views[index], this, signal)));
  }

  arrive(players, signal) {
    this.loading = this.kept = null;
    this.shown = { ...only(this.settings, ["values", "request"]), players };
    this.show(players);
    this.game?.inspect(signal).catch(this.fail);
    return true;
  }

  show(players) {
    this.players = players;
    this.render();
    for (const player of players) player.moved();
  }

  /** A change that makes no sense is taken back, so it costs nothing. A mode always opens. */
  refuse(error) {
    const { request } = this.settings;
    const isTakenBack = error.kind === "input" && this.shown?.request.mode === request.mode && !same(this.shown.request, request);
    this.loading = null;
    this.idle = IDLE[error.kind] ?? "Nothing to show.";
    this.kept = isTakenBack ? this.shown : null;
    this.shown = null;
    if (isTakenBack) this.settings.adopt(this.kept.values);
    if (error.kind === "gave up" && request.method === "dfs") error.message += "; pruned DFS finds the same tour quickly";
    this.fail(error);
    return !isTakenBack;
  }

  dropWork() {
    this.loaded?.abort();
    this.running?.abort();
    this.loading = null;
  }

  /** One at a time. It is dropped if the request or the game changes before its answer comes. */
  async errand(words, work) {
    this.running?.abort();
    const running = (this.running = Object.assign(new AbortController(), { words }));
    this.render();
    try {
      return await work(running.signal);
    } finally {
      if (this.running === running) this.running = null;
      this.render();
    }
  }

  /** Do it on the settings as they are typed, unless those are refused or change meanwhile. */
  async act(action, { needsPlayers = false } = {}) {
    try {
      const typed = this.form?.typed.length ? await this.form.commit() : {};
      if (this.loading && needsPlayers && !(await this.loading.done)) return;
      if (same(typed, only(this.settings.values, Object.keys(typed)))) await action();
    } catch (error) {
      this.fail(error);
    }
  }

  fail = (error) => {
    if (error.kind === "superseded" || this.hasStopped) return;
    if (error.kind === "gone") return this.halt();
    const { request } = this.settings;
    const offersLongest = error.kind === "no tour" && !hasClues(request) && !skips(request.aim);
    this.tell(`${capital(error.message)}.`, offersLongest);
    this.stop();
  };

  tell(words, offersLongest = false) {
    this.message = { words, offersLongest };
  }

  /** A message stays until the next action, or while there is nothing else to see. */
  dismiss() {
    if (this.players.length) this.message = null;
  }

  pick(square) {
    if (this.hasStopped || this.carried) return;
    if (document.activeElement === byId("entering")) byId("entering").blur();
    if (this.settings.values.mode !== "play") return this.form.pick(square);
    this.dismiss();
    this.game?.pick(square);
    this.render();
  }

  /** Where the players are, or are about to be. */
  get clock() {
    const most = (name) => Math.max(...this.players.map((player) => player[name]));
    return Math.min(this.settings.values.step ?? most("position"), most("length"));
  }

  async start(speed = null) {
    if (this.game || !this.players.length) return;
    this.dismiss();
    if (this.players.every((player) => player.finished)) {
      this.settings.change({ step: 1 });
      if (this.loading && !(await this.loading.done)) return;
    }
    const turn = (this.playing = {});
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      if (this.playing !== turn) return;
      const going = this.players.filter((player) => !player.finished);
      if (!going.length) return this.stop();
      const now = performance.now();
      owed += (Math.min(now - then, 250) / 1000) * (speed ?? this.speed);
      then = now;
      const last = Math.min(...going.map((player) => player.position)) + MOST_AHEAD;
      this.settings.change({ step: Math.min(this.clock + Math.floor(owed), last) });
      owed %= 1;
      requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    this.playing = false;
    const step = Math.max(...this.players.map((player) => player.position));
    if (step > 0 && step < this.settings.values.step) this.settings.change({ step });
    this.render();
  }

  /** A search's end is not known, so it runs there at full speed. */
  step(count) {
    this.dismiss();
    if (this.game) this.game.advance(count);
    else if (count === Infinity && this.players.some((player) => player.length === Infinity)) this.start(1e9);
    else this.seek(this.clock + count);
    this.render();
  }

  seek(step) {
    if (!this.players.length) return;
    this.dismiss();
    this.playing = false;
    this.settings.change({ step: clamp(step, 1, Math.max(...this.players.map((player) => player.length))) });
  }

  async nextTour() {
    const { request } = this.settings;
    if (!request || request.mode === "play") return;
    const wasPlaying = this.playing;
    const after = this.players[0]?.marks().start ?? request.start ?? [0, 0];
    const { start } = await this.errand("Solving…", (signal) => call("next", { ...request, after }, signal));
    this.settings.change({ start });
    if (wasPlaying) await this.act(() => this.start(), { needsPlayers: true });
  }

  async download() {
    const { solution, settings: { values: { format, size } } } = this;
    if (!solution) return this.message ?? this.fail(refusal("there is no finished tour to download yet"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([await solution.file(format)]));
    link.download = `tour-${size.join("x")}${SETUP.suffixes[format]}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  async exit() {
    this.halt();
    await call("exit", {}, new AbortController().signal).catch(() => {}); // another tab may have been first
  }

  /** The board stays as it is. */
  halt() {
    Object.assign(this, { hasStopped: true, playing: false, message: null });
    SESSION.abort();
    this.dropWork();
    this.render();
  }
}

readTheme();
window.page = new Page();
