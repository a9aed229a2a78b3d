// What the page and the server say to each other. protocol.go is the other half.
// Numbers that can outgrow a float travel as decimal strings.

/**
 * @typedef {{op: "drawn" | "toggle" | "pause" | "step" | "faster" | "slower" | "reset"}
 *   | {op: "fit" | "follow" | "undo" | "redo" | "clear"}
 *   | {op: "goto" | "rule" | "builtin", text: string}
 *   | {op: "resize", width: number, height: number}
 *   | {op: "pan", x: number, y: number}
 *   | {op: "zoom", steps: number, x: number, y: number}
 *   | {op: "fill", width: number, height: number, density: number, text: string}
 *   | {op: "paint", brush: Brush, continues: boolean, origin: [string, string], cells: [number, number][]}
 * } Command
 */

/** @typedef {"draw" | "erase" | "flip"} Brush */

/**
 * @typedef {{type: "hello", tab: string, uploadBytes: number, fillSide: number, screenSide: number}} Hello
 * @typedef {{type: "about", name: string, comments: string}} About
 * @typedef {{type: "reply", id: number, error?: string}} Reply
 */

/**
 * @typedef {object} Status
 * @property {string} generation
 * @property {string} population
 * @property {[string, string]} size
 * @property {string} rule
 * @property {string} engine
 * @property {string} speed
 * @property {boolean} playing
 * @property {boolean} following
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} loads Changes whenever the pattern is replaced.
 * @property {number} edits Changes whenever the pattern is edited or replaced.
 * @property {string} [target] The generation being worked out.
 * @property {string} [reached] How far that work has come.
 * @property {string} [error] Why it last stopped.
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * The screen is tiled with squares, each of them a cell or, zoomed out, 2^shrink cells a side.
 * @typedef {object} View
 * @property {[string, string]} origin The first cell of the top-left square.
 * @property {[number, number]} offset Where that square begins, in pixels; never positive.
 * @property {number} shrink
 * @property {number} squareSize In pixels.
 * @property {string} scale
 * @property {Area} patch The squares that the frame holds; the others are empty.
 * @property {Area} [grid] The pixels inside a bounded grid.
 */

/**
 * Shades go row by row: a byte a square when zoomed out, and otherwise a bit, lowest first.
 * @typedef {{status: Status, view: View, shades: Uint8Array}} Frame
 */

/**
 * @typedef {{name: string, summary: string, width: number, height: number, shades: string}} BuiltIn
 * @typedef {{verdict: string, details: string[], objects: {name: string, count: string}[] | null}} Findings
 */

/**
 * A frame is the length of a JSON header in four bytes, the header, and the shades.
 * @param {ArrayBuffer} buffer
 * @returns {Frame}
 */
export function decodeFrame(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  /** @type {{status: Status, view: View}} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  return { ...header, shades: new Uint8Array(buffer, 4 + length) };
}
