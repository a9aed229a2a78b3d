import { decodeFrame } from "./protocol.js";
/** @import { About, Command, Frame, Hello, Reply } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame Called at most once for each refresh of the screen.
 * @property {(about: About) => void} about
 * @property {(reason: string) => void} closed
 */

/** This tab's line to its universe on the server. */
export class Connection {
  #socket;
  #listener;
  #nextId = 1;
  /** @type {Map<number, (reply: Reply) => void>} */
  #awaited = new Map();
  /** @type {ArrayBuffer[]} */
  #frames = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = (event) => listener.closed(event.reason || "The server has stopped, or cannot be reached.");
    /** @type {Promise<Hello>} */
    this.hello = new Promise((greet) => {
      this.#socket.onmessage = (event) => this.#receive(event.data, greet);
    });
  }

  /**
   * @param {string | ArrayBuffer} data
   * @param {(hello: Hello) => void} greet
   */
  #receive(data, greet) {
    if (typeof data !== "string") {
      if (this.#frames.push(data) === 1) requestAnimationFrame(() => this.#showFrame());
      return;
    }
    /** @type {Hello | About | Reply} */
    const message = JSON.parse(data);
    if (message.type === "hello") greet(message);
    else if (message.type === "about") this.#listener.about(message);
    else this.#awaited.get(message.id)?.(message);
  }

  // The server sends no more frames until earlier ones are answered for, so a slow or hidden page gets fewer.
  #showFrame() {
    const frames = this.#frames.splice(0);
    frames.forEach(() => this.post({ op: "drawn" }));
    this.#listener.frame(decodeFrame(frames[frames.length - 1]));
  }

  /**
   * Sends a command that cannot fail.
   * @param {Command & {id?: number}} command
   */
  post(command) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  /**
   * Sends a command, and rejects if the server refuses it.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  async send(command) {
    await this.hello;
    const id = this.#nextId++;
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      this.post({ ...command, id });
    });
    this.#awaited.delete(id);
    if (reply.error) throw new Error(reply.error);
  }

  /**
   * Makes an HTTP request about this tab's universe, and rejects with the server's words if it fails.
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async request(path, options) {
    const { tab } = await this.hello;
    const response = await fetch(`tabs/${tab}/${path}`, options);
    if (!response.ok) throw new Error((await response.text()).trim());
    return response;
  }
}
