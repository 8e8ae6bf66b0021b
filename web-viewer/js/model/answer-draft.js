// The unsent text of a box with `sends_draft`. It is stored, so that it survives a reload, and is
// sent when its box leaves the page. It is shown to, and sent as, only the pupil who typed it.
/** @import {Command} from "../proto/messages.js" */
/** @import {Box} from "../proto/pages.js" */
/** @import {Session} from "./session.js" */
/** @import {Platform} from "./viewer-model.js" */
import { getBoxKey } from "./autosave.js";

/**
 * @typedef {object} Draft
 * @property {number | null} [pupil] The author's id; absent outside a class.
 * @property {Command} command
 * @property {string} field
 * @property {string} text
 * @property {string} savedText The daemon's text for the box, which `text` replaces.
 */

/** @type {(json: string | null) => Draft | null} Returns null for invalid `json`. */
function parseDraft(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/** @type {(draft: Draft, box: Box) => boolean} */
const isDraftOfBox = (draft, box) =>
  getBoxKey(draft.command, draft.field) === getBoxKey(box.command, box.field);

export class AnswerDraft {
  #session;
  #platform;
  #sendCommand;
  #storageKey = `draft:${globalThis.location?.pathname}`;
  /** @type {Draft | null} */
  #draft;
  /** False for a stored draft until its box shows it, since a later answer may have replaced it. */
  #shouldSend = false;

  /**
   * @param {Pick<Session, "status" | "membership" | "page">} session
   * @param {Pick<Platform, "getItem" | "setItem">} platform
   * @param {(command: Command) => Promise<boolean>} sendCommand Resolves to whether it succeeded.
   */
  constructor(session, platform, sendCommand) {
    this.#session = session;
    this.#platform = platform;
    this.#sendCommand = sendCommand;
    this.#draft = parseDraft(platform.getItem(this.#storageKey));
  }

  get #ownDraft() {
    return this.#draft?.pupil === this.#session.membership?.pupil ? this.#draft : null;
  }

  /** @type {(box: Box, text: string) => void} A blank `text` deletes the draft. */
  setText({ command, field, text: savedText }, text) {
    const pupil = this.#session.membership?.pupil;
    this.#storeDraft(text.trim() ? { pupil, command, field, text, savedText } : null);
    this.#shouldSend = true;
  }

  /** @type {(box: Box) => string | undefined} Returns the draft for `box` to show, if there is one. */
  restoreText(box) {
    const draft = this.#ownDraft;
    if (!draft || !isDraftOfBox(draft, box) || draft.savedText !== box.text) return undefined;
    this.#shouldSend = true;
    return draft.text;
  }

  /** Call when `session.page` changes. */
  handlePageChange() {
    const { membership, page } = this.#session;
    const draft = this.#ownDraft;
    if (this.#draft && !draft && membership?.pupil) this.#storeDraft(null);
    if (draft && !page?.blocks.some((block) => block.kind === "box" && isDraftOfBox(draft, block)))
      this.flush();
  }

  /** Sends any unsent draft as the answer. */
  flush() {
    const draft = this.#ownDraft;
    if (draft && this.#shouldSend && this.#session.status === "open")
      this.submit({ ...draft.command, [draft.field]: draft.text, draft: true });
  }

  /**
   * Sends `command`, which holds the draft's text, and deletes the draft if that succeeds.
   * @param {Command} command
   */
  async submit(command) {
    const draft = this.#draft;
    this.#shouldSend = false;
    const isAccepted = await this.#sendCommand(command);
    if (this.#draft !== draft) return isAccepted;
    if (isAccepted) this.#storeDraft(null);
    else this.#shouldSend ||= this.#session.status !== "open";
    return isAccepted;
  }

  /** @param {Draft | null} draft */
  #storeDraft(draft) {
    this.#draft = draft;
    this.#platform.setItem(this.#storageKey, draft && JSON.stringify(draft));
  }
}
