// Plays a streaming shot a few frames behind the newest one, to absorb network jitter.
/** @import {Tuning} from "../proto/messages.js" */
import { FRAME_RATE } from "../proto/wire.js";
import { clamp } from "./util.js";

export class JitterBuffer {
  position = 0;
  /** Grows at each underrun, decays with time and persists across shots [frames]. */
  targetDepth = 0;

  /**
   * @param {import("./frame-store.js").FrameStore} frameStore
   * @param {Tuning} tuning
   * @param {number} seconds The time since the last call.
   * @param {number | null} pausedTick The tick at which the room is paused.
   */
  advance(frameStore, tuning, seconds, pausedTick) {
    const end = Math.min(frameStore.newestIndex, pausedTick ?? Infinity);
    const isStreaming = pausedTick === null && frameStore.newestIndex < frameStore.lastIndex;
    const decayedDepth = this.targetDepth - tuning.buffer_decay * seconds;
    this.targetDepth = clamp(decayedDepth, tuning.least_buffer, tuning.most_buffer);

    const excessFrameCount = end - this.position - this.targetDepth;
    const correctedRate = 1 + excessFrameCount * tuning.pace_per_frame;
    const rate = isStreaming ? clamp(correctedRate, tuning.slowest_pace, tuning.fastest_pace) : 1;
    const nextPosition = this.position + seconds * FRAME_RATE * rate;
    if (isStreaming && nextPosition > end && this.position < end)
      this.targetDepth += tuning.buffer_growth;

    const skipThreshold = pausedTick === null ? tuning.skip_beyond : tuning.paused_skip_beyond;
    const isFarBehind = end - nextPosition > this.targetDepth + skipThreshold;
    const position = isFarBehind
      ? end - (isStreaming ? this.targetDepth : 0)
      : Math.min(nextPosition, end);
    this.position = frameStore.findPlayablePosition(position);
  }
}
