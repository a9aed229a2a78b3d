import { describe, element, setText } from "./dom.js";

// News stays long enough to be read slowly.
const leastMilliseconds = 4000;
const millisecondsPerLetter = 80;
const toast = element("toast");
let timer = 0;

/**
 * Shows some news for a moment.
 * @param {string} text
 */
export function notify(text) {
  show(text, false);
  timer = setTimeout(dismiss, Math.max(leastMilliseconds, text.length * millisecondsPerLetter));
}

/**
 * Shows an error until it is dismissed.
 * @param {unknown} error
 */
export function complain(error) {
  show(describe(error), true);
}

export function dismiss() {
  toast.hidden = true;
}

/**
 * @param {string} text
 * @param {boolean} failed
 */
function show(text, failed) {
  clearTimeout(timer);
  setText("toast-text", text);
  toast.classList.toggle("failed", failed);
  toast.hidden = false;
}

element("dismiss").addEventListener("click", dismiss);
