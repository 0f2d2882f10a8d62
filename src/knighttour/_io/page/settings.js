"use strict";
// The page's one state. The address, the controls, the players and every request follow from it.

const RULES = ["size", "holes", "closed", "leaper", "wrap"]; // what clues are made for
const BOARD = [...RULES, "clues", "start", "end"]; // what a game is played on
const ASKED = [...BOARD, "mode", "symmetry", "aim", "method", "ties", "order", "seed", "maxNodes", "timeout"];
const QUESTION = [...ASKED, "cluesFor", "search"]; // a change of these is an entry in the history
const GAMES_KEPT = 20;

/** The first `done` of the moves are on the board, and the others can be redone. */
const NEW_GAME = { moves: [], done: 0 };
const DEFAULTS = {
  secret: false, // the clues are a puzzle, whose answer is not to be given away
  game: NEW_GAME,
  cursor: null, // in a game: the chosen step, and whether it counts up (1) or down (-1)
  step: null, // of a tour, or events of a search; null for where it opens
  cameras: [null, null],
  speed: 6, click: "start", difficulty: "medium", format: "svg", invert: false,
  numbers: true, line: true, ahead: true, follow: false,
};

const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const only = (values, names) => Object.fromEntries(names.map((name) => [name, values[name]]));
const skips = (aim) => ["longest", "uncrossed"].includes(aim);
const gameKey = (request) => request.squares <= SETUP.playedSquares && JSON.stringify(only(request, BOARD));

const isGrid = ({ wrap, leaper }) => !wrap && leapsOf(leaper).length === 1;
const isPlain = (request) => isGrid(request) && same(request.leaper, SETUP.leapers.knight) && !request.holes.length;
const hasClues = ({ clues, squares }) => clues.some(([step]) => step > 1 && step < squares);

/** Whether a choice means anything in a request. If not, it is dimmed, and waits until it does. */
const APPLIES = {
  symmetry: (request) => request.mode === "tour" && isGrid(request) && !hasClues(request),
  aim: (request) => request.mode === "tour" && !hasClues(request),
  method(request, method) {
    if (request.mode === "search") return SETUP.searches.includes(method);
    if (method === "auto") return true;
    if (request.mode !== "tour" || request.symmetry || request.aim) return false;
    if (method === "blocks" && !isPlain(request)) return false;
    return !hasClues(request) || SETUP.searches.includes(method);
  },
  ties(request, ties) {
    const fits = isPlain(request) && request.size[0] === request.size[1] && same(request.start ?? [0, 0], [0, 0]);
    return (request.mode === "race" || SETUP.ranked.includes(request.method)) && (fits || ties !== "squirrel-cull");
  },
  order: ({ mode, method, ties }) => (mode === "race" || SETUP.searches.includes(method)) && ties !== "squirrel-cull",
};
const INSTEAD = { symmetry: null, aim: null, method: "auto", ties: "edge", order: null };

/** What the solver is asked. That which does not fit stays in the values, as the change may be a slip. */
function requestOf(values) {
  const [rows, cols] = values.size;
  const within = ([row, col]) => row < rows && col < cols;
  const request = { ...only(values, ASKED), holes: values.holes.filter(within) };
  const squares = (request.squares = rows * cols - request.holes.length);
  const fit = same(values.cluesFor, only(values, RULES));
  request.clues = values.clues.filter(([step, ...square]) => fit && step <= squares && within(square));
  for (const name of ["start", "end"]) if (request[name] && !within(request[name])) request[name] = null;
  if (values.mode === "search") request.method = values.search;
  for (const name in APPLIES) if (!APPLIES[name](request, request[name])) request[name] = INSTEAD[name];
  return request;
}

class Settings {
  /** Each hears the set of names that changed, with "request" if that did, and "entry" for a new question. */
  listeners = [];

  /** `games` has the latest game on each board. */
  constructor(values, games = new Map()) {
    Object.assign(this, { values, games, request: values.mode ? requestOf(values) : null });
  }

  /** What the visitor changes, with all that follows from it. */
  change(changes) {
    const values = { ...this.values, ...changes };
    const differs = (name) => !same(values[name], this.values[name]);
    const isNewQuestion = QUESTION.some(differs);
    if (isNewQuestion) {
      const request = requestOf(values);
      if (values.secret && request.clues.length && !same(request.clues, this.request.clues)) values.mode = "play";
      if (gameKey(request) !== gameKey(this.request)) Object.assign(values, { game: this.gameOn(request) ?? NEW_GAME, cursor: null });
      if (!same(request, this.request)) values.step = null;
      if (differs("size")) values.cameras = DEFAULTS.cameras;
    }
    this.adopt(values, isNewQuestion);
  }

  /** Take the values as they are. */
  adopt(values, isNewQuestion = false) {
    const names = Object.keys(values).filter((name) => !same(values[name], this.values[name]));
    if (!names.length) return;
    if (names.some((name) => QUESTION.includes(name))) this.keepGame();
    this.values = { ...this.values, ...only(values, names) };
    const changed = new Set(isNewQuestion ? [...names, "entry"] : names);
    const request = QUESTION.some((name) => changed.has(name)) ? requestOf(this.values) : this.request;
    if (!same(request, this.request)) {
      this.request = request;
      changed.add("request");
    }
    for (const listener of this.listeners) listener(changed);
  }

  gameOn(request) {
    this.keepGame();
    return this.games.get(gameKey(request));
  }

  keepGame() {
    if (!this.values.game.moves.length) return;
    const key = gameKey(this.request);
    this.games.delete(key);
    this.games.set(key, this.values.game);
    if (this.games.size > GAMES_KEPT) this.games.delete(this.games.keys().next().value);
  }
}
