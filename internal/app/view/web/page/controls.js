// Every key and button: what it does, and how it looks for a frame.

import { buttonsFor, wireActions } from "./actions.js";
import { element, find, focusBoard, openDialog, setText } from "./dom.js";
import { editField, showRandomDialog } from "./forms.js";
import { identify, stopIdentifying } from "./identify.js";
import { pasteByButton, showOpenDialog } from "./incoming.js";
import { openLibrary } from "./library.js";
import { formatSize } from "./numbers.js";
import { toggleTheme } from "./theme.js";
import { notify } from "./toast.js";
/** @import { Action } from "./actions.js" */
/** @import { Board } from "./board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Editor, Tool } from "./editor.js" */
/** @import { Outgoing } from "./outgoing.js" */
/** @import { Command, Frame } from "./protocol.js" */
/** @import { Recovery } from "./recovery.js" */

/** @param {{board: Board, connection: Connection, editor: Editor, outgoing: Outgoing, recovery: Recovery}} page */
export function wireControls({ board, connection, editor, outgoing, recovery }) {
  /** @param {Command} command */
  const sends = (command) => () => connection.send(command);
  /** @param {number} steps */
  const zooms = (steps) => () => connection.send({ op: "zoom", steps, ...board.centre() });
  /** @param {Tool} tool */
  const chooses = (tool) => () => {
    editor.choose(tool);
    if (board.frame) showControls(board.frame, editor);
  };
  /** @type {(key: string, dx: number, dy: number) => Action} */
  const arrow = (key, dx, dy) => ({ label: key, keys: [key], run: ({ shiftKey }) => editor.nudge(dx, dy, shiftKey), repeats: true, unlisted: true });

  /** @type {Action["run"]} */
  const step = (event) => connection.send({ op: "step", continues: event instanceof KeyboardEvent && event.repeat });

  /** @type {Action["run"]} */
  const press = (_, echoes) => {
    if (!echoes) editor.press();
    else if (editor.floating) notify("The arrows move the pattern, and Enter places it.");
  };

  // Each press backs out of one thing, the most recent sort first.
  async function escape() {
    const status = board.frame?.status;
    if (stopIdentifying()) return;
    const idle = !status?.playing && !status?.target;
    await connection.send({ op: editor.floating ? "discard" : idle && editor.selected ? "deselect" : "pause" });
  }

  async function cut() {
    connection.need(); // Otherwise the backup would be copied.
    if (!editor.selected) throw new Error("nothing is selected");
    await outgoing.copy(true);
    await connection.send({ op: "delete" });
  }

  const remove = () => connection.send({ op: editor.floating ? "discard" : editor.selected ? "delete" : "clear" });
  const identifies = () => identify(connection, editor.selected);

  wireActions(
    {
      play: { label: "Play or pause", keys: ["Space"], run: sends({ op: "toggle" }) },
      step: { label: "Step", keys: ["N", "."], run: step, repeats: true },
      slower: { label: "Slower", keys: ["["], run: sends({ op: "slower" }), repeats: true },
      faster: { label: "Faster", keys: ["]"], run: sends({ op: "faster" }), repeats: true },
      usualSpeed: { label: "Back to the usual speed", keys: ["1"], run: sends({ op: "usualSpeed" }) },
      stop: { label: "Stop", keys: [], run: sends({ op: "pause" }) },
      escape: { label: "Stop, cancel or deselect", keys: ["Escape"], run: escape },
      reset: { label: "Back to the start", keys: ["R"], run: sends({ op: "reset" }) },
      goto: { label: "Go to a generation", keys: ["G"], run: () => editField("goto") },

      zoomIn: { label: "Zoom in", keys: ["+", "="], run: zooms(1), repeats: true },
      zoomOut: { label: "Zoom out", keys: ["-", "_"], run: zooms(-1), repeats: true },
      fit: { label: "Fit the pattern", keys: ["F"], run: sends({ op: "fit" }) },
      follow: { label: "Follow the pattern", keys: ["Shift+F"], run: sends({ op: "follow" }) },
      home: { label: "Look where it started", keys: ["0", "Home"], run: sends({ op: "home" }) },
      cell: { label: "Go to a cell", keys: ["C"], run: () => editField("cell") },

      move: { label: "Move the view", keys: ["M"], run: chooses("move") },
      draw: { label: "Draw", keys: ["D"], run: chooses("draw") },
      erase: { label: "Erase", keys: ["E"], run: chooses("erase") },
      select: { label: "Select", keys: ["A"], run: chooses("select") },
      press: { label: "Use the tool, or place", keys: ["Enter"], run: press },
      undo: { label: "Undo", keys: ["Ctrl+Z"], run: sends({ op: "undo" }), repeats: true },
      redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: sends({ op: "redo" }), repeats: true },
      clear: { label: "Clear the board", keys: [], run: sends({ op: "clear" }) },
      delete: { label: "Delete the selection, or all", keys: ["Delete", "Backspace"], run: remove },

      selectAll: { label: "Select all", keys: ["Ctrl+A"], run: sends({ op: "selectAll" }) },
      deselect: { label: "Deselect", keys: [], run: sends({ op: "deselect" }) },
      cut: { label: "Cut", keys: ["Ctrl+X"], run: cut },
      copy: { label: "Copy as RLE", keys: ["Ctrl+C"], run: () => outgoing.copy(editor.selected) },
      paste: { label: "Paste", keys: [], run: () => pasteByButton(connection) },
      lift: { label: "Lift the selection, to move it", keys: ["L"], run: sends({ op: "lift" }) },
      turn: { label: "Turn clockwise", keys: ["T"], run: sends({ op: "orient", text: "rotate-90" }) },
      turnBack: { label: "Turn anticlockwise", keys: ["Shift+T"], run: sends({ op: "orient", text: "rotate-270" }) },
      flipX: { label: "Flip left to right", keys: ["H"], run: sends({ op: "orient", text: "flip-x" }) },
      flipY: { label: "Flip top to bottom", keys: ["V"], run: sends({ op: "orient", text: "flip-y" }) },
      phase: { label: "Step the floating pattern", keys: ["Shift+N"], run: sends({ op: "phase" }) },
      place: { label: "Place", keys: [], run: sends({ op: "place" }) },
      replace: { label: "Replace the board with it", keys: ["Shift+Enter"], run: sends({ op: "replace" }) },
      discard: { label: "Cancel", keys: [], run: sends({ op: "discard" }) },

      rule: { label: "Change the rule", keys: ["U"], run: () => editField("rule") },
      identify: { label: "Identify", keys: ["I"], run: identifies },
      identifySelection: { label: "Identify the selection", keys: [], run: identifies },
      patterns: { label: "Built-in patterns", keys: ["P"], run: () => openLibrary(connection, () => editor.carryToMouse()) },
      random: { label: "Random fill", keys: ["X"], run: () => showRandomDialog(editor.selected) },
      open: { label: "Open a file or text", keys: ["O"], run: () => showOpenDialog(false) },
      save: { label: "Save", keys: ["S"], run: () => outgoing.showSaveDialog() },
      link: { label: "Copy a link", keys: ["K"], run: () => outgoing.copyLink(editor.selected) },
      restore: { label: "Restore", keys: [], run: () => recovery.acceptOffer() },
      theme: { label: "Light or dark", keys: ["B"], run: toggleTheme },
      keys: { label: "Keys", keys: ["?"], run: () => openDialog("keys") },
      left: arrow("ArrowLeft", -1, 0),
      right: arrow("ArrowRight", 1, 0),
      up: arrow("ArrowUp", 0, -1),
      down: arrow("ArrowDown", 0, 1),
    },
    [
      { label: "Paste a pattern", keys: ["Ctrl+V"] },
      { label: "Move the view, cursor or pattern", keys: ["←", "↑", "↓", "→"] },
      { label: "Select a rectangle", keys: ["Shift+arrows"] },
      { label: "Pan with any tool", keys: ["Shift+drag"] },
    ],
  );
}

// What showControls last showed. Most frames change none of it.
let shown = "";

/**
 * @param {Frame} frame
 * @param {Editor} editor
 */
export function showControls({ status, view }, { tool, floating, selected }) {
  const play = status.playing ? "Pause" : status.target ? "Stop" : "Play";
  const bar = floating ? "float" : selected ? "selection" : tool === "select" ? "select" : "";
  const size = view.selection && !floating ? formatSize(view.selection.size) : "";
  const state = [play, bar, size, tool, floating, status.following, status.canUndo, status.canRedo, view.outOfSight].join();
  if (state === shown) return;
  shown = state;

  element("play").ariaLabel = play;
  find("play-icon", SVGUseElement).setAttribute("href", `#i-${play.toLowerCase()}`);
  for (const name of ["move", "draw", "erase", "select"]) buttonsFor(name)[0].ariaPressed = String(name === tool);
  buttonsFor("follow")[0].ariaPressed = String(status.following);
  buttonsFor("undo")[0].disabled = !status.canUndo && !floating;
  buttonsFor("redo")[0].disabled = !status.canRedo;
  element("out-of-sight").hidden = !view.outOfSight;
  setText("selected", size && `Selected ${size}`);

  const handling = element("handling");
  const focused = handling.contains(document.activeElement);
  handling.hidden = bar === "";
  for (const button of handling.querySelectorAll("button")) button.hidden = !button.dataset.for?.split(" ").includes(bar);
  if (focused && !document.activeElement?.checkVisibility()) focusBoard();
}
