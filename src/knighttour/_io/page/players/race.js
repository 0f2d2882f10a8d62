"use strict";
// Two searches side by side: who wins, and where each spends its nodes.

/** Those who found a tour first; none while that is open. */
function winnersOf(players) {
  const least = Math.min(...players.filter((player) => player.solution).map((player) => player.position));
  const isOpen = players.some((player) => !player.finished && player.position < least);
  return isOpen ? [] : players.filter((player) => player.solution && player.position === least);
}

function raceStatus(players) {
  const [winner, also] = winnersOf(players);
  if (!winner) return players.map((player) => player.status(true)).join(" ");
  if (also) return `A tie, with ${counted(winner.nodes, "node")} each.`;
  const other = players.find((player) => player !== winner);
  const effort = `${other.solution ? "took" : "has tried"} ${counted(other.nodes, "node")}`;
  return `${methodName(winner.method)} wins with ${counted(winner.nodes, "node")}. ${methodName(other.method)} ${effort}.`;
}

const DEPTHS_MARGIN = { left: 44, right: 12, top: 20, bottom: 18 };

const busiest = ({ byDepth }) => byDepth.reduce((best, nodes, depth) => (nodes > byDepth[best] ? depth : best), 0);

/** Bars for the first search and a line for the second, on a scale of powers of ten. */
function paintDepths(canvas, players) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  if (players.length < 2) return;
  const [pen, { left, right, top, bottom }] = [canvas.getContext("2d"), DEPTHS_MARGIN];
  const peaks = players.map((player) => [busiest(player) + 1, player.byDepth[busiest(player)]]);
  const steps = players[0].squares;
  const decades = Math.ceil(Math.log10(Math.max(10, ...peaks.map(([, nodes]) => nodes))));
  const x = (depth) => left + (depth / steps) * (width - left - right);
  const floor = height - bottom;
  const y = (nodes) => (nodes ? floor - ((Math.log10(nodes) + 0.4) / (decades + 0.4)) * (floor - top) : floor);
  const write = (text, at, colour = theme.faint) => paintText({ pen }, text, at, 12, colour);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = theme.faint;
  pen.fillRect(left, floor, width - left - right, 1);
  players[0].byDepth.forEach((nodes, depth) => pen.fillRect(x(depth + 0.1), y(nodes), x(0.8) - left, floor - y(nodes)));
  Object.assign(pen, { strokeStyle: theme.start, lineWidth: 2.5 });
  pen.beginPath();
  players[1].byDepth.forEach((nodes, depth) => nodes && [depth, depth + 1].forEach((edge) => pen.lineTo(x(edge), y(nodes))));
  pen.stroke();
  for (let power = decades; power >= 0; power -= Math.ceil(decades / 3)) {
    write((10 ** power).toLocaleString("en", { notation: "compact" }), [left / 2, y(10 ** power)]);
  }
  for (const step of [1, steps]) write(step, [x(step - 0.5), floor + 11]);
  write("nodes by depth", [x(steps / 2), floor + 11]);
  write(`▮ ${methodName(players[0].method)}`, [width / 2 - 55, 8]);
  write(`━ ${methodName(players[1].method)}`, [width / 2 + 45, 8], theme.start);
  const words = peaks.map(([step, nodes], index) => `${methodName(players[index].method)} has most at step ${step}: ${counted(nodes, "node")}`);
  canvas.setAttribute("aria-label", `Nodes by depth. ${words.join(". ")}.`);
}
