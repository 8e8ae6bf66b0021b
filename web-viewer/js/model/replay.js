// Local playback of the last shot, with seeking, speeds and a close-up. The room is not affected.
import { FRAME_RATE, ShotConstant } from "../proto/wire.js";
import { clamp } from "./util.js";

export class Replay {
  position = 0;
  isPlaying = true;
  /** Whether playback loops over `#releaseWindow`. */
  isCloseUp = false;
  /** Whether a `frames` command awaits its reply. */
  isFetching = false;
  #speeds;
  /** The first and last position of the close-up [frames]. */
  #releaseWindow;

  /**
   * @param {import("./frame-store.js").FrameStore} frameStore
   * @param {import("../proto/messages.js").Tuning} tuning
   */
  constructor(frameStore, { replay_speeds, close_up_margin }) {
    const { constants } = frameStore;
    const margin =
      close_up_margin *
      Math.sqrt(constants[ShotConstant.LONG_ARM] / constants[ShotConstant.GRAVITY]);
    const releaseTime = constants[ShotConstant.RELEASE_TIME];
    this.frameStore = frameStore;
    this.speed = replay_speeds[0];
    this.#speeds = replay_speeds;
    this.#releaseWindow = [releaseTime - margin, releaseTime + margin].map((time) =>
      clamp(time * FRAME_RATE, 0, frameStore.lastIndex),
    );
  }

  get hasRelease() {
    return this.frameStore.constants[ShotConstant.RELEASE_TIME] >= 0;
  }

  /** @param {number} seconds */
  advance(seconds) {
    const awaitsFrames =
      this.frameStore.findFirstMissing() >= 0 &&
      this.position >= this.frameStore.lastContiguousIndex;
    if (!this.isPlaying || awaitsFrames) return;
    this.position += seconds * FRAME_RATE * this.speed;
    if (this.isCloseUp) {
      const [first, last] = this.#releaseWindow;
      if (this.position > last) this.position = first;
    } else if (this.position >= this.frameStore.lastIndex) {
      this.position = this.frameStore.lastIndex;
      this.isPlaying = false;
    }
  }

  /** @param {number} position */
  seek(position) {
    const [first, last] = this.#releaseWindow;
    this.isCloseUp &&= position >= first && position <= last;
    this.position = clamp(position, 0, this.frameStore.lastIndex);
    this.isPlaying = false;
  }

  togglePlaying() {
    if (this.position === this.frameStore.lastIndex) this.position = 0;
    this.isPlaying = !this.isPlaying;
  }

  cycleSpeed() {
    this.speed = this.#speeds[(this.#speeds.indexOf(this.speed) + 1) % this.#speeds.length];
  }

  toggleCloseUp() {
    if (!this.hasRelease) return;
    this.isCloseUp = !this.isCloseUp;
    this.speed = this.#speeds[this.isCloseUp ? this.#speeds.length - 1 : 0];
    this.isPlaying = true;
    if (this.isCloseUp) this.position = this.#releaseWindow[0];
  }
}
