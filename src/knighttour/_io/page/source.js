"use strict";
// Where tours come from: the server, or the text that an offline page carries.

const byId = (id) => document.getElementById(id);
const SETUP = JSON.parse(byId("setup").textContent);

class Refusal extends Error {
  constructor({ error, kind }) {
    super(error);
    this.kind = kind;
  }
}

const refusal = (error) => new Refusal({ error, kind: "input" });

const SESSION = new AbortController(); // ends as the viewer stops

/**
 * Ask the server. Answers with an object or an ArrayBuffer, or throws a Refusal.
 * Once `signal` aborts, the answer is dropped and the server stops working on it.
 */
async function call(name, request = {}, signal = null) {
  const page = Math.random().toString(36).slice(2);
  const post = (name, body, options) => fetch(`api/${name}`, { method: "POST", headers: { "X-Token": SETUP.token }, body, ...options });
  const leave = () => SESSION.signal.aborted || post("leave", JSON.stringify({ page }), { keepalive: true }).catch(() => {});
  const body = JSON.stringify({ ...request, page });
  if (body.length > SETUP.requestBytes) throw refusal(`a request has a limit of ${counted(SETUP.requestBytes, "byte")}`);
  let answer;
  signal?.addEventListener("abort", leave);
  try {
    const response = await post(name, body, { signal: signal ?? SESSION.signal });
    answer = await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.arrayBuffer());
  } catch {
    answer = { error: "the viewer has stopped", kind: "gone" };
  }
  signal?.removeEventListener("abort", leave);
  if (signal?.aborted) answer = { error: "the page has moved on", kind: "superseded" };
  if (answer.error) throw new Refusal(answer);
  return answer;
}

class ServedTour {
  static async solve(request, signal) {
    const tour = Object.assign(new ServedTour(), { request, size: request.size }, await call("solve", request, signal));
    if (request.wrap) tour.path = await tour.squares(0, tour.length); // a stub's other end is out of view
    return tour;
  }

  /** The server keeps few tours, but the same request gives the same one again. */
  async ask(name, details) {
    try {
      return await call(name, { id: this.id, ...details });
    } catch (error) {
      if (error.kind !== "forgotten") throw error;
      this.id = (await call("solve", this.request)).id;
      return call(name, { id: this.id, ...details });
    }
  }

  file(format) {
    return this.ask("download", { format });
  }

  async steps(area) {
    return new Float64Array(await this.ask("window", area));
  }

  async squares(first, count) {
    return new Int32Array(await this.ask("path", { first, count }));
  }
}

const SKIPPED = -1; // in place of a step

class CarriedTour {
  constructor(text) {
    const [, , rows, cols, row, col, digits] = text.split(/[:;]/);
    this.size = [Number(rows), Number(cols)];
    piece.become({ ...SETUP.piece, size: this.size });
    const width = (piece.moves.length - 1).toString(8).length;
    this.length = digits.length / width + 1;
    this.stats = SETUP.stats;
    this.path = new Int32Array(2 * this.length);
    this.stepAt = new Map();
    let square = (this.start = [Number(row), Number(col)]);
    for (let index = 0; ; index++) {
      this.path.set(square, 2 * index);
      this.stepAt.set(square[0] * this.size[1] + square[1], index + 1);
      if (index === this.length - 1) break;
      square = piece.target(square, piece.moves[parseInt(digits.slice(index * width, (index + 1) * width), 8)]);
    }
    this.end = square;
    this.skipped = 0;
    let place = 0;
    for (const [index, length] of (text.match(/runs:([\d ]+)/)?.[1].split(" ") ?? []).entries()) {
      const stop = place + Number(length);
      for (; index % 2 === 0 && place < stop; place++) {
        if (this.stepAt.has(place)) continue;
        this.stepAt.set(place, SKIPPED);
        this.skipped++;
      }
      place = stop;
    }
    this.closed = piece.isMove(square, this.start) && (!this.skipped || this.length > 2);
  }

  async steps({ top, bottom, left, right, skip }) {
    const steps = [];
    for (let row = top; row < bottom; row += skip) {
      for (let col = left; col < right; col += skip) steps.push(this.stepAt.get(row * this.size[1] + col) ?? 0);
    }
    return steps;
  }

  async squares(first, count) {
    return this.path.subarray(2 * first, 2 * (first + count));
  }
}

/** Runs one task at a time; of those asked for meanwhile, only the last. */
function oneAtATime(task, onError) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(onError);
    }
    running = false;
  };
}
