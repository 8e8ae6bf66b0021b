// Replaces connection.js in the offline page. It runs the daemon's room code as WebAssembly, which
// emits the same messages as over a socket.
/** @import {Command, ErrorReply, State} from "../proto/messages.js" */
/** @import {Connection as DaemonConnection, Listener} from "./connection.js" */
import { readAsset } from "./offline-assets.js";
import { OfflineStore } from "./offline-store.js";
import { loadRoom } from "./wasm-room.js";

const TICK_MS = 1000 / 30;
const TIME_SLICE_MS = 6; // The time budget of analysis jobs in one run of the event loop.

const store = new OfflineStore(() => localStorage);
const room = await loadRoom(await readAsset("room").arrayBuffer(), (batch) => store.save(batch));

/** @type {(tags: string) => Promise<import("../proto/language.js").Catalogue>} */
export async function fetchCatalogue(tags) {
  return room.getLanguage(tags);
}

/** @implements {Pick<DaemonConnection, keyof DaemonConnection>} */
export class Connection {
  tokenStore = null;
  /** @type {Listener | null} */
  #listener = null;
  /** @type {Command[]} */
  #commandQueue = [];
  #tickTimer = 0;
  /** Schedules a run without a timer's minimum delay of 4 ms, or 1 s in a hidden tab. */
  #wakeChannel = new MessageChannel();
  #isScheduled = false;
  /** Whether another tab may have written to the store since this one loaded it. */
  #isOutdated = false;

  /** @param {Listener} listener */
  open(listener) {
    this.#listener = listener;
    this.#wakeChannel.port1.onmessage = () => this.#runEventLoop();
    // All tabs share one room, so that no tab overwrites another's changes with an older state.
    addEventListener("storage", () => this.#scheduleReload());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#scheduleReload());
    store.loadChanges(room);
    this.#scheduleRun();
  }

  /** @param {Command} command */
  send(command) {
    this.#commandQueue.push(command);
    this.#scheduleRun();
    return true;
  }

  /** @type {(command: Command) => State | ErrorReply} */
  request(command) {
    this.#scheduleRun();
    return JSON.parse(new TextDecoder().decode(room.executeRequest(command)));
  }

  /** @returns {Promise<never>} */
  createClass() {
    return Promise.reject(new Error("There is no daemon."));
  }

  /** Returns the shot log, whose two forms are the only room files of the offline page. */
  async fetchRoomFile(/** @type {string} */ name) {
    return new Blob([
      room.executeRequest({ type: "log", short: name === "shots-short.csv" }, true),
    ]);
  }

  async fetchScene() {
    return room.encodeScene();
  }

  async fetchShaders() {
    return readAsset("shaders").json();
  }

  #scheduleRun() {
    if (!this.#isScheduled) this.#wakeChannel.port2.postMessage(null);
    this.#isScheduled = true;
  }

  #scheduleReload() {
    this.#isOutdated = true;
    this.#scheduleRun();
  }

  #deliverMessages() {
    for (let message; (message = room.readNextMessage());) this.#listener?.onMessage(message);
  }

  #runEventLoop() {
    this.#isScheduled = false;
    this.#deliverMessages();
    if (this.#isOutdated && room.canReceiveCommand()) {
      this.#isOutdated = false;
      store.loadChanges(room);
      this.#deliverMessages();
    }
    while (this.#commandQueue.length > 0 && room.canReceiveCommand()) {
      room.receiveCommand(/** @type {Command} */ (this.#commandQueue.shift()));
      this.#deliverMessages();
    }
    const deadline = performance.now() + TIME_SLICE_MS;
    while (room.runJobSlice() && performance.now() < deadline);

    clearTimeout(this.#tickTimer);
    if (room.advancePlayback()) this.#tickTimer = setTimeout(() => this.#runEventLoop(), TICK_MS);
    this.#deliverMessages();
    // Checked last, since delivering a message can start a job or unblock a command.
    const hasInput = this.#commandQueue.length > 0 || this.#isOutdated;
    if (room.hasJobs() || (hasInput && room.canReceiveCommand())) this.#scheduleRun();
  }
}
