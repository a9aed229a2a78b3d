// The page holds no cells of its own: it sends commands, and shows the frames that come back.

import { buttonFor, wireActions } from "./actions.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { element, find, onSubmit, openDialog, setText, wireDialogs } from "./dom.js";
import { Editor } from "./editor.js";
import { copyPattern, wireFiles } from "./files.js";
import { wireGestures } from "./gestures.js";
import { Graph } from "./graph.js";
import { forgetFindings, identify } from "./identify.js";
import { openLibrary } from "./library.js";
import { showAbout, showStatus } from "./status.js";
import { toggleTheme } from "./theme.js";
/** @import { Action } from "./actions.js" */
/** @import { Tool } from "./editor.js" */
/** @import { Command, Frame } from "./protocol.js" */

const board = new Board(find("board", HTMLCanvasElement));
const graph = new Graph(find("graph", HTMLCanvasElement));
const connection = new Connection({ frame: showFrame, about: showAbout, closed: showClosed });
const editor = new Editor(board, connection);

/** @param {string} id */
const field = (id) => find(id, HTMLInputElement);

/** @param {Frame} frame */
function showFrame(frame) {
  const { status } = frame;
  const previous = board.frame?.status;
  if (status.edits !== previous?.edits) forgetFindings();
  if (status.loads !== previous?.loads) chooseTool(status.population === "0" ? "draw" : "move");
  board.show(frame);
  editor.refresh();
  graph.add(status);
  showStatus(frame);
  setPressed("follow", status.following);
  buttonFor("play")?.setAttribute("aria-label", status.playing ? "Pause" : "Play");
  buttonFor("undo")?.toggleAttribute("disabled", !status.canUndo);
  buttonFor("redo")?.toggleAttribute("disabled", !status.canRedo);
}

/** @param {string} reason */
function showClosed(reason) {
  setText("closed-reason", reason);
  element("closed").hidden = false;
  element("reconnect").focus();
}

/**
 * @param {string} action
 * @param {boolean} pressed
 */
function setPressed(action, pressed) {
  const button = buttonFor(action);
  if (button && button.ariaPressed !== String(pressed)) button.ariaPressed = String(pressed);
}

/** @param {Tool} tool */
function chooseTool(tool) {
  editor.choose(tool);
  for (const name of ["move", "draw", "erase"]) setPressed(name, name === tool);
}

function pressCell() {
  if (editor.tool === "move") chooseTool("draw");
  editor.press();
}

/** @param {Command} command */
const sends = (command) => () => connection.send(command);
/** @param {number} steps */
const zooms = (steps) => () => connection.send({ op: "zoom", steps, ...board.centre() });
/** @param {string} id */
const edits = (id) => () => (field(id).focus(), field(id).select());

/**
 * @param {string} key
 * @param {number} dx
 * @param {number} dy
 * @returns {Action}
 */
function arrow(key, dx, dy) {
  /** @type {Action["run"]} */
  const run = ({ shiftKey }) => (shiftKey ? editor.nudge(4 * dx, 4 * dy) : editor.nudge(dx, dy));
  return { label: key, keys: [key], run, repeats: true, unlisted: true };
}

wireActions(
  {
    play: { label: "Play or pause", keys: ["Space"], run: sends({ op: "toggle" }) },
    step: { label: "Step", keys: ["N", "."], run: sends({ op: "step" }), repeats: true },
    slower: { label: "Slower", keys: ["["], run: sends({ op: "slower" }), repeats: true },
    faster: { label: "Faster", keys: ["]"], run: sends({ op: "faster" }), repeats: true },
    stop: { label: "Stop", keys: ["Escape"], run: sends({ op: "pause" }) },
    reset: { label: "Back to the start", keys: ["R"], run: sends({ op: "reset" }) },
    zoomIn: { label: "Zoom in", keys: ["+", "="], run: zooms(1), repeats: true },
    zoomOut: { label: "Zoom out", keys: ["-", "_"], run: zooms(-1), repeats: true },
    fit: { label: "Fit the pattern", keys: ["F"], run: sends({ op: "fit" }) },
    follow: { label: "Follow the pattern", keys: ["Shift+F"], run: sends({ op: "follow" }) },
    move: { label: "Move", keys: ["M"], run: () => chooseTool("move") },
    draw: { label: "Draw", keys: ["D"], run: () => chooseTool("draw") },
    erase: { label: "Erase", keys: ["E"], run: () => chooseTool("erase") },
    press: { label: "Flip the cell at the cursor", keys: ["Enter"], run: pressCell },
    undo: { label: "Undo", keys: ["Ctrl+Z"], run: sends({ op: "undo" }), repeats: true },
    redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: sends({ op: "redo" }), repeats: true },
    clear: { label: "Clear", keys: ["Delete"], run: sends({ op: "clear" }) },
    goto: { label: "Go to a generation", keys: ["G"], run: edits("goto") },
    rule: { label: "Change the rule", keys: ["U"], run: edits("rule") },
    identify: { label: "Identify", keys: ["I"], run: () => identify(connection) },
    patterns: { label: "Built-in patterns", keys: ["P"], run: () => openLibrary(connection) },
    random: { label: "Random fill", keys: ["X"], run: () => openDialog("random") },
    open: { label: "Open a file or text", keys: ["O"], run: () => openDialog("open") },
    save: { label: "Save", keys: ["S"], run: () => openDialog("save") },
    copy: { label: "Copy as RLE", keys: ["Ctrl+C"], run: () => copyPattern(connection) },
    theme: { label: "Light or dark", keys: ["B"], run: toggleTheme },
    keys: { label: "Keys", keys: ["?"], run: () => openDialog("keys") },
    left: arrow("ArrowLeft", -1, 0),
    right: arrow("ArrowRight", 1, 0),
    up: arrow("ArrowUp", 0, -1),
    down: arrow("ArrowDown", 0, 1),
  },
  [
    { label: "Paste a pattern", keys: ["Ctrl+V"] },
    { label: "Pan, or move the cursor", keys: ["←", "↑", "↓", "→"] },
    { label: "Pan while drawing", keys: ["Shift+drag"] },
  ],
);
wireDialogs();
wireFiles(connection);
wireGestures(board, editor, connection);

element("reconnect").addEventListener("click", () => location.reload());
onSubmit("goto", () => connection.send({ op: "goto", text: field("goto").value }));
onSubmit("rule", () => connection.send({ op: "rule", text: field("rule").value }));
onSubmit("random", () =>
  connection.send({
    op: "fill",
    width: field("fill-width").valueAsNumber,
    height: field("fill-height").valueAsNumber,
    density: field("fill-density").valueAsNumber / 100,
    text: field("fill-seed").value,
  }),
);

const { fillSide, screenSide } = await connection.hello;
field("fill-width").max = field("fill-height").max = String(fillSide);
new ResizeObserver(() => {
  board.resize(screenSide);
  connection.post({ op: "resize", width: board.width, height: board.height });
}).observe(board.canvas);
