import { describe, element, make, setText } from "./dom.js";
/** @import { Connection } from "./connection.js" */
/** @import { Findings } from "./protocol.js" */

const invitation = "Find out what this pattern is, or what becomes of it.";

/** @type {AbortController | undefined} */
let running;

/**
 * Asks what the pattern is; while an answer is awaited, gives up instead.
 * @param {Connection} connection
 */
export async function identify(connection) {
  if (running) return forgetFindings();
  const { signal } = (running = new AbortController());
  show({ verdict: "", details: ["Working it out…"], objects: null });
  /** @type {Findings} */
  const findings = await connection
    .request("identify", { method: "POST", signal })
    .then((response) => response.json())
    .catch((error) => ({ verdict: "No answer", details: [describe(error)], objects: null }));
  if (signal.aborted) return;
  running = undefined;
  show(findings);
  element("identify").closest("section")?.scrollIntoView({ block: "nearest" });
}

/** Drops an answer, given or awaited, that is about a pattern no longer there. */
export function forgetFindings() {
  running?.abort();
  running = undefined;
  show({ verdict: "", details: [invitation], objects: null });
}

/** @param {Findings} findings */
function show({ verdict, details, objects }) {
  setText("identify", running ? "Stop identifying" : "Identify");
  setText("verdict", verdict);
  setText("details", details.join("\n"));
  const rows = (objects ?? []).map(({ name, count }) => make("li", make("span", name), make("span", count)));
  element("objects").replaceChildren(...rows);
  element("objects").hidden = rows.length === 0;
}
