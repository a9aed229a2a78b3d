// The ways a pattern comes in (paste, drop, a chosen file) and goes out (the clipboard, a download).

import { element, find, isTaken, make, onSubmit, openDialog } from "./dom.js";
import { complain, dismiss, notify } from "./toast.js";
/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export function wireFiles(connection) {
  /** @param {DataTransfer | null} data */
  function openTransfer(data) {
    const content = data?.files[0] ?? data?.getData("text/plain");
    if (content) upload(connection, content).catch(complain);
  }

  document.addEventListener("paste", (event) => {
    if (!isTaken(event)) openTransfer(event.clipboardData);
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
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    openTransfer(event.dataTransfer);
  });

  const chooser = find("file", HTMLInputElement);
  element("choose").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (!file) return;
    find("open-dialog", HTMLDialogElement).close();
    upload(connection, file).catch(complain);
    chooser.value = ""; // Otherwise choosing the same file again would be no change.
  });

  onSubmit("open", () => upload(connection, find("open-text", HTMLTextAreaElement).value));
  onSubmit("save", () => download(connection, find("save-format", HTMLSelectElement).value));
}

/**
 * @param {Connection} connection
 * @param {File | string} content
 */
async function upload(connection, content) {
  const [body, name] = typeof content === "string" ? [new Blob([content]), ""] : [content, content.name];
  const { uploadBytes } = await connection.hello;
  // The server refuses it too, but a browser that is still sending would report only a broken connection.
  if (body.size > uploadBytes) {
    throw new Error(`${name || "The text"} is over the upload limit of ${uploadBytes / 2 ** 20} MiB; give it to 'life serve' instead.`);
  }
  if (body.size > 2 ** 20) notify(`Reading ${name || "the text"}…`);
  await connection.request(`pattern?${new URLSearchParams({ name })}`, { method: "PUT", body });
  dismiss();
}

/**
 * @param {Connection} connection
 * @param {string} format Empty for RLE if that fits, and otherwise macrocell.
 */
async function fetchPattern(connection, format) {
  const response = await connection.request(`pattern?format=${format}`);
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "pattern";
  return new File([await response.blob()], name);
}

/**
 * @param {Connection} connection
 * @param {string} format
 */
async function download(connection, format) {
  const file = await fetchPattern(connection, format);
  const href = URL.createObjectURL(file);
  Object.assign(make("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (format === "" && file.name.endsWith(".mc")) notify("Too large for RLE, so saved as macrocell.");
}

/** @param {Connection} connection */
export async function copyPattern(connection) {
  const fetched = fetchPattern(connection, "");
  try {
    // Safari allows a write only during the click, so the clipboard gets a promise of the text.
    const text = fetched.then((file) => new Blob([file], { type: "text/plain" }));
    await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
    notify((await fetched).name.endsWith(".mc") ? "Too large for RLE, so copied as macrocell." : "Copied as RLE.");
  } catch {
    // There is no clipboard for a page that came over plain HTTP from another machine.
    const field = find("copy-text", HTMLTextAreaElement);
    field.value = await (await fetched).text();
    openDialog("copy");
    field.select();
  }
}
