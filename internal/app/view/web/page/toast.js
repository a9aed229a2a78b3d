import { describe, element, setText } from "./dom.js";

const noticeMilliseconds = 4000;
const toast = element("toast");
let timer = 0;

/**
 * Shows some news for a moment.
 * @param {string} text
 */
export function notify(text) {
  show(text, false);
  timer = setTimeout(dismiss, noticeMilliseconds);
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
