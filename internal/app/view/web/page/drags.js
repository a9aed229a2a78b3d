// What dragging over the cells can do. Each function starts a drag at a cell.

import { pair } from "./protocol.js";
/** @import { Cell } from "./board.js" */
/** @import { Brush, Command } from "./protocol.js" */

/**
 * @typedef {object} Drag
 * @property {(cell: Cell) => void} move
 * @property {(completed: boolean) => void} [end] Not completed if the browser or a second finger took over.
 */
/** @typedef {(command: Command) => void} Send */

// A stroke that jumps further than this many cells has had the view moved under it, and is not joined up.
const longestLine = 4096;

/**
 * @param {Send} send
 * @param {Cell} start
 * @param {Brush} brush
 * @returns {Drag}
 */
export function stroke(send, start, brush) {
  send({ op: "paint", brush, continues: false, origin: pair(start), cells: [[0, 0]] });
  return stepwise(start, (from, to) => {
    const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    if (length > longestLine) return;
    /** @type {(_: unknown, i: number) => [number, number]} */
    const along = (_, i) => [Math.round((dx * (i + 1)) / length), Math.round((dy * (i + 1)) / length)];
    send({ op: "paint", brush, continues: true, origin: pair(from), cells: Array.from({ length }, along) });
  });
}

/**
 * @param {Send} send
 * @param {Cell} start
 */
export function selectRectangle(send, start) {
  const select = (/** @type {Cell} */ to) => send({ op: "select", origin: pair(start), corner: pair(to) });
  select(start);
  return stepwise(start, (_, to) => select(to));
}

/**
 * @param {Send} send
 * @param {Cell} start
 */
export function shiftFloat(send, start) {
  return stepwise(start, (from, to) => send({ op: "shift", origin: pair({ x: to.x - from.x, y: to.y - from.y }) }));
}

/**
 * @param {Send} send
 * @param {Cell} start
 * @returns {Drag}
 */
export function moveSelection(send, start) {
  send({ op: "lift" });
  return { ...shiftFloat(send, start), end: (completed) => send({ op: completed ? "place" : "discard" }) };
}

/**
 * Returns a drag that takes a step whenever it reaches another cell.
 * @param {Cell} last
 * @param {(from: Cell, to: Cell) => void} step
 * @returns {Drag}
 */
function stepwise(last, step) {
  return {
    move(cell) {
      if (cell.x !== last.x || cell.y !== last.y) step(last, cell);
      last = cell;
    },
  };
}
