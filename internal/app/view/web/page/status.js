import { element, find, setText } from "./dom.js";
import { formatNumber, formatSize } from "./numbers.js";
import { complain } from "./toast.js";
/** @import { About, Frame, Status } from "./protocol.js" */

// Work that ends sooner than this is not worth a notice.
const workingDelayMilliseconds = 400;

/** @type {Status | undefined} */
let previous;
/** @type {About | undefined} */
let previousAbout;
let workingTimer = 0;

/**
 * Brings the page's figures up to date with a frame.
 * @param {Frame} frame
 */
export function showStatus({ status, view }) {
  showFigure("generation", status.generation);
  showFigure("population", status.population);
  setText("size", formatSize(status.size));
  setText("engine", status.engine);
  setText("speed", status.speed);
  setText("scale", `Zoom ${view.scale}`);
  element("hint").hidden = status.population !== "0" || status.generation !== "0" || Boolean(view.float);
  if (status.rule !== previous?.rule) {
    find("rule", HTMLInputElement).value = status.rule;
    setText("rule-error", "");
  }
  if (status.error && status.error !== previous?.error) complain(`Stopped: ${status.error}`);
  showWork(status);
  previous = status;
}

/**
 * @param {string} id
 * @param {string} digits
 */
function showFigure(id, digits) {
  const text = formatNumber(digits, 21);
  setText(id, text);
  element(id).classList.toggle("long", text.length > 19);
  element(id).title = digits;
}

/** @param {Status} status */
function showWork({ target, reached, generation }) {
  const working = element("working");
  if (target !== previous?.target) {
    clearTimeout(workingTimer);
    working.hidden = true;
    if (target) workingTimer = setTimeout(() => (working.hidden = false), workingDelayMilliseconds);
  }
  if (target) setText("progress", `Generation ${formatNumber(reached ?? generation, 12)} of ${formatNumber(target, 12)}`);
}

/** @param {About} about */
export function showAbout(about) {
  if (about === previousAbout) return;
  const { name, comments } = (previousAbout = about);
  setText("name", name || "Untitled");
  document.title = name ? `${name} · life` : "life";
  setText("comments", comments);
  element("about").hidden = comments === "";
}
