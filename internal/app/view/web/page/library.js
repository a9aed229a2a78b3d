import { ask } from "./connection.js";
import { closeDialogs, context2D, element, find, make, openDialog } from "./dom.js";
import { colour } from "./theme.js";
import { complain } from "./toast.js";
/** @import { Connection } from "./connection.js" */
/** @import { BuiltIn } from "./protocol.js" */

const thumbnail = { width: 112, height: 68, maxCellSize: 10 };
const library = element("library");
const search = find("library-search", HTMLInputElement);
const shownCards = () => [...library.querySelectorAll("button")].filter((card) => !card.hidden);

/**
 * Offers the built-in patterns.
 * @param {Connection} connection
 * @param {() => void} floated Called once one of them floats.
 */
export async function openLibrary(connection, floated) {
  /** @type {BuiltIn[]} */
  const patterns = await (await ask("patterns")).json();
  const cards = patterns.map((pattern) => {
    const summary = Object.assign(make("span", pattern.summary), { className: "note" });
    const card = Object.assign(make("button", picture(pattern), make("span", pattern.name), summary), { value: pattern.name });
    card.addEventListener("click", () => {
      closeDialogs();
      connection.send({ op: "floatBuiltin", text: pattern.name }).then(floated, complain);
    });
    return card;
  });
  library.replaceChildren(...cards);
  search.value = "";
  openDialog("patterns");
  cards[0].focus();
}

search.addEventListener("input", () => {
  const fold = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s-]/g, "");
  for (const card of library.querySelectorAll("button")) card.hidden = !fold(card.textContent ?? "").includes(fold(search.value));
});

search.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown") shownCards()[0]?.focus();
  else if (event.key === "Enter") shownCards()[0]?.click();
  else return;
  event.preventDefault();
});

// The arrows move among the cards, and typing searches them.
library.addEventListener("keydown", (event) => {
  const cards = shownCards();
  const at = cards.findIndex((card) => card === event.target);
  const columns = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns, Home: 0, End: cards.length - 1 }[event.key];
  if (to !== undefined) {
    event.preventDefault();
    (to < 0 ? search : cards[to])?.focus();
  } else if (/^\w$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
    search.focus();
  }
});

/** @param {BuiltIn} pattern */
function picture({ width, height, shades }) {
  const fitting = Math.floor(Math.min(thumbnail.width / width, thumbnail.height / height));
  const size = Math.max(1, Math.min(fitting, thumbnail.maxCellSize));
  const filled = size > 3 ? size - 1 : size;
  const context = context2D(Object.assign(make("canvas"), { width: width * size, height: height * size }));
  context.fillStyle = colour("alive");
  [...atob(shades)].forEach((shade, i) => {
    if (shade !== "\0") context.fillRect((i % width) * size, Math.floor(i / width) * size, filled, filled);
  });
  return context.canvas;
}
