import { setText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { complain, notify } from "./toast.js";
/** @import { Board, Cell, Pixel } from "./board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Brush } from "./protocol.js" */

/** @typedef {"move" | "draw" | "erase"} Tool */

// A stroke that jumps further than this many cells has had the view moved under it, and is not joined up.
const longestLine = 4096;

/** Holds the tool and the cursor, and turns strokes into edits. */
export class Editor {
  /** @type {Tool} */
  tool = "move";

  #board;
  #connection;
  /** @type {Cell | undefined} */
  #cursor;
  /**
   * Where the mouse is, unless the keyboard has moved the cursor since.
   * @type {Pixel | undefined}
   */
  #mouse;
  /** @type {{brush: Brush, last: Cell} | undefined} */
  #stroke;

  /**
   * @param {Board} board
   * @param {Connection} connection
   */
  constructor(board, connection) {
    this.#board = board;
    this.#connection = connection;
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = this.#board.canvas.dataset.tool = tool;
    this.#point(this.#cursor);
  }

  /** @param {Pixel | undefined} mouse */
  hover(mouse) {
    this.#mouse = mouse;
    this.#point(mouse && this.#board.cellAt(mouse));
  }

  /** Keeps the cursor under the mouse when the view has moved. */
  refresh() {
    if (this.#mouse) this.hover(this.#mouse);
  }

  /**
   * Puts the cursor on a cell, or takes it away.
   * @param {Cell | undefined} cell
   */
  #point(cell) {
    this.#cursor = cell;
    setText("position", cell ? `x ${formatNumber(cell.x, 9)} · y ${formatNumber(cell.y, 9)}` : "");
    const marked = this.tool === "move" ? undefined : cell;
    if (marked?.x === this.#board.marked?.x && marked?.y === this.#board.marked?.y) return;
    this.#board.marked = marked;
    this.#board.paint();
  }

  /**
   * Starts a stroke. On a paused board, one that starts on a live cell erases, so that a click flips.
   * @param {Cell} cell
   */
  begin(cell) {
    if (!this.#canEdit()) return;
    const erases = this.tool === "erase" || (!this.#board.frame?.status.playing && this.#board.showsAlive(cell));
    this.#stroke = { brush: erases ? "erase" : "draw", last: cell };
    this.#paint(this.#stroke.brush, cell, [[0, 0]], false);
  }

  /** @param {Cell} cell */
  extend(cell) {
    if (!this.#stroke) return;
    const { brush, last } = this.#stroke;
    const [dx, dy] = [Number(cell.x - last.x), Number(cell.y - last.y)];
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    this.#stroke.last = cell;
    if (length === 0 || length > longestLine) return;
    /** @type {(_: unknown, i: number) => [number, number]} */
    const along = (_, i) => [Math.round((dx * (i + 1)) / length), Math.round((dy * (i + 1)) / length)];
    this.#paint(brush, last, Array.from({ length }, along), true);
  }

  end() {
    this.#stroke = undefined;
  }

  /**
   * Answers an arrow key: pans, or with a drawing tool moves the cursor, which the view follows.
   * @param {number} dx
   * @param {number} dy
   */
  nudge(dx, dy) {
    const board = this.#board;
    const from = this.#visibleCursor();
    if (this.tool === "move" || !from || board.frame?.view.shrink) {
      const distance = Math.min(board.width, board.height) >> 3;
      this.#connection.post({ op: "pan", x: dx * distance, y: dy * distance });
      return;
    }
    const to = { x: from.x + BigInt(dx), y: from.y + BigInt(dy) };
    const area = board.areaOf(to);
    this.#mouse = undefined;
    this.#point(to);
    if (!area) return;
    const beyond = (/** @type {number} */ at, /** @type {number} */ screen) => Math.abs(at - screen / 2) > screen * 0.4;
    const x = beyond(area.x, board.width) && dx * (area.x - board.width / 2) > 0 ? dx * area.width : 0;
    const y = beyond(area.y, board.height) && dy * (area.y - board.height / 2) > 0 ? dy * area.height : 0;
    if (x || y) this.#connection.post({ op: "pan", x, y });
  }

  /** Flips the cell under the cursor, or with the eraser clears it. */
  press() {
    const cell = this.#visibleCursor();
    if (!cell || !this.#canEdit()) return;
    this.#point(cell);
    this.#paint(this.tool === "erase" ? "erase" : "flip", cell, [[0, 0]], false);
  }

  /** Returns the cursor if it is on the screen, and otherwise the cell in the middle. */
  #visibleCursor() {
    const board = this.#board;
    const area = this.#cursor && board.areaOf(this.#cursor);
    const visible = area && area.x >= 0 && area.x < board.width && area.y >= 0 && area.y < board.height;
    return visible ? this.#cursor : board.cellAt(board.centre());
  }

  #canEdit() {
    const zoomedOut = Boolean(this.#board.frame?.view.shrink);
    if (zoomedOut) notify("Zoom in to 1:1 or closer to draw.");
    return !zoomedOut;
  }

  /**
   * @param {Brush} brush
   * @param {Cell} origin
   * @param {[number, number][]} cells Counted from origin.
   * @param {boolean} continues Whether undo takes this back together with the edit before it.
   */
  #paint(brush, { x, y }, cells, continues) {
    this.#connection.send({ op: "paint", brush, continues, origin: [`${x}`, `${y}`], cells }).catch(complain);
  }
}
