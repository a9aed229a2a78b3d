import { element, isTaken, make } from "./dom.js";
import { complain, dismiss } from "./toast.js";

/**
 * Something the user can do: by a key, or by a button whose data-action names it.
 * @typedef {object} Action
 * @property {string} label
 * @property {string[]} keys Such as "Space", "ArrowUp", "+", "F" or "Ctrl+Shift+Z", where Ctrl also means ⌘.
 * @property {(event: UIEvent & {shiftKey: boolean}) => unknown} run
 * @property {boolean} [repeats] Whether holding the key does it again.
 * @property {boolean} [unlisted] Whether the key guide leaves it to a line of its own.
 */

/**
 * Connects actions to their buttons and keys, and writes the key guide.
 * @param {Record<string, Action>} actions
 * @param {{label: string, keys: string[]}[]} otherKeys More lines for the guide.
 */
export function wireActions(actions, otherKeys) {
  for (const [name, action] of Object.entries(actions)) {
    const button = buttonFor(name);
    if (!button) continue;
    button.title = action.keys.length > 0 ? `${action.label} (${action.keys[0]})` : action.label;
    if (!button.textContent) button.ariaLabel = action.label;
    button.addEventListener("click", (event) => {
      // After a click with the mouse, Space should play rather than press this button again.
      if (event.detail > 0) button.blur();
      void perform(action, event);
    });
  }

  document.addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const key = keyName(event);
    const action = Object.values(actions).find(({ keys }) => keys.includes(key));
    const pressesButton = event.target instanceof HTMLButtonElement && (key === "Space" || key === "Enter");
    const copiesText = key === "Ctrl+C" && getSelection()?.isCollapsed === false;
    if (!action || pressesButton || copiesText) return;
    event.preventDefault();
    if (action.repeats || !event.repeat) void perform(action, event);
  });

  const listed = Object.values(actions).filter(({ keys, unlisted }) => keys.length > 0 && !unlisted);
  const lines = [...listed.map(({ label, keys }) => ({ label, keys: keys.slice(0, 1) })), ...otherKeys];
  element("key-guide").append(
    ...lines.map(({ label, keys }) => make("div", make("dt", label), make("dd", ...keys.map((key) => make("kbd", key))))),
  );
}

/**
 * @param {string} action
 * @returns {HTMLButtonElement | null}
 */
export const buttonFor = (action) => document.querySelector(`button[data-action="${action}"]`);

/**
 * @param {Action} action
 * @param {MouseEvent | KeyboardEvent} event
 */
async function perform(action, event) {
  dismiss();
  try {
    await action.run(event);
  } catch (error) {
    complain(error);
  }
}

/** @param {KeyboardEvent} event */
function keyName(event) {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Many keyboards type [ and ] with AltGr or Option; Alt with anything else is the browser's.
  if (event.altKey || event.getModifierState("AltGraph")) return "[]".includes(key) ? key : "";
  const shift = event.shiftKey && /^[A-Z]$/.test(key) ? "Shift+" : "";
  return (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + shift + key;
}
