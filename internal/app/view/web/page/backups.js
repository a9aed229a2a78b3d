import { recall, store } from "./storage.js";
/** @import { Backup } from "./protocol.js" */

/**
 * A backup as the browser stores it. Every later release must open it, so a new shape needs a new version.
 * @typedef {{version: 1, fileName: string, text: string}} Stored
 */

/** Keeps the last edited pattern in the browser, for when the server has lost it. */
export class Backups {
  /**
   * This tab's last edit that was small enough to keep. It outlasts a reload.
   * @type {Stored | undefined}
   */
  edited = parse(recall("sessionStorage", "backup"));
  /** Whether a later edit was too large to keep. */
  outgrown = recall("sessionStorage", "outgrown") !== "";

  /** @type {Backup | undefined} */
  #unedited;
  #stored = true;
  #editsReceived = 0;
  #editsShown = 0;

  /** Whether the server's tab has yet to get the backup. It outlasts a reload, as that tab does. */
  get awaited() {
    return recall("sessionStorage", "awaited") !== "";
  }

  set awaited(awaited) {
    store("sessionStorage", "awaited", awaited ? "yes" : "");
  }

  /** @param {Backup} backup */
  receive(backup) {
    this.#editsReceived = this.#editsShown = backup.edits;
    if (backup.edits === 0) {
      this.#unedited = backup.text ? backup : undefined;
      return;
    }
    this.awaited = false;
    this.outgrown = !backup.text;
    store("sessionStorage", "outgrown", this.outgrown ? "yes" : "");
    if (this.outgrown) return;
    this.edited = { version: 1, fileName: backup.fileName, text: backup.text };
    const json = JSON.stringify(this.edited);
    this.#stored = store("sessionStorage", "backup", json);
    if (!backup.empty) store("localStorage", "backup", json);
  }

  /**
   * Notes how many edits are on the screen. The backup of a large pattern comes a little later.
   * @param {number} edits
   */
  shown(edits) {
    this.#editsShown = edits;
  }

  /** Reports whether some edit is not stored in the browser. */
  behind() {
    return (this.outgrown && this.#editsReceived > 0) || !this.#stored || this.#editsShown > this.#editsReceived;
  }

  /** Returns the best that there is to copy or save without a server. */
  best() {
    return this.edited ?? (this.outgrown ? undefined : this.#unedited);
  }
}

/** Returns the pattern that was last edited in any tab of this browser. */
export const lastEdited = () => parse(recall("localStorage", "backup"));

/**
 * @param {string} json
 * @returns {Stored | undefined}
 */
function parse(json) {
  try {
    const stored = JSON.parse(json);
    return stored.version === 1 ? stored : undefined;
  } catch {
    return undefined;
  }
}
