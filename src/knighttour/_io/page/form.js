"use strict";
// The controls that choose what is asked of the solver. They show the settings, and hold none.

const PICTURE_BYTES = 3e6; // which fit in a request

const inOrder = (one, other) => one[0] - other[0] || one[1] - other[1];

function sizeIn(text) {
  const sides = text.replace(/(?<=\d)[,_'](?=\d{3}\b)/g, "").trim().split(/\s*[x×*]\s*|\s+/i);
  const isSize = sides.length <= 2 && sides.every((side) => /^\d+$/.test(side));
  if (!isSize) throw refusal(`the size must be like 8 or 5x6, not '${text.slice(0, 60)}'`);
  if (sides.some((side) => side < 1 || side > 1e9)) throw refusal("a side must be from 1 to 1,000,000,000");
  return [sides[0], sides.at(-1)].map(Number);
}

function leaperIn(text) {
  const pairs = text.split("+").map((leap) => leap.match(/^\s*\(?(\d{1,9})\s*,\s*(\d{1,9})\)?\s*$/));
  const leaps = pairs.map((pair) => pair?.slice(1).map(Number).sort((p, q) => p - q));
  if (!leaps.every(isLeap)) throw refusal(`leaps must be like 1,4 or 1,2+0,3, not '${text.slice(0, 60)}'`);
  const distinct = [...new Map(leaps.map((leap) => [String(leap), leap])).values()].sort(inOrder);
  return distinct.length > 1 ? distinct : distinct[0];
}

/** For each text field: how it spells the settings, and the change that a text makes. */
const TYPED = {
  size: [({ size }) => size.join("x"), (text) => ({ size: sizeIn(text) })],
  leaps: [({ leaper }) => leapsOf(leaper).join("+"), (text) => ({ leaper: leaperIn(text), order: null })],
  order: [({ order }) => order ?? "", (text) => ({ order: text.trim() || null })],
};

function boardWords({ size, holes, closed, leaper, wrap }) {
  const extras = [SETUP.wraps[wrap], holes.length && `with ${counted(holes.length, "hole")}`].filter(Boolean);
  return [`the ${nameOf(leaper)} on ${size.join(" × ")}`, ...extras, closed ? "closed" : "open"].join(", ");
}

class Form {
  constructor(page) {
    const { settings } = page;
    Object.assign(this, { page, settings });
    const change = (id, changesFor) => byId(id).addEventListener("change", ({ target }) => settings.change(changesFor(target)));
    byId("settings").addEventListener("submit", (event) => event.preventDefault());
    for (const id in TYPED) {
      byId(id).addEventListener("change", () => this.commit().catch(page.fail));
      byId(id).addEventListener("input", () => {
        page.dismiss();
        page.render();
      });
    }
    change("mode", ({ value }) => ({ mode: value }));
    change("closed", ({ checked }) => ({ closed: checked }));
    change("leaper", ({ value }) => ({ leaper: JSON.parse(value), order: null }));
    change("wrap", ({ value }) => ({ wrap: value || null }));
    change("symmetry", ({ value }) => ({ symmetry: value || null, aim: null }));
    change("aim", ({ value }) => ({ aim: value || null, symmetry: null }));
    change("method", ({ value }) => this.choice(value));
    change("invert", ({ checked }) => ({ invert: checked }));
    for (const name of ["ties", "click", "difficulty", "format"]) change(name, ({ value }) => ({ [name]: value }));
    byId("invert").addEventListener("change", () => this.isMasked && this.applyMask().catch(page.fail));
    byId("mask").addEventListener("change", ({ target }) => this.readMask(target).catch(page.fail));
    byId("format").append(...Object.keys(SETUP.suffixes).map((name) => new Option(name, name)));
    byId("symmetry").append(...SETUP.symmetries.map((name) => new Option(name, name)));
    for (const [name, choices] of [["wrap", SETUP.wraps], ["aim", SETUP.aims], ["method", SETUP.methods], ["ties", SETUP.ties]]) {
      byId(name).append(...Object.entries(choices).map(([value, label]) => new Option(label, value)));
    }
    settings.listeners.push((changed) => this.render(changed));
    this.render(new Set(QUESTION));
  }

  render(changed) {
    const { values, request } = this.settings;
    for (const name of ["difficulty", "format"]) byId(name).value = values[name];
    document.querySelector(`#click [value=${values.click}]`).checked = true;
    byId("invert").checked = values.invert;
    if (!QUESTION.some((name) => changed.has(name))) return;
    document.querySelector(`#mode [value=${values.mode}]`).checked = true;
    this.spell({ sparesTyping: true });
    byId("closed").checked = values.closed;
    const name = nameOf(values.leaper);
    const leapers = Object.entries({ ...SETUP.leapers, [name]: values.leaper });
    byId("leaper").replaceChildren(...leapers.map(([its, leaper]) => new Option(its, JSON.stringify(leaper), false, its === name)));
    for (const id of ["wrap", "symmetry", "aim", "method", "ties"]) byId(id).value = request[id] ?? "";
    for (const id of ["symmetry", "aim", "ties", "order"]) byId(id).disabled = !APPLIES[id](request);
    for (const id of ["method", "ties"]) for (const option of byId(id).options) option.disabled = !APPLIES[id](request, option.value);
    byId("clear-clues").disabled = !values.clues.length;
    byId("waiting").textContent = this.waiting();
    byId("back-to-clues").hidden = !this.hasCluesAside;
    byId("use-clues").hidden = !this.hasCluesAside || values.secret;
  }

  get hasCluesAside() {
    const { values } = this.settings;
    return values.clues.length > 0 && !same(values.cluesFor, only(values, RULES));
  }

  /** What the settings hold, and the board does not show. */
  waiting() {
    const { values, request } = this.settings;
    if (this.hasCluesAside) return `The clues are set aside: they are for ${boardWords(values.cluesFor)}.`;
    const outside = values.holes.length + values.clues.length - request.holes.length - request.clues.length;
    return outside ? `Holes and clues kept for a larger size: ${outside}` : "";
  }

  choice(method) {
    if (this.settings.values.mode === "search") return { search: method };
    return SETUP.searches.includes(method) ? { method, search: method } : { method };
  }

  spell({ sparesTyping = false } = {}) {
    for (const id in TYPED) {
      const [field, text] = [byId(id), TYPED[id][0](this.settings.values)];
      const isSpared = sparesTyping && field === document.activeElement && text === field.defaultValue;
      if (!isSpared) field.value = field.defaultValue = text;
    }
  }

  /** The fields whose text the settings do not have yet. */
  get typed() {
    return Object.keys(TYPED).filter((id) => byId(id).value !== TYPED[id][0](this.settings.values));
  }

  /** Take what is typed. A text that makes no sense stays, and stops every action, until it is mended. */
  async commit() {
    const changes = Object.assign({}, ...this.typed.map((id) => TYPED[id][1](byId(id).value)));
    const rescales = changes.size && !same(changes.size, this.settings.values.size) && this.isMasked;
    if (rescales) this.mask.holes = [];
    this.settings.change(rescales ? { ...changes, holes: [] } : changes);
    this.spell();
    if (rescales) await this.applyMask();
    return changes;
  }

  /** Whether the holes are still those of the picture, which only lasts until a reload. */
  get isMasked() {
    return Boolean(this.mask) && same(this.mask.holes, this.settings.values.holes);
  }

  async readMask(input) {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (!file) return;
    if (file.size > PICTURE_BYTES) throw refusal(`a mask's file has a limit of ${PICTURE_BYTES / 1e6} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    await this.commit();
    await this.applyMask(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }

  async applyMask(picture = this.mask.picture) {
    const request = { ...only(this.settings.values, ["size", "invert"]), picture };
    const { holes } = await this.page.errand("Reading the picture…", (signal) => call("mask", request, signal));
    this.mask = { picture, holes };
    this.settings.change({ holes, start: null, end: null });
  }

  async newPuzzle() {
    const { values, request } = this.settings;
    const wanted = { ...only(request, RULES), difficulty: values.difficulty };
    const { clues } = await this.page.errand("Making a puzzle…", (signal) => call("puzzle", wanted, signal));
    this.settings.change({ clues, cluesFor: only(values, RULES), secret: true, mode: "play", start: null, end: null });
    document.querySelector(".stage").scrollIntoView({ block: "nearest" });
  }

  pick(square) {
    const { start, end, holes, click } = this.settings.values;
    const unless = (other) => (sameSquare(other, square) ? null : other);
    if (click === "start") return this.settings.change({ start: square, end: unless(end) });
    if (click === "end") return this.settings.change({ end: sameSquare(end, square) ? null : square, start: unless(start) });
    const others = holes.filter(unless);
    const toggled = others.length < holes.length ? others : [...holes, square].sort(inOrder);
    this.settings.change({ holes: toggled, start: unless(start), end: unless(end) });
  }
}
