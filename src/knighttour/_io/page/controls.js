"use strict";
// Wires the buttons and the keys to the page.

function connectControls(page) {
  const { settings } = page;
  const zoom = (factor) => () => page.views.forEach((view) => view.zoom(factor));
  const change = (changes) => () => settings.change(changes);
  // These wait for what is typed, and for its tour.
  const onPlayers = {
    "start": () => page.start(),
    "restart": () => page.step(-Infinity),
    "back": () => page.step(-1),
    "next-move": () => page.step(1),
    "redo": () => page.step(1),
    "check": () => page.game?.ask("check"),
    "hint": () => page.game?.ask("hint"),
    "finish": () => page.game?.ask("finish"),
    "way": () => page.game?.turn(),
    "erase": () => page.game?.erase(),
    "download": () => page.download(),
    "find": () => page.players.forEach(({ knight, view }) => knight && view.centreOn(knight, Math.max(view.cell, 64))),
  };
  // These wait for what is typed, and then ask something new.
  const onSettings = {
    "next-tour": () => page.nextTour(),
    "new-puzzle": () => page.form.newPuzzle(),
    "clear": change({ start: null, end: null, holes: [] }),
    "clear-clues": change({ clues: [], secret: false }),
    "back-to-clues": () => settings.change(settings.values.cluesFor),
    "use-clues": () => settings.change({ cluesFor: only(settings.values, RULES) }),
    "longest": change({ mode: "tour", aim: "longest", symmetry: null }),
  };
  const clicks = {
    "stop": () => page.stop(),
    "info": () => byId("about").showModal(),
    "exit": () => page.exit(),
    "choose-mask": () => byId("mask").click(),
    "zoom-in": zoom(1.6),
    "zoom-out": zoom(1 / 1.6),
    "zoom-fit": () => page.views.forEach((view) => view.fit()),
  };
  for (const id in onPlayers) clicks[id] = () => page.act(onPlayers[id], { needsPlayers: true });
  for (const id in onSettings) clicks[id] = () => page.act(onSettings[id]);
  for (const [id, action] of Object.entries(clicks)) {
    // A button that is clicked takes no focus, and gives the keys back to the player. What was
    // typed is then taken with the click, and not before it.
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    byId(id).addEventListener("click", ({ detail }) => {
      if (detail && id === "info") document.activeElement.blur(); // a dialog hands the focus back
      action();
      if (detail && id !== "info") document.activeElement.blur();
    });
  }
  const keys = {
    " ": () => (page.playing ? page.stop() : clicks.start()),
    "ArrowLeft": clicks.back, ",": clicks.back, "Backspace": clicks.back,
    "ArrowRight": clicks["next-move"], ".": clicks["next-move"],
    "Home": clicks.restart, "End": () => page.act(() => page.step(Infinity), { needsPlayers: true }),
    "n": clicks["next-tour"], "h": clicks.hint, "d": clicks.way, "Delete": clicks.erase, "i": clicks.info, "?": clicks.info,
    "+": clicks["zoom-in"], "=": clicks["zoom-in"], "-": clicks["zoom-out"], "0": clicks["zoom-fit"],
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || page.hasStopped || isMeantForControl(event)) return;
    event.preventDefault();
    action();
  });
  addEventListener("click", ({ target, detail }) => detail && target.matches("[type=radio], [type=checkbox]") && target.blur());
  const input = (id, action) => byId(id).addEventListener("input", ({ target }) => action(target));
  input("scrubber", ({ valueAsNumber }) => page.seek(valueAsNumber));
  input("speed", ({ valueAsNumber }) => settings.change({ speed: valueAsNumber }));
  input("entering", (field) => field.value && field.validity.valid && page.game?.choose(field.valueAsNumber));
  byId("entering").addEventListener("blur", page.render);
  for (const name of SHOWN) input(`show-${name}`, ({ checked }) => settings.change({ [name]: checked }));
  input("follow", ({ checked }) => settings.change({ follow: checked }));
  addEventListener("resize", page.render);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    readTheme();
    page.render();
  });
}

/** Whether a key belongs to the browser, or to the control that has the focus. */
function isMeantForControl({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || byId("about").open) return true;
  if (target.matches("[type=text], [type=number], select")) return true;
  if (key === " ") return target.matches("button, input:not([type=range])");
  return key.length > 1 && target.matches("[type=range], [type=radio]");
}
