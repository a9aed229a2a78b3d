/** @import { Board, Pixel } from "./board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Editor } from "./editor.js" */

// How much wheel, in pixels, and what spread of two fingers make one step of zoom.
const wheelPerStep = 80;
const pinchPerStep = 1.3;
// A finger must slide this many pixels before it draws, in case a second is about to land for a pinch.
const touchSlop = 8;

/**
 * Makes the mouse, a pen and fingers pan, zoom and draw.
 * @param {Board} board
 * @param {Editor} editor
 * @param {Connection} connection
 */
export function wireGestures(board, editor, connection) {
  const { canvas } = board;
  /** @type {Map<number, Pixel>} */
  const pointers = new Map();
  /** @type {"idle" | "pan" | "touch" | "stroke"} */
  let gesture = "idle";
  /** @type {Pixel} */
  let start = { x: 0, y: 0 };
  let partialSteps = 0;

  /**
   * @param {number} steps
   * @param {Pixel} about
   */
  function zoom(steps, about) {
    partialSteps = steps * partialSteps < 0 ? steps : partialSteps + steps;
    const whole = Math.trunc(partialSteps);
    partialSteps -= whole;
    if (whole !== 0) connection.post({ op: "zoom", steps: whole, ...about });
  }

  function beginStroke() {
    gesture = "stroke";
    const cell = board.cellAt(start);
    if (cell) editor.begin(cell);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    start = board.pixelAt(event);
    pointers.set(event.pointerId, start);
    editor.end();
    if (pointers.size > 1 || editor.tool === "move" || event.button !== 0 || event.shiftKey) gesture = "pan";
    else if (event.pointerType === "touch") gesture = "touch";
    else beginStroke();
    canvas.classList.toggle("dragging", gesture === "pan");
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = board.pixelAt(event);
    const cell = board.cellAt(pixel);
    if (event.pointerType !== "touch") editor.hover(pixel);
    if (!pointers.has(event.pointerId)) return;
    const before = grip(pointers);
    pointers.set(event.pointerId, pixel);
    const after = grip(pointers);
    if (gesture === "touch" && Math.hypot(pixel.x - start.x, pixel.y - start.y) > touchSlop) beginStroke();
    if (gesture === "stroke" && cell) editor.extend(cell);
    if (gesture !== "pan") return;
    const [x, y] = [before.middle.x - after.middle.x, before.middle.y - after.middle.y];
    if (x || y) connection.post({ op: "pan", x, y });
    if (before.spread && after.spread) zoom(Math.log(after.spread / before.spread) / Math.log(pinchPerStep), after.middle);
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (gesture === "touch" && event.type === "pointerup") beginStroke();
    editor.end();
    gesture = "idle";
    canvas.classList.remove("dragging");
  }
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("pointerleave", () => editor.hover(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
      const perStep = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 1 : event.ctrlKey ? wheelPerStep / 4 : wheelPerStep;
      zoom(Math.max(-1, Math.min(1, -event.deltaY / perStep)), board.pixelAt(event));
    },
    { passive: false },
  );
}

/**
 * Returns the middle of the first two pointers and the distance between them, which is 0 for just one.
 * @param {Map<number, Pixel>} pointers
 */
function grip(pointers) {
  const [a, b = a] = pointers.values();
  return { middle: { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1 }, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}
