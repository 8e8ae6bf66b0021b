// Sends the text of `autosaves` boxes while it is typed. Text stays in storage until the daemon has
// answered, so that neither a lost connection nor a reload loses it.
/** @import {Command} from "../proto/messages.js" */
/** @import {Session} from "./session.js" */
/** @import {Platform} from "./viewer-model.js" */
import { isDropped } from "../proto/messages.js";

const DELAY_MS = 500; // After the last keystroke.

/** @typedef {{command: Command, field: string, text: string}} Entry */

/** @type {(command: Command, field: string) => string} */
export const getBoxKey = (command, field) =>
  JSON.stringify([{ ...command, shown_units: undefined }, field]);

/** @type {(json: string | null) => Map<string, Entry>} Returns an empty map for invalid `json`. */
function parseEntries(json) {
  try {
    return new Map(JSON.parse(json ?? "[]"));
  } catch {
    return new Map();
  }
}

export class Autosave {
  #session;
  #platform;
  #storageKey = `unsaved:${globalThis.location?.pathname}`;
  /** @type {Map<string, Entry> | undefined} */
  #loadedEntries;
  /** @type {WeakSet<Entry>} */
  #sentEntries = new WeakSet();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Pick<Session, "send" | "status">} session
   * @param {Pick<Platform, "getItem" | "setItem" | "showToast">} platform
   */
  constructor(session, platform) {
    this.#session = session;
    this.#platform = platform;
  }

  /** By box. */
  get #entries() {
    return (this.#loadedEntries ??= parseEntries(this.#platform.getItem(this.#storageKey)));
  }

  /** @type {(command: Command, field: string, text: string) => void} */
  queue(command, field, text) {
    this.#entries.set(getBoxKey(command, field), { command, field, text });
    this.#storeEntries();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), DELAY_MS);
  }

  /** @type {(command: Command, field: string) => string | undefined} */
  getUnsavedText(command, field) {
    return this.#entries.get(getBoxKey(command, field))?.text;
  }

  /** Call before any other command, which may move or remove what a box edits. */
  flush() {
    clearTimeout(this.#timer);
    if (this.#session.status !== "open") return; // The next connection's first command flushes.
    for (const [key, entry] of this.#entries) {
      if (!this.#sentEntries.has(entry)) this.#sendEntry(key, entry);
    }
  }

  /** @type {(key: string, entry: Entry) => Promise<void>} */
  async #sendEntry(key, entry) {
    this.#sentEntries.add(entry);
    const reply = await this.#session.send({ ...entry.command, [entry.field]: entry.text });
    this.#sentEntries.delete(entry);
    if (isDropped(reply) || this.#entries.get(key) !== entry) return;
    if (reply.type === "error") this.#platform.showToast(reply.labelled ?? reply.message);
    this.#entries.delete(key);
    this.#storeEntries();
  }

  #storeEntries() {
    const json = this.#entries.size > 0 ? JSON.stringify([...this.#entries]) : null;
    this.#platform.setItem(this.#storageKey, json);
  }
}
