"use strict";
// Wires the buttons and the keys to the page.

function connectControls(page) {
  const zoom = (factor) => () => page.views.forEach((view) => view.zoom(factor));
  const advise = (wish) => () => page.players[0]?.ask?.(wish).catch(page.fail);
  const clicks = {
    "start": () => page.start(),
    "stop": () => page.stop(),
    "restart": () => page.seek(1),
    "back": () => page.step(-1),
    "next-move": () => page.step(1),
    "next-tour": () => page.nextTour().catch(page.fail),
    "check": advise("check"),
    "hint": advise("hint"),
    "finish": advise("finish"),
    "info": () => byId("about").showModal(),
    "exit": () => page.exit().catch(page.fail),
    "download": () => page.download().catch(page.fail),
    "zoom-in": zoom(1.6),
    "zoom-out": zoom(1 / 1.6),
    "zoom-fit": () => page.views.forEach((view) => view.fit()),
    "find": () => page.players.forEach(({ knight, view }) => knight && view.centreOn(knight, Math.max(view.cell, 64))),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  const keys = {
    " ": () => (page.playing ? page.stop() : page.start()),
    "ArrowLeft": clicks.back, ",": clicks.back, "Backspace": clicks.back,
    "ArrowRight": clicks["next-move"], ".": clicks["next-move"],
    "Home": clicks.restart, "End": () => page.seek(Infinity),
    "n": clicks["next-tour"], "h": clicks.hint, "i": clicks.info, "?": clicks.info,
    "+": clicks["zoom-in"], "=": clicks["zoom-in"], "-": clicks["zoom-out"], "0": clicks["zoom-fit"],
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || page.exited || isMeantForControl(event)) return;
    event.preventDefault();
    action();
  });
  // A control that was clicked, not tabbed to, gives the keys back to the player.
  addEventListener("click", ({ target, detail }) => detail && target.matches("button, [type=radio], [type=checkbox]") && target.blur());
  byId("scrubber").addEventListener("input", ({ target }) => page.seek(Number(target.value)));
  for (const id of ["speed", "show-numbers", "show-line", "show-ahead", "follow"]) byId(id).addEventListener("input", page.changed);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    readTheme();
    page.changed();
  });
}

/** Whether a key belongs to the browser, or to the control that has the focus. */
function isMeantForControl({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || byId("about").open) return true;
  if (target.matches("[type=text], select")) return true;
  if (key === " ") return target.matches("button, input:not([type=range])");
  return key.length > 1 && target.matches("[type=range], [type=radio]");
}
