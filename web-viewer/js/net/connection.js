// The transport to the daemon: a reconnecting WebSocket, and HTTP requests.
/** @import {Command, Message, ErrorReply, State} from "../proto/messages.js" */
/** @import {TokenStore} from "../app/token-store.js" */
import { Heartbeat } from "../model/heartbeat.js";
import { _, getRequestedTags } from "../proto/language.js";
import { OFFLINE } from "../proto/messages.js";
import { unpackScene } from "../proto/wire.js";
import { decodeMessage, OrderedEvents } from "./socket-messages.js";

/** The assets of the same version as this module. */
const ASSET_DIRECTORY = new URL("../../", import.meta.url).pathname;
const TRY_AGAIN_LATER = 1013;
const MIN_RETRY_MS = 200;
const MAX_RETRY_MS = 2000;
const CATALOGUE_TIMEOUT_MS = 10000; // The socket is not opened until the first catalogue arrives.

const makeLanguageQuery = (tags = getRequestedTags()) => new URLSearchParams({ language: tags });

/**
 * @typedef {object} Listener
 * @property {(message: Message | ArrayBuffer) => void} onMessage
 * @property {(reason: string) => void} onClose Called each time the socket closes or fails to open,
 *   with the daemon's reason if it rejected this viewer.
 * @property {() => void} onIdle Called when the socket has been idle, to send a ping.
 * @property {() => void} onSilence Called when the socket has gone silent. The socket stays open.
 */

export class Connection {
  /** @type {TokenStore | null} Null on the offline page. */
  tokenStore;
  #roomPath;
  #getUnits;
  #retryMs = MIN_RETRY_MS;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Listener | null} */
  #listener = null;
  #heartbeat = new Heartbeat({
    onIdle: () => this.#listener?.onIdle(),
    onSilence: () => this.#listener?.onSilence(),
    onTimeout: () => this.#replaceSocket(),
  });

  /**
   * The offline page's Connection calls neither function.
   * @param {() => TokenStore} createTokenStore
   * @param {() => string} getUnits Returns the units of a new socket's first messages.
   */
  constructor(createTokenStore, getUnits) {
    this.#getUnits = getUnits;
    this.tokenStore = createTokenStore();
    this.#roomPath = this.tokenStore.roomPath;
  }

  /**
   * Opens the socket, and reopens it with exponential backoff whenever it closes.
   * @param {Listener} listener
   */
  open(listener) {
    const origin = location.origin.replace("http", "ws");
    const query = makeLanguageQuery();
    query.set("units", this.#getUnits());
    if ("DecompressionStream" in globalThis) query.set("gzip", "1"); // Safari has it from 16.4.
    if (this.tokenStore?.token) query.set("wait", "1"); // `enter` will choose another room.
    const socket = new WebSocket(`${origin}${this.#roomPath}/ws?${query}`);
    socket.binaryType = "arraybuffer";
    const events = new OrderedEvents(() => this.#socket === socket);
    socket.onmessage = ({ data }) => {
      this.#retryMs = MIN_RETRY_MS;
      this.#heartbeat.reset();
      events.deliver(decodeMessage(data), (message) => listener.onMessage(message));
    };
    socket.onclose = (event) => events.deliver(event, () => this.#handleClose(event, listener));
    this.#socket = socket;
    this.#listener = listener;
    this.#heartbeat.reset();
  }

  /** @type {(event: CloseEvent, listener: Listener) => void} */
  #handleClose({ code, reason }, listener) {
    this.#socket = null;
    listener.onClose(code === TRY_AGAIN_LATER ? reason : "");
    if (code === TRY_AGAIN_LATER) this.#retryMs = 2 * MAX_RETRY_MS;
    setTimeout(() => this.open(listener), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
  }

  /** Does not wait for the close event, which a silent network delays by a minute or more. */
  #replaceSocket() {
    const socket = this.#socket;
    if (!socket || !this.#listener) return;
    if (socket.readyState === WebSocket.OPEN) this.#heartbeat.backOff();
    socket.onmessage = socket.onclose = null;
    socket.close();
    this.#listener.onClose("");
    this.open(this.#listener);
  }

  /** @type {(command: Command) => boolean} Returns false if the socket is not open. */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  /**
   * Sends `command` by synchronous HTTP. Only script-api.js may block in this way.
   * @param {Command} command
   * @returns {State | ErrorReply}
   */
  request(command) {
    const request = new XMLHttpRequest();
    request.open("POST", `${this.#roomPath}/command`, false);
    for (const [name, value] of Object.entries(this.tokenStore?.headers ?? {}))
      request.setRequestHeader(name, value);
    request.send(JSON.stringify(command));
    return JSON.parse(request.responseText);
  }

  /**
   * @param {object} design
   * @returns {Promise<{type: "class", code: string, secret: string} | ErrorReply>}
   */
  createClass(design) {
    const request = fetch(`/classes?${makeLanguageQuery()}`, {
      method: "POST",
      body: JSON.stringify(design),
    });
    return request.then((response) => response.json()).catch(() => OFFLINE);
  }

  /** @type {(name: string) => Promise<Blob | ErrorReply>} */
  fetchRoomFile(name) {
    const url = new URL(`${this.#roomPath}/${name}`, location.origin);
    url.searchParams.set("language", getRequestedTags());
    const request = fetch(url, { headers: this.tokenStore?.headers });
    return request
      .then((response) => (response.ok ? response.blob() : response.json()))
      .catch(() => OFFLINE);
  }

  /** @returns {Promise<ArrayBuffer>} */
  async fetchScene() {
    const scene = await (await fetchAsset("packed-scene.bin")).arrayBuffer();
    unpackScene(scene);
    return scene;
  }

  /** @returns {Promise<Record<string, string>>} The text of each file of shaders/, by its name. */
  async fetchShaders() {
    return (await fetchAsset("shaders.json")).json();
  }
}

/** @type {(tags: string) => Promise<import("../proto/language.js").Catalogue>} */
export async function fetchCatalogue(tags) {
  const signal = AbortSignal.timeout(CATALOGUE_TIMEOUT_MS);
  return (await fetchAsset(`language.json?${makeLanguageQuery(tags)}`, { signal })).json();
}

/** @type {(name: string, options?: RequestInit) => Promise<Response>} */
async function fetchAsset(name, options) {
  const response = await fetch(ASSET_DIRECTORY + name, options).catch(() => null);
  if (!response?.ok) throw new Error(_("{1} did not arrive. Reload this page.", name));
  return response;
}
