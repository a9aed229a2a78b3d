// The ways a pattern goes out: the clipboard, a download and a link.

import { closeDialogs, element, find, make, onSubmit, openDialog, setText } from "./dom.js";
import { linkPrefix } from "./incoming.js";
import { notify } from "./toast.js";
/** @import { Backups } from "./backups.js" */
/** @import { Connection } from "./connection.js" */

// Longer links are cut short by some mail and chat programs.
const longestLink = 8000;

export class Outgoing {
  #connection;
  #backups;
  #format = find("save-format", HTMLSelectElement);

  /**
   * @param {Connection} connection
   * @param {Backups} backups
   */
  constructor(connection, backups) {
    this.#connection = connection;
    this.#backups = backups;
    this.#format.addEventListener("change", () => this.#warnOfLosses());
    onSubmit("save", () => this.#download());
  }

  /**
   * Returns the pattern as a file, and what to call it in a message. Without a server, it is the backup.
   * @param {string} format Empty for RLE if that fits, and otherwise macrocell.
   * @param {boolean} selected Whether to give only the selection.
   */
  async #fetch(format, selected) {
    if (!this.#connection.hello) {
      const backup = this.#backups.best();
      if (!backup) throw new Error("Not connected, and this browser has no copy of the pattern.");
      return { file: new File([backup.text], backup.fileName), what: " the version kept in this browser" };
    }
    const response = await this.#connection.request(`pattern?format=${format}${selected ? "&selection" : ""}`);
    const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "pattern";
    return { file: new File([await response.blob()], name), what: selected ? " the selection" : "" };
  }

  showSaveDialog() {
    this.#format.disabled = !this.#connection.hello;
    if (this.#format.disabled) this.#format.value = "";
    this.#warnOfLosses();
    openDialog("save");
  }

  #warnOfLosses() {
    setText("save-losses", this.#format.selectedOptions[0].dataset.losses ?? "");
  }

  async #download() {
    const format = this.#format.value;
    const { file, what } = await this.#fetch(format, false);
    const href = URL.createObjectURL(file);
    Object.assign(make("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (what || format === "") notify(`Saved${what} as ${usualFormatOf(file)}.`);
    else notify(`Saved. ${element("save-losses").textContent}`);
  }

  /** @param {boolean} selected */
  async copy(selected) {
    const fetched = this.#fetch("", selected);
    const copied = await toClipboard(fetched.then(({ file }) => file.text()));
    const { file, what } = await fetched;
    if (copied) notify(`Copied${what} as ${usualFormatOf(file)}.`);
  }

  /** @param {boolean} selected */
  async copyLink(selected) {
    closeDialogs();
    const fetched = this.#fetch("", selected);
    const link = fetched.then(async ({ file }) => {
      const text = file.size > longestLink ? "" : await file.text();
      const href = new URL(linkPrefix + encodeURIComponent(text).replaceAll("%24", "$"), location.href).href;
      if (!text || href.length > longestLink) throw new Error("The pattern is too large for a link of 8,000 characters. Save it as a file.");
      return href;
    });
    if (await toClipboard(link)) notify(`Copied a link that holds${(await fetched).what || " the pattern"}.`);
  }
}

/** @param {File} file */
const usualFormatOf = (file) => (file.name.endsWith(".mc") ? "macrocell, since it is too large for RLE" : "RLE");

/**
 * Copies text, and reports whether the browser allowed that. If not, the text is shown instead.
 * @param {Promise<string>} text
 */
async function toClipboard(text) {
  try {
    // Safari allows a write only during the click, so the clipboard gets a promise of the text.
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    blob.catch(() => {}); // A failure is thrown below, once.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    await text;
    return true;
  } catch {
    // There is no clipboard for a page that came over plain HTTP from another machine.
    const field = find("copy-text", HTMLTextAreaElement);
    field.value = await text;
    openDialog("copy");
    field.select();
    return false;
  }
}
