// The offline page's machine and shot log in local storage, shared by all tabs.
// Each shot has a key of its own, so tabs that fire at once cannot overwrite each other's.

/**
 * @typedef {{number: number, time: number}} ShotRow simd/offline/browser_platform.c defines the other fields.
 * @typedef {{room?: object, shot?: ShotRow}} WriteBatch
 */

const ROOM_KEY = "offline room";
const SHOT_KEY_PREFIX = "offline shot ";
const MAX_SHOT_NUMBER = 1e9; // TREB_MAX_STORED_COUNT.
const MAX_STORED_SHOTS = 1000; // The notice in simd/offline/browser_platform.c repeats this value.

/** @type {(text: string | null) => ShotRow | null} Returns null if `text` is not a row. */
function parseShot(text) {
  try {
    const row = JSON.parse(text ?? "");
    const hasValidNumber = Number.isInteger(row.number) && row.number <= MAX_SHOT_NUMBER;
    return hasValidNumber && Number.isFinite(row.time) ? row : null;
  } catch {
    return null;
  }
}

/** @type {(a: [string, ShotRow], b: [string, ShotRow]) => number} */
const compareShotEntries = ([, a], [, b]) => a.number - b.number || a.time - b.time;

export class OfflineStore {
  #getStorage;
  /** @type {Map<string, ShotRow>} By key, oldest first. */
  #storedShots = new Map();
  /** @type {Map<string, ShotRow>} Shots whose write failed; each save retries them. */
  #unsavedShots = new Map();
  /** A stored room that cannot be read may be a later version's, and is not overwritten. */
  #isRoomWritable = true;
  /** @type {string | null} The item ROOM_KEY, as this tab last loaded or saved it. */
  #roomText = null;

  /** @param {() => Storage} getStorage Throws if the browser denies the page storage. */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /**
   * Loads into `room` every stored item that this tab has neither loaded nor saved before.
   * @param {{openRoom: (documents: string) => boolean, replaceLog: (rows: ShotRow[]) => void}} room
   */
  loadChanges(room) {
    const storage = this.#openStorage();
    const roomText = storage?.getItem(ROOM_KEY) ?? this.#roomText ?? "{}";
    if (roomText !== this.#roomText) {
      this.#isRoomWritable = room.openRoom(roomText);
      if (!this.#isRoomWritable && this.#roomText === null) room.openRoom("{}");
      this.#roomText = roomText;
    }
    if (storage && this.#readShots(storage)) room.replaceLog(this.#listShots());
  }

  /**
   * @param {WriteBatch} batch
   * @returns {boolean} Whether all of `batch`, and every earlier shot, is now stored.
   */
  save({ room, shot }) {
    if (shot) {
      const [suffix] = crypto.getRandomValues(new Uint32Array(1));
      this.#unsavedShots.set(`${SHOT_KEY_PREFIX}${shot.number} ${suffix}`, shot);
    }
    const isRoomSaved = !room || this.#saveRoom(room);
    for (const [key, row] of this.#unsavedShots) {
      if (!this.#writeItem(key, JSON.stringify(row))) return false;
      this.#unsavedShots.delete(key);
      this.#storedShots.set(key, row);
      this.#removeExcessShots();
    }
    return isRoomSaved;
  }

  #removeExcessShots() {
    for (const key of this.#storedShots.keys()) {
      if (this.#storedShots.size <= MAX_STORED_SHOTS) return;
      this.#getStorage().removeItem(key);
      this.#storedShots.delete(key);
    }
  }

  /** @returns {Storage | null} Null if the browser denies storage. */
  #openStorage() {
    try {
      return this.#getStorage();
    } catch {
      return null;
    }
  }

  /**
   * @param {Storage} storage
   * @returns {boolean} Whether `storage` has a shot that is new to this tab.
   */
  #readShots(storage) {
    /** @type {[string, ShotRow][]} */
    const entries = [];
    for (const key of Object.keys(storage).filter((name) => name.startsWith(SHOT_KEY_PREFIX))) {
      const row = this.#storedShots.get(key) ?? parseShot(storage.getItem(key));
      if (row) entries.push([key, row]);
    }
    const hasNewShot = entries.some(([key]) => !this.#storedShots.has(key));
    this.#storedShots = new Map(entries.sort(compareShotEntries));
    return hasNewShot;
  }

  /** @returns {ShotRow[]} Renumbered where tabs that fired at once gave two shots one number. */
  #listShots() {
    let lastNumber = 0;
    return [...this.#storedShots, ...this.#unsavedShots]
      .sort(compareShotEntries)
      .map(([, row]) => ({ ...row, number: (lastNumber = Math.max(row.number, lastNumber + 1)) }));
  }

  /** @type {(room: object) => boolean} Returns whether `room` was stored. */
  #saveRoom(room) {
    const text = JSON.stringify({ room });
    if (!this.#isRoomWritable || !this.#writeItem(ROOM_KEY, text)) return false;
    this.#roomText = text;
    return true;
  }

  /** @type {(key: string, text: string) => boolean} Returns false if storage is full or denied. */
  #writeItem(key, text) {
    try {
      this.#getStorage().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
