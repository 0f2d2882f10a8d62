"use strict";
// The page's whole state is in its address, so that reloading, Back and bookmarks keep it.

const LONGEST_VALUE = 8000; // characters; the command line's own longer lists are left out

const isWhole = (value) => Number.isSafeInteger(value) && value >= 0;
const isTuple = (length) => (value) => Array.isArray(value) && value.length === length && value.every(isWhole);
const isListOf = (test) => (value) => Array.isArray(value) && value.every(test);
const isOneOf = (names) => (value) => names().includes(value);
const orNull = (test) => (value) => value === null || test(value);
const isLeap = (value) => isTuple(2)(value) && value[0] <= value[1] && value[1] > 0;
const isText = (value) => typeof value === "string";

const STATE = {
  mode: isOneOf(() => ["tour", "search", "race", "play"]),
  size: (value) => isTuple(2)(value) && !value.includes(0),
  holes: isListOf(isTuple(2)),
  clues: isListOf(isTuple(3)),
  start: orNull(isTuple(2)),
  end: orNull(isTuple(2)),
  closed: (value) => typeof value === "boolean",
  leaper: (value) => isLeap(value) || (isListOf(isLeap)(value) && value.length > 1),
  wrap: orNull(isOneOf(() => Object.keys(SETUP.wraps))),
  symmetry: orNull(isOneOf(() => SETUP.symmetries)),
  method: isOneOf(() => Object.keys(SETUP.methods)),
  search: isOneOf(() => SETUP.searches),
  ties: isOneOf(() => Object.keys(SETUP.ties)),
  order: orNull(isText),
  seed: orNull(isText),
  played: isListOf(isTuple(2)),
};

/** What the address lacks, or has garbled, comes from the command line. */
function readAddress() {
  const { method } = SETUP.settings;
  const values = { ...SETUP.settings, mode: "tour", search: SETUP.searches.includes(method) ? method : "heuristic", played: [] };
  for (const [name, text] of new URLSearchParams(location.hash.slice(1))) {
    try {
      if (STATE[name](JSON.parse(text))) values[name] = JSON.parse(text);
    } catch {}
  }
  return values;
}

function writeAddress(values, { replace = false } = {}) {
  const parts = Object.keys(STATE)
    .map((name) => [name, JSON.stringify(values[name])])
    .filter(([name, text]) => text.length < LONGEST_VALUE || values[name] !== SETUP.settings[name])
    .map(([name, text]) => `${name}=${text.replace(/[^\w,[\]-]/gu, encodeURIComponent)}`);
  history[replace ? "replaceState" : "pushState"](null, "", `#${parts.join("&")}`);
}
