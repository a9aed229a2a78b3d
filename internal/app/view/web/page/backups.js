import { recall, store } from "./storage.js";
/** @import { Backup } from "./protocol.js" */

/** Keeps the last edited pattern in the browser, for when the server has lost it. */
export class Backups {
  /**
   * This tab's last edit that was small enough to keep. It outlasts a reload.
   * @type {Backup | undefined}
   */
  edited = parse(recall("sessionStorage", "backup"));
  /** Whether a later edit was too large to keep. */
  outgrown = recall("sessionStorage", "outgrown") !== "";

  /** @type {Backup | undefined} */
  #unedited;
  #stored = true;
  #editsReceived = 0;
  #editsShown = 0;

  /** @param {Backup} backup */
  receive(backup) {
    this.#editsReceived = this.#editsShown = backup.edits;
    if (backup.edits === 0) {
      this.#unedited = backup.text ? backup : undefined;
      return;
    }
    this.outgrown = !backup.text;
    store("sessionStorage", "outgrown", this.outgrown ? "yes" : "");
    if (this.outgrown) return;
    this.edited = backup;
    const json = JSON.stringify(backup);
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
 * @returns {Backup | undefined}
 */
function parse(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
