import { context2D, make } from "./dom.js";

const storageKey = "life-theme";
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

/** Returns the pixel, as ImageData holds it, for each shade from dead (0) to alive (255). */
export function shadePalette() {
  const context = context2D(Object.assign(make("canvas"), { width: 2, height: 1 }));
  ["dead", "alive"].forEach((name, x) => {
    context.fillStyle = colour(name);
    context.fillRect(x, 0, 1, 1);
  });
  const ends = context.getImageData(0, 0, 2, 1).data;
  const bytes = Uint8ClampedArray.from({ length: 256 * 4 }, (_, i) => {
    const [dead, alive] = [ends[i % 4], ends[4 + (i % 4)]];
    return dead + ((alive - dead) * (i >> 2)) / 255;
  });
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
  withStorage((storage) => storage.setItem(storageKey, choice));
  changed();
}

function changed() {
  colours.clear();
  listeners.forEach((listener) => listener());
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage may be switched off; the choice then lasts until the page is left.
  }
}

withStorage((storage) => (root.dataset.theme = storage.getItem(storageKey) ?? ""));
systemDark.addEventListener("change", changed);
