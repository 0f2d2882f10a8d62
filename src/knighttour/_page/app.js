"use strict";
// The page: loads what the settings ask for, and wires the controls to the players.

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
      picked: (square) => this.settings?.pick(square),
      pointed: (square) => (byId("status").textContent = `Square ${squareName(square, this.views[0].rows)}`),
    }));
    this.connect();
    if (SETUP.carried) {
      document.body.classList.add("offline");
      const tour = new CarriedTour(SETUP.carried);
      this.views[0].setSize(tour.size);
      this.show([new TourPlayer(tour, this.views[0], this)]);
    } else {
      this.settings = new Settings(SETUP.settings, this);
      this.dim = oneAtATime(() => this.settings.dim(this.views[0]), this.fail);
      addEventListener("pagehide", () => this.exited || call("leave", {}, { keepalive: true }).catch(() => {}));
      this.reload();
    }
  }

  connect() {
    const zoom = (factor) => () => this.views.forEach((view) => view.zoom(factor));
    const clicks = {
      "start": () => this.start(),
      "stop": () => this.stop(),
      "back": () => this.step(-1),
      "next-move": () => this.step(1),
      "next-tour": () => this.nextTour(),
      "info": () => byId("about").showModal(),
      "exit": () => this.exit().catch(this.fail),
      "download": () => this.download().catch(this.fail),
      "zoom-in": zoom(1.6),
      "zoom-out": zoom(1 / 1.6),
      "zoom-fit": () => this.views.forEach((view) => view.fit()),
      "find": () => this.players.forEach(({ knight, view }) => knight && view.centreOn(knight, Math.max(view.cell, 64))),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    const keys = {
      " ": () => (this.playing ? this.stop() : this.start()),
      "ArrowLeft": clicks.back, ",": clicks.back,
      "ArrowRight": clicks["next-move"], ".": clicks["next-move"],
      "Home": () => this.seek(1), "End": () => this.seek(Infinity),
      "n": clicks["next-tour"], "i": clicks.info, "?": clicks.info,
      "+": clicks["zoom-in"], "=": clicks["zoom-in"], "-": clicks["zoom-out"], "0": clicks["zoom-fit"],
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key] ?? keys[event.key.toLowerCase()];
      if (!action || this.exited || isMeantForControl(event)) return;
      event.preventDefault();
      action();
    });
    byId("mode").addEventListener("change", () => this.reload());
    byId("scrubber").addEventListener("input", ({ target }) => this.seek(Number(target.value)));
    for (const id of ["speed", "show-numbers", "show-line", "show-ahead"]) byId(id).addEventListener("input", this.changed);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      readTheme();
      this.changed();
    });
  }

  get speed() {
    return Number((10 ** (byId("speed").value / 10)).toPrecision(byId("speed").value < 10 ? 1 : 2));
  }

  /** Solve or search afresh; with `after`, from the next start after that square. */
  async reload(after = null) {
    const load = ++this.loads;
    const mode = chosen("mode");
    const { settings, views } = this;
    this.figures[1].hidden = mode !== "race";
    for (const view of views) view.setSize(settings.values.size);
    this.idle = "Solving…";
    this.show([]);
    try {
      let tour = null;
      if (mode === "tour" || after) {
        tour = await call("solve", { ...settings.request(mode === "tour" ? undefined : "auto"), after });
        if (load !== this.loads) return;
        if (after) settings.values.start = tour.start;
      }
      const players = mode === "tour" ? [new TourPlayer(new ServedTour(tour), views[0], this)] : await this.searches(mode);
      if (load === this.loads) this.show(players);
    } catch (error) {
      if (load !== this.loads) return;
      this.idle = { "no tour": "There is no such tour.", "gave up": "Gave up." }[error.kind] ?? "Nothing to show.";
      this.fail(error);
    }
    this.dim();
  }

  async searches(mode) {
    const { method, size, holes } = this.settings.values;
    const methods = mode === "race" ? ["dfs", "heuristic"] : [SETUP.searches.includes(method) ? method : "heuristic"];
    const answers = await Promise.all(methods.map((name) => call("search", this.settings.request(name))));
    const squares = size[0] * size[1] - holes.length;
    return answers.map(({ id }, index) => new SearchPlayer(id, methods[index], squares, this.views[index], this));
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
    const status = players.map((player) => player.status(players.length > 1)).join(" ");
    byId("status").setAttribute("aria-live", playing ? "off" : "polite");
    byId("status").textContent = status || this.idle;
    byId("speed-text").textContent = `${this.speed.toLocaleString("en")}/s`;
    Object.assign(byId("scrubber"), { hidden: !tour, max: tour?.length ?? 1, value: players[0]?.position ?? 1 });
    this.figures.forEach((figure, index) => (figure.querySelector("figcaption").textContent = players[index]?.caption() ?? "\u00a0"));
    if (!this.exited) byId("download").disabled = !tour;
    for (const view of this.views) view.redraw();
  };

  paint(view, player) {
    const values = this.settings?.values ?? { holes: [], clues: [] };
    const show = Object.fromEntries(["numbers", "line", "ahead"].map((name) => [name, byId(`show-${name}`).checked]));
    paintBoard(view);
    paintLabels(view);
    if (view.cell >= LINES_FROM) paintBlocked(view, this.settings?.blocked ?? []);
    if (!player?.tour) paintHoles(view, values.holes);
    player?.paint(view, show);
    paintClues(view, values.clues);
    const { start = values.start, current, previous } = player?.marks() ?? {};
    if (values.end) paintEnd(view, values.end);
    if (current) paintKnight(view, current, previous);
    if (start) paintStart(view, start);
    if (view.hasCursor) paintFrame(view, view.cursor, theme.ink, { inset: 0, dashed: true });
  }

  async start() {
    if (this.playing || !this.players.length) return;
    if (this.players.every((player) => player.finished)) {
      if (this.players[0].tour) this.seek(1);
      else await this.reload();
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

  step(count) {
    this.stop();
    for (const player of this.players) player.advance(count);
  }

  seek(position) {
    this.players[0]?.seek?.(position);
    this.stop();
  }

  async nextTour() {
    if (!this.settings) return;
    const wasPlaying = this.playing;
    await this.reload(this.players[0]?.marks().start ?? this.settings.values.start ?? [0, 0]);
    if (wasPlaying) this.start();
  }

  async download() {
    const format = byId("format").value;
    const data = await call("download", { id: this.players[0].tour.id, format });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([data]));
    link.download = `tour-${this.settings.values.size.join("x")}${SETUP.suffixes[format]}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  async exit() {
    await call("exit");
    this.exited = true;
    this.idle = "The viewer has stopped. You can close this tab.";
    this.settings = this.dim = null;
    this.show([]);
    for (const control of document.querySelectorAll("button, input, select")) control.disabled = true;
  }
}

/** Whether a key belongs to the browser, or to the control that has the focus. */
function isMeantForControl({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || byId("about").open) return true;
  if (target.matches("#size, select")) return true;
  if (key === " ") return target.matches("button, input:not([type=range])");
  return key.length > 1 && target.matches("[type=range], [type=radio]");
}

readTheme();
const page = new Page();
