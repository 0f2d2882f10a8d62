"use strict";
// The settings in the page's address, so that reloading, Back and bookmarks keep them.

const MOST_LISTED = 40; // holes; more go as runs
const MOST_REPEATED = 1000; // of the command line's own holes; more are left out
const WRITES = { most: 50, within: 10000, pause: 350 }; // in ms; browsers refuse a page that writes more often

const isWhole = (value) => Number.isSafeInteger(value) && value >= 0;
const isTuple = (length) => (value) => Array.isArray(value) && value.length === length && value.every(isWhole);
const isListOf = (test) => (value) => Array.isArray(value) && value.every(test);
const isOneOf = (names) => (value) => names().includes(value);
const orNull = (test) => (value) => value === null || test(value);
const isLeap = (value) => isTuple(2)(value) && value[0] <= value[1] && value[1] > 0;
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isMove = (value) => [1, 3, 4].some((length) => isTuple(length)(value));
const isCamera = (value) => isListOf(Number.isFinite)(value) && value.length === 3;

const KEYS = {
  mode: isOneOf(() => ["tour", "search", "race", "play"]),
  size: (value) => isTuple(2)(value) && !value.includes(0),
  holes: isListOf(isTuple(2)),
  clues: isListOf(isTuple(3)),
  cluesFor: (value) => same(Object.keys(value), RULES) && RULES.every((name) => KEYS[name](value[name])),
  secret: isFlag,
  start: orNull(isTuple(2)),
  end: orNull(isTuple(2)),
  closed: isFlag,
  leaper: (value) => isLeap(value) || (isListOf(isLeap)(value) && value.length > 1),
  wrap: orNull(isOneOf(() => Object.keys(SETUP.wraps))),
  symmetry: orNull(isOneOf(() => SETUP.symmetries)),
  aim: orNull(isOneOf(() => Object.keys(SETUP.aims))),
  method: isOneOf(() => Object.keys(SETUP.methods)),
  search: isOneOf(() => SETUP.searches),
  ties: isOneOf(() => Object.keys(SETUP.ties)),
  order: orNull(isText),
  seed: orNull(isText),
  game: ({ moves, done }) => isListOf(isMove)(moves) && isWhole(done) && done <= moves.length,
  cursor: ([step, way]) => isWhole(step) && step > 0 && [1, -1].includes(way),
  step: isWhole,
  cameras: (value) => isListOf(orNull(isCamera))(value) && value.length === 2,
  speed: (value) => isWhole(value) && value <= 50,
  click: isOneOf(() => ["start", "end", "hole"]),
  difficulty: isOneOf(() => ["easy", "medium", "hard"]),
  format: isOneOf(() => Object.keys(SETUP.suffixes)),
  invert: isFlag, numbers: isFlag, line: isFlag, ahead: isFlag, follow: isFlag,
};
/** Other spellings: of many holes, and of a game that is one path. */
const SPELLINGS = {
  runs: (value) => isListOf(isWhole)(value) && value.length % 2 && value[0] > 0 && { holes: holesIn(value) },
  played: (path) => isListOf(isTuple(2))(path) && { game: { moves: path.map((at, index) => [index + 1, ...at]), done: path.length } },
};

/** The columns, and then row by row: so many squares, so many holes, and so on. */
function runsOf(holes) {
  const cols = holes.reduce((most, [, col]) => Math.max(most, col + 1), 1);
  const runs = [cols];
  let stop = 0;
  for (const place of holes.map(([row, col]) => row * cols + col).sort((one, other) => one - other)) {
    if (place > stop || runs.length === 1) runs.push(place - stop, 0);
    runs[runs.length - 1]++;
    stop = place + 1;
  }
  return runs;
}

function holesIn([cols, ...runs]) {
  const holes = [];
  for (let index = 0, place = 0; index < runs.length; index += 2) {
    if (holes.length + runs[index + 1] > SETUP.requestBytes) throw new RangeError("too many holes");
    place += runs[index];
    for (const stop = place + runs[index + 1]; place < stop; place++) holes.push([Math.floor(place / cols), place % cols]);
  }
  return holes;
}

/** What the address lacks, or has garbled, comes from the command line. */
function valuesIn(hash) {
  const given = {};
  for (const [name, text] of new URLSearchParams(hash.slice(1))) {
    try {
      const value = JSON.parse(text);
      if (Object.hasOwn(SPELLINGS, name)) Object.assign(given, SPELLINGS[name](value));
      else if (Object.hasOwn(KEYS, name) && KEYS[name](value)) given[name] = value;
    } catch {}
  }
  const { method } = SETUP.settings;
  const search = SETUP.searches.includes(method) ? method : "heuristic";
  const values = { ...DEFAULTS, ...SETUP.settings, search, ...given };
  return { cluesFor: only(given.clues ? values : SETUP.settings, RULES), ...values };
}

function hashOf(values) {
  const implied = { ...DEFAULTS, secret: SETUP.settings.secret, cluesFor: values.clues.length ? only(values, RULES) : values.cluesFor };
  const spelled = (name) => (name === "holes" && values.holes.length > MOST_LISTED ? ["runs", runsOf(values.holes)] : [name, values[name]]);
  const parts = Object.keys(KEYS)
    .filter((name) => !same(values[name], implied[name]))
    .filter((name) => name !== "holes" || values.holes !== SETUP.settings.holes || values.holes.length < MOST_REPEATED)
    .map(spelled)
    .map(([key, value]) => `${key}=${JSON.stringify(value).replace(/[^\w,.[\]-]/gu, encodeURIComponent)}`);
  return `#${parts.join("&")}`;
}

class Address {
  times = []; // of the latest writes

  constructor() {
    const { from, to, games } = Address.unpack();
    this.settings = new Settings(valuesIn(from === location.hash ? to : location.hash), new Map(games));
    const settings = this.settings;
    this.latest = settings.values = this.withGame(settings.values, settings.games.get(gameKey(settings.request)));
    settings.listeners.push((changed) => (changed.has("entry") ? this.push() : this.replace()));
    addEventListener("popstate", () => {
      this.cancel();
      const values = (this.latest = valuesIn(location.hash));
      settings.adopt(this.withGame(values, settings.gameOn(requestOf(values))));
    });
    addEventListener("pagehide", () => this.pack());
  }

  /** An older entry of the history has an older copy of its game. A pasted address brings its own. */
  withGame(values, latest) {
    const isPasted = !history.state && values.game.moves.length;
    return !latest || isPasted || same(latest, values.game) ? values : { ...values, game: latest, cursor: null };
  }

  push() {
    if (this.timer) this.write("replaceState", this.latest);
    this.write("pushState", (this.latest = this.settings.values));
  }

  replace() {
    this.latest = this.settings.values;
    this.times = this.times.filter((time) => performance.now() - time < WRITES.within);
    if (this.times.length < WRITES.most) this.write("replaceState", this.latest);
    else this.timer ??= setTimeout(() => this.write("replaceState", this.latest), WRITES.pause);
  }

  write(how, values) {
    this.cancel();
    this.times.push(performance.now());
    try {
      history[how]({ isOurs: true }, "", hashOf(values));
    } catch {} // it is too long for this browser
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  /** What must survive a reload: the other boards' games, and a change that is not yet written. */
  pack() {
    this.settings.keepGame();
    try {
      const to = this.timer ? hashOf(this.latest) : location.hash;
      sessionStorage.knighttour = JSON.stringify({ from: location.hash, to, games: [...this.settings.games] });
    } catch {}
  }

  static unpack() {
    try {
      const packed = JSON.parse(sessionStorage.knighttour);
      delete sessionStorage.knighttour;
      return packed;
    } catch {
      return {};
    }
  }
}
