// Decodes a WebSocket's messages, some of which are gzipped, and keeps them in order of arrival.
/** @import {Message} from "../proto/messages.js" */

const GZIP_FIRST_BYTE = 0x1f;
const JSON_FIRST_BYTE = 0x7b;

const getFirstByte = (/** @type {ArrayBuffer} */ buffer) => new DataView(buffer).getUint8(0);

/** @type {(gzip: ArrayBuffer) => Promise<Message | ArrayBuffer>} */
async function decompressMessage(gzip) {
  const stream = new Response(gzip).body?.pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).arrayBuffer();
  return getFirstByte(data) === JSON_FIRST_BYTE ? JSON.parse(new TextDecoder().decode(data)) : data;
}

/** @type {(data: string | ArrayBuffer) => Message | ArrayBuffer | Promise<Message | ArrayBuffer>} */
export function decodeMessage(data) {
  if (typeof data === "string") return JSON.parse(data);
  return getFirstByte(data) === GZIP_FIRST_BYTE ? decompressMessage(data) : data;
}

/** Delivers one socket's events in order, and at once unless an earlier one is still a promise. */
export class OrderedEvents {
  #isActive;
  #pendingCount = 0;
  #lastDelivery = Promise.resolve();

  /** @param {() => boolean} isActive Once it returns false, pending events are dropped. */
  constructor(isActive) {
    this.#isActive = isActive;
  }

  /**
   * @template Value
   * @param {Value | Promise<Value>} value
   * @param {(value: Value) => void} handle
   */
  deliver(value, handle) {
    if (this.#pendingCount === 0 && !(value instanceof Promise)) return handle(value);
    this.#pendingCount++;
    this.#lastDelivery = this.#lastDelivery
      .then(() => value)
      .then((result) => (this.#isActive() ? handle(result) : undefined))
      .catch((error) => reportError(error))
      .finally(() => this.#pendingCount--);
  }
}
