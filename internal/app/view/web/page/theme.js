import { context2D, make } from "./dom.js";
import { recall, store } from "./storage.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, string>} */
const colours = new Map();

/**
 * Returns one of the style sheet's colours, as the current theme has it.
 * @param {string} name
 */
export function colour(name) {
  let value = colours.get(name);
  if (!value) {
    // Only a real property resolves light-dark().
    const probe = root.appendChild(make("i"));
    probe.style.color = `var(--${name})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    colours.set(name, value);
  }
  return value;
}

/**
 * Returns the pixel, as ImageData holds it, for each shade from dead (0), which is clear, to alive (255).
 * @param {string} name The colour of live cells.
 */
export function shadePalette(name) {
  // A lone cell has the shade 64. At this opacity, its contrast with the board is above 3 to 1 in both themes.
  const [lone, loneOpacity] = [64, 0.55];
  const context = context2D(make("canvas"));
  context.fillStyle = colour(name);
  context.fillRect(0, 0, 1, 1);
  const rgb = context.getImageData(0, 0, 1, 1).data;
  const opacity = (/** @type {number} */ shade) => shade && loneOpacity + ((1 - loneOpacity) * (shade - lone)) / (255 - lone);
  const bytes = Uint8ClampedArray.from({ length: 256 * 4 }, (_, i) => (i % 4 < 3 ? rgb[i % 4] : 255 * opacity(i >> 2)));
  return new Uint32Array(bytes.buffer);
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  listeners.push(listener);
}

/** Swaps light and dark. Swapping back to the system's theme follows the system again. */
export function toggleTheme() {
  const system = systemDark.matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  const choice = next === system ? "" : next;
  root.dataset.theme = choice;
  store("localStorage", "theme", choice);
  changed();
}

function changed() {
  colours.clear();
  listeners.forEach((listener) => listener());
}

root.dataset.theme = recall("localStorage", "theme");
systemDark.addEventListener("change", changed);
