"use strict";
// The page: loads what the settings ask for, and drives the players.

const IDLE = { "no tour": "There is no such tour.", "gave up": "Gave up." };

class Page {
  players = [];
  playing = false;
  loads = 0;

  constructor() {
    this.figures = [...document.querySelectorAll("figure")];
    this.views = this.figures.map((figure, index) => new BoardView(figure.querySelector("canvas"), {
      paint: (view) => this.paint(view, this.players[index]),
      moved: () => {
        this.players[index]?.moved();
        this.dim?.();
      },
      picked: (square) => (this.players[0] instanceof Game ? this.players[0] : this.settings)?.pick(square),
      pointed: (square) => (byId("status").textContent = `Square ${squareName(square, this.views[0].rows)}`),
    }));
    connectControls(this);
    if (SETUP.carried) {
      document.body.classList.add("offline");
      const tour = new CarriedTour(SETUP.carried);
      this.views[0].setSize(tour.size);
      this.show([new TourPlayer(tour, this.views[0], this)]);
    } else {
      this.settings = new Settings(this);
      this.dim = oneAtATime(() => this.settings.dim(this.views[0]), this.fail);
      addEventListener("pagehide", () => this.exited || call("leave", {}, { keepalive: true }).catch(() => {}));
      this.load();
    }
  }

  get speed() {
    return Number((10 ** (byId("speed").value / 10)).toPrecision(byId("speed").value < 10 ? 1 : 2));
  }

  load() {
    return (this.busy = this.loadAfresh());
  }

  async loadAfresh() {
    const load = ++this.loads;
    const { values, request } = this.settings;
    this.idle = "Solving…";
    this.arrange([]);
    try {
      const players = await this.playersFor(request);
      if (load !== this.loads) return;
      this.lastShown = { values, players };
      this.show(players);
    } catch (error) {
      if (load !== this.loads) return;
      this.idle = IDLE[error.kind] ?? "Nothing to show.";
      if (error.kind === "input" && this.lastShown) {
        // A change that makes no sense is taken back, so it costs nothing.
        const [player] = this.lastShown.players;
        this.settings.note({ ...this.lastShown.values, ...(player instanceof Game && { played: player.path }) });
        this.arrange(this.lastShown.players);
      } else {
        this.lastShown = null;
      }
      if (error.kind === "gave up" && request.method === "dfs") error.message += "; pruned DFS finds the same tour quickly";
      this.fail(error);
    }
    this.dim?.();
  }

  async playersFor(request) {
    const [view] = this.views;
    if (request.mode === "play") return [new Game(request, view, this)];
    if (request.mode === "tour") return [new TourPlayer(await ServedTour.solve(request), view, this)];
    const methods = request.mode === "race" ? ["dfs", "heuristic"] : [request.search];
    return Promise.all(methods.map((method, index) => SearchPlayer.begin({ ...request, method }, this.views[index], this)));
  }

  arrange(players) {
    const { mode, size } = this.settings.values;
    this.figures[1].hidden = mode !== "race";
    this.players = players;
    for (const view of this.views) view.setSize(size);
    this.show(players);
  }

  show(players) {
    this.players = players;
    byId("message").hidden = true;
    this.stop();
  }

  fail = (error) => {
    if (error.kind === "superseded" || this.exited) return;
    byId("message").textContent = `${error.message[0].toUpperCase()}${error.message.slice(1)}.`;
    byId("message").hidden = false;
    this.stop();
  };

  changed = () => {
    const { players, playing } = this;
    const tour = players[0]?.tour;
    const isRace = players.length > 1;
    const status = isRace ? raceStatus(players) : players[0]?.status();
    const winners = isRace ? winnersOf(players) : [];
    byId("status").setAttribute("aria-live", playing ? "off" : "polite");
    byId("status").textContent = status || this.idle;
    byId("speed-text").textContent = `${this.speed.toLocaleString("en")}/s`;
    Object.assign(byId("scrubber"), { hidden: !tour, max: tour?.length ?? 1, value: players[0]?.position ?? 1 });
    this.figures.forEach((figure, index) => {
      figure.querySelector("figcaption").textContent = players[index]?.caption() ?? "\u00a0";
      figure.classList.toggle("winner", winners.includes(players[index]));
    });
    if (!this.exited) byId("download").disabled = !tour && !players.some((player) => player.solution);
    for (const player of byId("follow").checked ? players : []) {
      const { current } = player.marks();
      if (current) player.view.bringIntoView(current);
    }
    for (const view of this.views) view.redraw();
  };

  paint(view, player) {
    const values = this.settings?.request ?? { holes: [], clues: [] };
    const show = Object.fromEntries(["numbers", "line", "ahead"].map((name) => [name, byId(`show-${name}`).checked]));
    paintBoard(view);
    if (view.cell >= LINES_FROM && !(player instanceof Game && player.knight)) paintBlocked(view, this.settings?.blocked ?? []);
    if (!player?.tour) paintHoles(view, values.holes);
    player?.paint(view, show);
    paintClues(view, values.clues, player?.legal ?? []);
    const { start = values.start, current, previous } = player?.marks() ?? {};
    if (values.end) paintEnd(view, values.end);
    if (current) paintKnight(view, current, previous);
    if (start) paintStart(view, start);
    paintLabels(view);
    if (view.hasCursor) paintFrame(view, view.cursor, theme.ink, { inset: 0, dashed: true });
  }

  async start() {
    await this.busy; // a size that was just typed
    if (this.playing || !this.players.length || this.players[0] instanceof Game) return;
    this.dismiss();
    if (this.players.every((player) => player.finished)) {
      if (this.players[0].tour) this.seek(1);
      else await this.load();
    }
    const turn = (this.playing = {});
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      if (this.playing !== turn) return;
      const now = performance.now();
      owed += (Math.min(now - then, 250) / 1000) * this.speed;
      then = now;
      if (owed >= 1) for (const player of this.players) player.advance(Math.floor(owed));
      owed %= 1;
      if (this.players.every((player) => player.finished)) this.stop();
      else requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    this.playing = false;
    this.changed();
  }

  /** A message stays until the next action, or while there is nothing else to see. */
  dismiss() {
    if (this.players.length) byId("message").hidden = true;
  }

  step(count) {
    this.dismiss();
    this.stop();
    // Going back, one who has finished a race waits for the other.
    const latest = Math.max(...this.players.map((player) => player.events ?? 0));
    for (const player of this.players) if (count > 0 || (player.events ?? 0) === latest) player.advance(count);
  }

  seek(position) {
    this.dismiss();
    const [player] = this.players;
    if (player?.seek) player.seek(position);
    else if (player && position === 1) this.load();
    this.stop();
  }

  async nextTour() {
    if (!this.settings || this.players[0] instanceof Game) return;
    const { request } = this.settings;
    const wasPlaying = this.playing;
    const after = this.players[0]?.marks().start ?? request.start ?? [0, 0];
    const { start } = await call("solve", { ...request, method: "auto", maxNodes: null, after });
    await this.settings.change({ start });
    if (wasPlaying) this.start();
  }

  async download() {
    const format = byId("format").value;
    const tour = this.players[0].tour ?? (await ServedTour.solve(this.players.find((player) => player.solution).solution));
    const data = await tour.ask("download", { format });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([data]));
    link.download = `tour-${this.settings.values.size.join("x")}${SETUP.suffixes[format]}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  async exit() {
    this.exited = true;
    this.loads++;
    PENDING.abort();
    await call("exit", {}, { signal: null });
    this.idle = "The viewer has stopped. You can close this tab.";
    this.settings = this.dim = null;
    this.show([]);
    for (const control of document.querySelectorAll("button, input, select")) control.disabled = true;
  }
}

readTheme();
window.page = new Page();
