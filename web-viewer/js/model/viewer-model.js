// The viewer's model: its session, player, camera and edits, and the user actions on them.
/** @import {Command, Reply, Value} from "../proto/messages.js" */
import { _, N_ } from "../proto/language.js";
import { EXPIRED, isDropped, OFFLINE } from "../proto/messages.js";
import { AnswerDraft } from "./answer-draft.js";
import { Autosave } from "./autosave.js";
import { DESIGN_COMMANDS, Edits } from "./edits.js";
import { getRayDirection } from "./projection.js";
import { readTableFile, readTextFile } from "./text-file.js";
import { clamp } from "./util.js";

/**
 * @typedef {object} Platform The browser functions that the model calls.
 * @property {(text: string) => void} showToast
 * @property {(message: string) => void} showEditError
 * @property {(name: string, text: string) => void} saveFile
 * @property {(text: string) => void} printFile
 * @property {(key: string) => string | null} getItem
 * @property {(key: string, value: string | null) => void} setItem
 */

/** The user's own commands of these types end a replay, which would hide their effect. */
const MACHINE_COMMANDS = [...DESIGN_COMMANDS, "config", "best_pin", "replay"];
const DESIGN_REPLACED = N_(
  "The design has been opened. Undo (Ctrl+Z) brings back the previous machine.",
);

export class ViewerModel {
  showsPaths = true;
  showsBlueprint = false;
  /** @type {(values: Record<string, Value>, reply: Reply) => void} */
  onEditReply = () => {};
  /** @type {Record<string, string | null>} Stored items, read once so that tabs are independent. */
  #audioPreferences = {};

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./player.js").Player} player
   * @param {import("./camera.js").Camera} camera
   * @param {import("../app/classroom.js").Classroom} classroom
   * @param {Platform} platform
   */
  constructor(session, player, camera, classroom, platform) {
    this.platform = platform;
    this.classroom = classroom;
    this.session = session;
    this.player = player;
    this.camera = camera;
    this.autosave = new Autosave(session, platform);
    this.answerDraft = new AnswerDraft(session, platform, (command) => this.send(command));
    this.edits = new Edits(session, (values, reply) => {
      if (!isDropped(reply)) {
        this.stopReplay(); // A replay would hide the change.
        const error = reply.type === "error" ? reply : "limit" in reply && reply.limit;
        platform.showEditError(error ? (error.labelled ?? error.message) : "");
      }
      this.onEditReply(values, reply);
    });
  }

  /**
   * Flushes the queued edits, and then sends `command`, which thus acts on the displayed values.
   * @param {Command} command
   * @param {boolean} prints Whether a file in the reply is printed instead of saved.
   * @returns {Promise<boolean>} Whether the daemon executed `command`.
   */
  async send(command, prints = false) {
    const issueTime = Date.now();
    if (command.type === "fire" && !(await this.#confirmEditsBefore(command))) return false;
    this.edits.flush();
    this.autosave.flush();
    const previousConfig = JSON.stringify(this.session.state?.config);
    const reply = await this.session.send(command, issueTime);
    if (reply.type === "error") {
      this.#showError(command, reply);
      return false;
    }
    this.edits.recordCommand(command);
    if (command.type === "answer") this.platform.showEditError(""); // Clears an earlier refusal.
    if (MACHINE_COMMANDS.includes(command.type)) this.stopReplay();
    if (reply.type === "file" && prints) this.platform.printFile(reply.text);
    else if (reply.type === "file") this.platform.saveFile(reply.name, reply.text);
    if (reply.type === "done" && reply.token) this.classroom.storeToken(reply.token);

    const isReplaced =
      command.type === "open" &&
      !this.session.state?.lesson &&
      JSON.stringify(this.session.state?.config) !== previousConfig;
    const notices = [reply.type === "done" && reply.note, isReplaced && _(DESIGN_REPLACED)];
    if (notices.some(Boolean)) this.platform.showToast(notices.filter(Boolean).join(" "));
    return true;
  }

  /**
   * @param {Command} command Is reported as dropped if an edit in flight is dropped.
   * @returns {Promise<boolean>} Whether the room's machine is the one that the controls show.
   */
  async #confirmEditsBefore(command) {
    const session = this.session;
    const { dropCount } = session;
    if (await this.edits.confirmAll()) return true;
    if (session.dropCount > dropCount) {
      session.onDrop(command, session.status === "open" ? EXPIRED : OFFLINE);
    }
    return false;
  }

  /** @type {(command: Command, error: import("../proto/messages.js").ErrorReply) => void} */
  #showError({ type }, error) {
    // A repeated press, or a race with another viewer, gives wrong_phase and is not a user error.
    const isRace = error.code === "wrong_phase" && type !== "undo" && type !== "redo";
    if (isRace || error.code === "replaced" || isDropped(error)) return; // See commands.js.
    const message = error.labelled ?? error.message;
    if (type === "answer") this.platform.showEditError(message);
    else this.platform.showToast(message);
  }

  /**
   * @param {Command} command Is sent with the contents of `file` as its `text`.
   * @param {File} [file]
   * @param {boolean} isTable Whether `file` is a spreadsheet's text, in any usual encoding.
   */
  async sendFile(command, file, isTable = false) {
    if (!file) return;
    const kind = ["lesson", "level", "author"].includes(command.type) ? "lesson" : "design";
    const result = await (isTable ? readTableFile(file) : readTextFile(file, kind));
    if ("error" in result) this.platform.showToast(result.error);
    else await this.send({ ...command, text: result.text });
  }

  /** @param {File} file Goes to the page's chooser of tables, unless it is JSON or there is none. */
  openDroppedFile(file) {
    const chooser = this.session.page?.blocks.find((block) => "accept" in block);
    return chooser?.kind === "chooser" && !/\.json$/i.test(file.name)
      ? this.sendFile(chooser.command, file, true)
      : this.sendFile({ type: "open" }, file);
  }

  get isImperial() {
    const units = this.session.state?.units ?? this.platform.getItem("units");
    return units?.startsWith("imperial") ?? false;
  }

  /**
   * @param {boolean} isImperial
   * @returns {string} The `units` for `view`. With the "_large" form, a desk machine gets small units.
   */
  #getUnitsName(isImperial) {
    const system = isImperial ? "imperial" : "metric";
    return this.session.hello?.formats[`${system}_large`] ? `${system}_large` : system;
  }

  /** Authenticates a new connection, and restores its units, time zone and page. */
  restoreView() {
    const units = this.#getUnitsName(this.isImperial);
    this.classroom.authenticate();
    this.send({ type: "view", units, zone: -new Date().getTimezoneOffset() });
    // Errors are ignored: these commands fail if the classroom has removed this viewer.
    for (const command of this.session.page?.restore ?? []) this.session.send(command);
  }

  toggleUnits() {
    const isImperial = !this.isImperial;
    this.send({ type: "view", units: this.#getUnitsName(isImperial) });
    this.platform.setItem("units", isImperial ? "imperial" : "metric");
  }

  /** @param {"workshop" | "lessons" | "class" | "campaign"} group The side panel's group to open or close. */
  togglePanelGroup(group) {
    if (group !== "class" || this.session.membership) this.send({ type: "view", door: group });
  }

  /**
   * @param {import("./projection.js").Projection} projection
   * @param {number} x In window pixels.
   * @param {number} y
   */
  sendGuess(projection, x, y) {
    const { membership } = this.session;
    if (membership?.guessing && membership.role === "pupil") {
      this.send({ type: "guess", from: projection.eye, toward: getRayDirection(projection, x, y) });
    }
  }

  /** Whether this viewer may tune and fire. */
  get hasControls() {
    return this.session.membership?.controls ?? true;
  }

  /** @returns {{label: string, type: string}} The current action of Space and the Fire button. */
  getPrimaryAction() {
    const { replay } = this.player;
    if (replay) return { label: replay.isPlaying ? _("Pause") : _("Play"), type: "" };
    return this.session.state?.panels.primary ?? { label: _("Fire"), type: "fire" };
  }

  /** @param {{type: string}} [action] A result of getPrimaryAction(), by default the current one. */
  runPrimaryAction({ type } = this.getPrimaryAction()) {
    if (type === "") this.player.replay?.togglePlaying();
    else this.send({ type });
  }

  /** @param {"undo" | "redo"} type */
  stepHistory(type) {
    if (this.hasControls) this.send({ type });
  }

  windMachine() {
    const wasReplaying = this.player.replay !== null;
    this.stopReplay();
    if (this.hasControls || !wasReplaying) this.send({ type: "reset" });
  }

  startReplay() {
    this.player.startReplay();
    if (this.player.replay) this.camera.followStone();
  }

  stopReplay() {
    this.player.replay = null;
  }

  togglePaths() {
    this.showsPaths = !this.showsPaths;
  }

  toggleBlueprint() {
    this.showsBlueprint = !this.showsBlueprint;
  }

  /** Pupils have a separate preference, so that a class is muted whatever was chosen outside it. */
  get #audioPreferenceKey() {
    const role = this.session.membership?.role;
    return role === "pupil" || role === "visitor" ? "pupil-audio" : "audio";
  }

  get isAudioEnabled() {
    const key = this.#audioPreferenceKey;
    this.#audioPreferences[key] ??= this.platform.getItem(key) ?? (key === "audio" ? "on" : "off");
    return this.#audioPreferences[key] === "on";
  }

  toggleAudio() {
    const value = this.isAudioEnabled ? "off" : "on";
    this.#audioPreferences[this.#audioPreferenceKey] = value;
    this.platform.setItem(this.#audioPreferenceKey, value);
  }

  /** @param {number} stepCount Steps of the traverse slider; positive is to the right. */
  stepTraverse(stepCount) {
    const slider = this.session.state?.sliders.traverse;
    if (!slider) return;
    const unconfirmed = this.edits.getUnconfirmed("traverse");
    const startValue = typeof unconfirmed === "number" ? unconfirmed : slider.value;
    const value = clamp(startValue + stepCount * slider.step, slider.min, slider.max);
    this.edits.setFromSlider("traverse", value);
  }
}
