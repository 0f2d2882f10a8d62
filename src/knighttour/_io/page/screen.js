"use strict";
// Shows the page as it is: the boards, the words below them, and the player's controls.

const SHOWN = ["numbers", "line", "ahead"];

function renderScreen(page) {
  const { players, playing, game, message, settings: { values } } = page;
  const isRace = players.length > 1;
  const winners = isRace ? winnersOf(players) : players.filter((player) => player.isWon);
  const work = page.hasStopped ? null : page.work;
  document.body.dataset.mode = values.mode ?? "tour";
  document.body.classList.toggle("won", Boolean(game?.isWon));
  byId("working").hidden = !work;
  byId("status").setAttribute("aria-live", playing ? "off" : "polite");
  const status = work ?? (isRace ? raceStatus(players) : players[0]?.status()) ?? page.idle;
  say("status", page.hasStopped ? "The viewer has stopped. You can close this tab." : status);
  byId("message").hidden = !message || Boolean(work);
  say("reason", message?.words ?? "");
  byId("longest").hidden = !message?.offersLongest;
  page.figures.forEach((figure, index) => {
    figure.querySelector("figcaption").textContent = players[index]?.caption() ?? "\u00a0";
    figure.classList.toggle("winner", winners.includes(players[index]));
  });
  const tour = players[0]?.tour;
  Object.assign(byId("scrubber"), { hidden: !tour, max: tour?.length ?? 1, value: players[0]?.position ?? 1 });
  byId("speed").value = values.speed;
  byId("speed-text").textContent = `${page.speed.toLocaleString("en")}/s`;
  for (const name of SHOWN) byId(`show-${name}`).checked = values[name];
  byId("follow").checked = values.follow;
  renderEntry(game);
  byId("download").disabled = !(page.solution || page.loading || page.form?.typed.length);
  for (const control of page.hasStopped ? document.querySelectorAll("button, input, select") : []) control.disabled = true;
  if (values.mode === "race") paintDepths(byId("depths"), players);
  for (const view of page.views) view.redraw();
}

/** Only what is new, or a screen reader would say it again. */
function say(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

function renderEntry(game) {
  const field = byId("entering");
  if (document.activeElement !== field) field.value = game?.next ?? "";
  field.max = game?.request.squares ?? 1;
  field.disabled = byId("way").disabled = !game?.next;
  byId("way").textContent = game?.way < 0 ? "Counting down" : "Counting up";
  byId("erase").disabled = !game?.canErase;
  byId("redo").disabled = !game?.canRedo;
}

function paintView(page, view, player) {
  const { values, request } = page.settings;
  const { holes = [], clues = [], start: wanted, end } = request ?? {};
  paintBoard(view);
  if (view.cell >= LINES_FROM && !page.game?.game.steps.size) paintBlocked(view, page.hatching?.squares ?? []);
  if (!player?.tour) paintHoles(view, holes);
  player?.paint(view, values);
  paintClues(view, clues, player?.legal ?? []);
  const { start = wanted, current, previous, label } = player?.marks() ?? {};
  if (end) paintEnd(view, end);
  if (current) paintKnight(view, current, previous, label);
  if (start) paintStart(view, start);
  paintLabels(view);
  if (view.hasCursor) paintFrame(view, view.cursor, theme.ink, { inset: 0, dashed: true });
}
