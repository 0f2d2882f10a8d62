"use strict";
// A canvas with a camera: pan, zoom, and picking a square by pointer or keyboard.

const LARGEST_CELL = 140;
const LABEL_ROOM = 24;
const DRAG_PIXELS = 5;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const labelWidth = (text, size = 15) => Math.max(LABEL_ROOM, text.length * size * 0.62 + 6);

class BoardView {
  /** `events` has paint(view), aimed(camera), moved(), picked(square) and pointed(square). */
  constructor(canvas, events) {
    Object.assign(this, { canvas, events, pen: canvas.getContext("2d"), rows: 8, cols: 8 });
    Object.assign(this, { cell: 1, x: 0, y: 0, width: 0, height: 0, fitted: true, camera: null, cursor: [0, 0] });
    this.pointers = new Map();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.onPress(event));
    canvas.addEventListener("pointermove", (event) => this.onDrag(event));
    canvas.addEventListener("pointerup", (event) => this.onRelease(event));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("keydown", (event) => this.onKey(event));
    for (const name of ["focus", "blur"]) {
      canvas.addEventListener(name, () => {
        // The cursor is for those who tab here; after a click, arrows still step the tour.
        this.hasCursor = canvas.matches(":focus-visible");
        const { top, bottom, left, right } = this.visible();
        if (!this.shows(this.cursor)) this.cursor = [Math.floor((top + bottom) / 2), Math.floor((left + right) / 2)];
        this.redraw();
      });
    }
  }

  /** A camera is a square's pixels, and the row and column in the middle; or null to fit the board. */
  follow([rows, cols], camera) {
    const isResized = rows !== this.rows || cols !== this.cols;
    if (!isResized && same(camera, this.camera)) return;
    Object.assign(this, { rows, cols, camera, cursor: isResized ? [0, 0] : this.cursor });
    this.look();
  }

  resize() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    this.look();
    this.paint(); // at once, as resizing has wiped the canvas
  }

  get smallestCell() {
    const room = (pixels) => Math.max(1, pixels - 2 * LABEL_ROOM);
    return Math.min(room(this.width) / this.cols, room(this.height) / this.rows, LARGEST_CELL);
  }

  fit() {
    this.events.aimed(null);
  }

  /** Through the camera, keeping the board in view and centring it where it fits. */
  look() {
    const within = (offset, length, room, lead = LABEL_ROOM) =>
      length <= room - 2 * LABEL_ROOM + 0.01 ? (room - length) / 2 : clamp(offset, room - LABEL_ROOM - length, lead);
    const [cell, row, col] = this.camera ?? [0, 0, 0];
    this.cell = clamp(cell, this.smallestCell, LARGEST_CELL);
    this.fitted = cell <= this.smallestCell;
    this.x = within(this.width / 2 - col * this.cell, this.cols * this.cell, this.width, labelWidth(String(this.rows)));
    this.y = within(this.height / 2 - row * this.cell, this.rows * this.cell, this.height);
    this.events.moved();
    this.redraw();
  }

  /** Ask for the camera that has the board's corner at (x, y). */
  place(cell, x, y) {
    if (!this.width) return; // it is hidden, or not laid out yet
    const middle = [this.height / 2 - y, this.width / 2 - x].map((pixels) => Number((pixels / cell).toFixed(3)));
    this.events.aimed(cell > this.smallestCell ? [Number(cell.toPrecision(6)), ...middle] : null);
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const cell = clamp(this.cell * factor, this.smallestCell, LARGEST_CELL);
    const ratio = cell / this.cell;
    this.place(cell, x - (x - this.x) * ratio, y - (y - this.y) * ratio);
  }

  centreOn([row, col], cell = this.cell) {
    this.place(cell, this.width / 2 - (col + 0.5) * cell, this.height / 2 - (row + 0.5) * cell);
  }

  centre([row, col]) {
    return [this.x + (col + 0.5) * this.cell, this.y + (row + 0.5) * this.cell];
  }

  shows(square) {
    const [x, y] = this.centre(square);
    return this.fitted || (x >= LABEL_ROOM && y >= 0 && x <= this.width && y <= this.height - LABEL_ROOM);
  }

  bringIntoView(square) {
    if (!this.shows(square)) this.centreOn(square);
  }

  /** The rows and columns in view, and `extra` more all round. */
  visible(extra = 0) {
    const line = (pixel, more, count) => clamp(Math.floor(pixel / this.cell) + more, 0, count);
    return {
      top: line(-this.y, -extra, this.rows),
      bottom: line(this.height - this.y, extra + 1, this.rows),
      left: line(-this.x, -extra, this.cols),
      right: line(this.width - this.x, extra + 1, this.cols),
    };
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.paint();
    });
  }

  paint() {
    if (!this.width) return;
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, this.width, this.height);
    this.events.paint(this);
  }

  onWheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
  }

  onPress(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.travel = this.pointers.size > 1 ? Infinity : 0;
  }

  onDrag({ pointerId, offsetX, offsetY }) {
    if (!this.pointers.has(pointerId)) return;
    const [x, y] = this.pointers.get(pointerId);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    this.pointers.set(pointerId, [offsetX, offsetY]);
    this.travel += Math.hypot(offsetX - x, offsetY - y);
    if (other) {
      const before = Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(Math.hypot(offsetX - other[0], offsetY - other[1]) / before, ...other);
    } else if (this.travel > DRAG_PIXELS) {
      this.place(this.cell, this.x + offsetX - x, this.y + offsetY - y);
    }
  }

  onRelease({ pointerId, offsetX, offsetY, button }) {
    if (!this.pointers.delete(pointerId) || this.travel > DRAG_PIXELS || button) return;
    const row = Math.floor((offsetY - this.y) / this.cell);
    const col = Math.floor((offsetX - this.x) / this.cell);
    if (row < 0 || col < 0 || row >= this.rows || col >= this.cols) return;
    this.cursor = [row, col];
    this.events.picked(this.cursor);
  }

  onKey(event) {
    if (!this.hasCursor) return;
    if (event.key === "Enter") {
      this.events.picked(this.cursor);
    } else if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      this.cursor = [clamp(this.cursor[0] + down, 0, this.rows - 1), clamp(this.cursor[1] + right, 0, this.cols - 1)];
      this.bringIntoView(this.cursor);
      this.events.pointed(this.cursor);
      this.redraw();
    } else {
      return;
    }
    event.preventDefault();
  }
}
