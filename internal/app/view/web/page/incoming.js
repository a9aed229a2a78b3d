// The ways a pattern comes in: a paste, a drop, the Open dialog and a link.

import { closeDialogs, element, find, isTaken, onSubmit, openDialog } from "./dom.js";
import { complain, dismiss, notify } from "./toast.js";
/** @import { Connection } from "./connection.js" */

/** What a link has between the page's address and the pattern. A browser sends none of it to the server. */
export const linkPrefix = "#pattern=";

/**
 * Sends a pattern, to replace the board or to float over it.
 * @param {Connection} connection
 * @param {File | string} content
 * @param {boolean} [floats]
 */
export async function upload(connection, content, floats) {
  const [body, name] = typeof content === "string" ? [new Blob([content]), ""] : [content, content.name];
  const { uploadBytes } = connection.need();
  // The server refuses it too, but a browser that is still sending would report only a broken connection.
  if (body.size > uploadBytes) {
    throw new Error(`${name || "The text"} is over the upload limit of ${uploadBytes / 2 ** 20} MiB; give it to 'life serve' instead.`);
  }
  if (body.size > 2 ** 20) notify(`Reading ${name || "the text"}…`);
  const query = new URLSearchParams(floats ? { name, float: "" } : { name });
  const response = await connection.request(`pattern?${query}`, { method: "PUT", body });
  const note = decodeURIComponent(response.headers.get("Life-Note") ?? "");
  if (note) notify(note);
  else dismiss();
}

/**
 * @param {Connection} connection
 * @param {(dropped?: MouseEvent) => void} floated Called once a pattern floats.
 */
export function wireIncoming(connection, floated) {
  /**
   * @param {DataTransfer | null} data
   * @param {MouseEvent} [dropped]
   */
  async function float(data, dropped) {
    const content = data && contentOf(data);
    if (!content) return;
    await upload(connection, content, true);
    floated(dropped);
  }

  document.addEventListener("paste", (event) => {
    if (!isTaken(event)) float(event.clipboardData).catch(complain);
  });

  const dropping = element("dropping");
  const wanted = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") || !isTaken(event);
  document.addEventListener("dragover", (event) => {
    dropping.hidden = !wanted(event);
    if (wanted(event)) event.preventDefault();
  });
  document.addEventListener("dragleave", () => (dropping.hidden = true));
  document.addEventListener("drop", (event) => {
    dropping.hidden = true;
    if (!wanted(event)) return;
    event.preventDefault();
    closeDialogs();
    float(event.dataTransfer, event).catch(complain);
  });

  addEventListener("hashchange", () => openLink(connection));
  wireOpenDialog(connection);
}

/**
 * Returns the one pattern in a paste or a drop.
 * @param {DataTransfer} data
 */
function contentOf(data) {
  const [text, file] = [data.getData("text/plain"), data.files[0]];
  if (data.files.length > 1) throw new Error(`That is ${data.files.length} files. Give one at a time.`);
  if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    throw new Error(`${file?.name ?? "That"} is a folder. Give one of the files in it.`);
  }
  // A spreadsheet gives its cells as text and as a picture. A file manager gives a file, and its name as text.
  const picturesText = file?.type.startsWith("image/") && text.trim() !== "" && !/^(file|https?):/.test(text) && !text.includes(file.name);
  return file && !picturesText ? file : text;
}

/** @param {Connection} connection */
function wireOpenDialog(connection) {
  const field = find("open-text", HTMLTextAreaElement);
  const chooser = find("file", HTMLInputElement);
  const floats = () => find("open-floats", HTMLInputElement).checked;
  element("choose").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (!file) return;
    closeDialogs();
    upload(connection, file, floats()).catch(complain);
    chooser.value = ""; // Otherwise choosing the same file again would be no change.
  });
  onSubmit("open", async () => {
    await upload(connection, field.value, floats());
    field.value = "";
  });
}

/** @param {boolean} floats Whether the pattern is to be added to the board, unless the user says otherwise. */
export function showOpenDialog(floats) {
  find("open-floats", HTMLInputElement).checked = floats;
  openDialog("open");
  find("open-text", HTMLTextAreaElement).select(); // so that a paste replaces text that was left unopened
}

/**
 * Pastes without the keyboard. Where the browser forbids that, it offers a field to paste into.
 * @param {Connection} connection
 */
export async function pasteByButton(connection) {
  const text = await navigator.clipboard?.readText().catch(() => "");
  if (text) await upload(connection, text, true);
  else showOpenDialog(true);
}

/**
 * Opens the pattern in the page's address, if it has one.
 * @param {Connection} connection
 */
export async function openLink(connection) {
  if (!location.hash.startsWith(linkPrefix) || !connection.hello) return;
  // Unlike decodeURIComponent, this does not throw on a link that was cut short.
  const text = new URLSearchParams(location.hash.slice(1)).get("pattern") ?? "";
  history.replaceState(null, "", location.pathname); // Otherwise a reload would open it again, over later work.
  await upload(connection, new File([text], "link")).catch(complain);
}
