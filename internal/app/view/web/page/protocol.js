// What the page and the server say to each other. tab/protocol.go and socket.go are the other half.
// Numbers that can outgrow a float travel as decimal strings.

/** @typedef {[string, string]} Pair A cell, a shift or a size. */

/** @type {(cell: {x: bigint, y: bigint}) => Pair} */
export const pair = ({ x, y }) => [`${x}`, `${y}`];

/**
 * A step or a piece of a stroke continues if it comes from the same press as the one before.
 * "carry" takes a float's middle to a cell, and "shift" moves it by so many.
 * @typedef {{op: "drawn" | "toggle" | "pause" | "faster" | "slower" | "usualSpeed" | "reset"}
 *   | {op: "fit" | "follow" | "home" | "undo" | "redo" | "clear"}
 *   | {op: "selectAll" | "deselect" | "delete" | "lift" | "phase" | "place" | "replace" | "discard"}
 *   | {op: "step", continues: boolean}
 *   | {op: "goto" | "gotoCell" | "rule" | "builtin" | "floatBuiltin", text: string}
 *   | {op: "orient", text: "rotate-90" | "rotate-270" | "flip-x" | "flip-y"}
 *   | {op: "resize", width: number, height: number, margins: Margins}
 *   | {op: "pan", x: number, y: number}
 *   | {op: "zoom" | "pinch", steps: number, x: number, y: number}
 *   | {op: "fill", width: number, height: number, density: number, text: string}
 *   | {op: "fillSelection", density: number, text: string}
 *   | {op: "paint", brush: Brush, state?: number, continues: boolean, origin: Pair, cells: [number, number][]}
 *   | {op: "select", origin: Pair, corner: Pair}
 *   | {op: "selectObject" | "carry" | "shift", origin: Pair}
 * } Command
 */

/** @typedef {{top: number, right: number, bottom: number, left: number}} Margins The pixels that toolbars cover. */

/** @typedef {"draw" | "erase" | "flip"} Brush */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {string} tab
 * @property {number} uploadBytes
 * @property {number} fillSide
 * @property {number} screenSide
 * @property {boolean} resumed Whether this is the tab that was asked for, rather than a new one.
 * @property {number} lastDone The ID of the last command that the tab carried out.
 * @property {number} keepMinutes How long the tab outlasts its socket.
 * @property {number} beatSeconds How often a beat comes.
 */

/**
 * The pattern as the last edit left it.
 * @typedef {object} Backup
 * @property {"backup"} type
 * @property {number} edits As in Status.
 * @property {boolean} empty
 * @property {string} fileName
 * @property {string} text RLE or macrocell; empty if the pattern is too large.
 */

/**
 * @typedef {{type: "about", name: string, comments: string}} About
 * @typedef {{type: "reply", id: number, error?: string, note?: string}} Reply
 * @typedef {Hello | About | Backup | Reply | {type: "beat"}} Message
 */

/**
 * @typedef {object} Status
 * @property {string} generation
 * @property {string} population
 * @property {Pair} size
 * @property {string} rule
 * @property {string} engine
 * @property {string} speed
 * @property {boolean} playing
 * @property {boolean} following
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} loads Changes whenever the pattern is replaced.
 * @property {number} edits Changes whenever the pattern is edited or replaced.
 * @property {number} [identified] How many generations Identify has looked at.
 * @property {string} [target] The generation being worked out.
 * @property {string} [reached] How far that work has come.
 * @property {string} [error] Why it last stopped.
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * The screen is tiled with squares, each of them a cell or, zoomed out, 2^shrink cells a side.
 * @typedef {object} View
 * @property {Pair} origin The first cell of the top-left square.
 * @property {[number, number]} offset Where that square begins, in pixels; never positive.
 * @property {number} shrink
 * @property {number} squareSize In pixels.
 * @property {string} scale
 * @property {Area} patch The squares that the frame holds; the others are empty.
 * @property {Area} [grid] The pixels inside a bounded grid.
 * @property {boolean} [outOfSight] Whether there are live cells, and their box is off the screen.
 * @property {Palette} [palette] If the rule has colours of its own.
 * @property {{box: Area, size: Pair}} [selection] Its pixels, and its size in cells.
 * @property {{box: Area, patch: Area}} [float] Its pixels, and the squares of its shades.
 */

/** @typedef {{colours: string[], names: string[]}} Palette It starts with a colour for each state, and has as many names. */

/**
 * Shades go row by row: a byte a square when zoomed out, and otherwise a bit, lowest first.
 * With a palette, the board's are a byte a square at any zoom, which is an index of its colours.
 * @typedef {{status: Status, view: View, shades: Uint8Array, floatShades: Uint8Array}} Frame
 */

/**
 * @typedef {{name: string, summary: string, width: number, height: number, shades: string}} BuiltIn
 * @typedef {{verdict: string, details: string[], objects: {name: string, count: string}[] | null}} Findings
 */

/**
 * A frame is the length of a JSON header in four bytes, the header, the shades, and those of the float.
 * @param {ArrayBuffer} buffer
 * @returns {Frame}
 */
export function decodeFrame(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  /** @type {{status: Status, view: View}} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const { patch, shrink, palette } = header.view;
  const shades = new Uint8Array(buffer, 4 + length, (patch.width * patch.height) / (shrink > 0 || palette ? 1 : 8));
  return { ...header, shades, floatShades: new Uint8Array(buffer, 4 + length + shades.length) };
}
