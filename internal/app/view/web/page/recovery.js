// What the page says and does when it loses the server, finds it again, or is about to be left.

import { lastEdited } from "./backups.js";
import { describe, element, setText } from "./dom.js";
import { upload } from "./incoming.js";
import { complain, dismiss, notify } from "./toast.js";
/** @import { Backups } from "./backups.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Hello } from "./protocol.js" */

export class Recovery {
  #connection;
  #backups;
  /** @type {Hello | undefined} */
  #lastHello;
  // Read at once, since a link that the page opens takes its place in the storage.
  #offered = lastEdited();

  /**
   * @param {Connection} connection
   * @param {Backups} backups
   */
  constructor(connection, backups) {
    this.#connection = connection;
    this.#backups = backups;
    addEventListener("beforeunload", (event) => {
      if (backups.behind() || connection.hasStrokeUnderWay()) event.preventDefault();
    });
    element("decline").addEventListener("click", withdrawOffer);
  }

  /** @param {string} reason */
  closed(reason) {
    setText("closed-reason", `${reason} Trying again…`);
    setText("closed-safety", this.#whatIsSafe());
    element("closed").hidden = false;
  }

  #whatIsSafe() {
    const backups = this.#backups;
    if (!backups.behind()) {
      if (backups.edited) return "Your last edit is safe in this browser. Copy and Save still give it.";
      return this.#lastHello ? "You have made no edits, so none can be lost." : "";
    }
    const minutes = this.#lastHello?.keepMinutes;
    return [
      "Your last edit is not stored in this browser, which has room for patterns up to 1 MiB.",
      minutes ? `If the server is still running, it keeps this tab for ${minutes} minutes.` : "",
      backups.edited ? "Copy and Save give the last version that the page has." : "",
    ].join(" ");
  }

  /**
   * Puts this tab's backup into a universe that is new, or that an earlier try did not reach.
   * @param {Hello} hello
   */
  async opened(hello) {
    const first = !this.#lastHello;
    const { edited, outgrown } = this.#backups;
    this.#lastHello = hello;
    element("closed").hidden = true;
    dismiss();
    if (hello.resumed && !this.#backups.awaited) return;
    element("offer").hidden = !first || Boolean(edited) || !this.#offered;
    try {
      this.#backups.awaited = Boolean(edited);
      if (edited) await upload(this.#connection, edited.text);
      this.#backups.awaited = false;
    } catch (error) {
      complain(`Your last edit could not be restored: ${describe(error)}`);
      return;
    }
    const lost = "The server no longer has this tab, and your last edit was too large for the browser to keep.";
    if (outgrown) complain(edited ? `${lost} This is the last version that fitted.` : lost);
    else if (edited) notify("The server no longer had this tab, so your last edit was restored from this browser.");
  }

  /** Opens the pattern that was last edited in another tab. */
  async acceptOffer() {
    if (this.#offered) await upload(this.#connection, this.#offered.text);
    withdrawOffer();
  }
}

export function withdrawOffer() {
  element("offer").hidden = true;
}
