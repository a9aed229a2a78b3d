import { context2D, element, find, make, openDialog } from "./dom.js";
import { colour } from "./theme.js";
import { complain } from "./toast.js";
/** @import { Connection } from "./connection.js" */
/** @import { BuiltIn } from "./protocol.js" */

const thumbnail = { width: 112, height: 68, maxCellSize: 10 };

/**
 * Offers the built-in patterns.
 * @param {Connection} connection
 */
export async function openLibrary(connection) {
  /** @type {BuiltIn[]} */
  const patterns = await (await fetch("patterns")).json();
  const cards = patterns.map((pattern) => {
    const summary = Object.assign(make("span", pattern.summary), { className: "note" });
    const card = Object.assign(make("button", picture(pattern), make("span", pattern.name), summary), { value: pattern.name });
    card.addEventListener("click", () => {
      find("patterns-dialog", HTMLDialogElement).close();
      connection.send({ op: "builtin", text: pattern.name }).catch(complain);
    });
    return card;
  });
  element("library").replaceChildren(...cards);
  openDialog("patterns");
  cards[0].focus();
}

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
