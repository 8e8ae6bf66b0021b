// Detects a socket that has gone silent, which a browser does not report for minutes.
// Counts timer ticks and not elapsed time, so that a throttled background tab, system sleep or a
// blocked main thread is not taken for silence.

const TICK_MS = 1000;
const PING_TICKS = 4;
const SILENCE_TICKS = 9;
const MAX_TIMEOUT_TICKS = 72;

/**
 * @typedef {object} HeartbeatHandlers
 * @property {() => void} onIdle Called after PING_TICKS without a message.
 * @property {() => void} onSilence Called after SILENCE_TICKS without a message.
 * @property {() => void} onTimeout Called when the socket must be replaced.
 */

export class Heartbeat {
  #handlers;
  #silentTicks = 0;
  #ticksSinceSilence = 0;
  #timeoutTicks = SILENCE_TICKS;

  /** @param {HeartbeatHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    setInterval(() => this.#handleTick(), TICK_MS);
  }

  /** Call for each new socket and each message. */
  reset() {
    this.#silentTicks = 0;
  }

  /**
   * Doubles the timeout, until the connection has been healthy for MAX_TIMEOUT_TICKS. A browser
   * reports only whole messages, so a slow download looks like silence, and would never
   * complete if every socket had the same timeout.
   */
  backOff() {
    this.#timeoutTicks = Math.min(2 * this.#timeoutTicks, MAX_TIMEOUT_TICKS);
  }

  #handleTick() {
    const silentTicks = ++this.#silentTicks;
    this.#ticksSinceSilence = silentTicks < SILENCE_TICKS ? this.#ticksSinceSilence + 1 : 0;
    if (this.#ticksSinceSilence >= MAX_TIMEOUT_TICKS) this.#timeoutTicks = SILENCE_TICKS;

    if (silentTicks === PING_TICKS) this.#handlers.onIdle();
    if (silentTicks === SILENCE_TICKS) this.#handlers.onSilence();
    if (silentTicks === this.#timeoutTicks) this.#handlers.onTimeout();
  }
}
