// Stores the frames of one shot as they arrive, and tracks which are missing.
/** @import {Packet} from "../proto/wire.js" */
import { Channel, FRAME_FLOATS, getFloats, ModelSection } from "../proto/wire.js";

/**
 * Writes to `out` the frame at the fractional index `position`, which must be within `frames`.
 * @param {Float32Array} frames
 * @param {number} position
 * @param {Float32Array} out
 */
export function interpolateFrame(frames, position, out) {
  const earlierOffset = Math.floor(position) * FRAME_FLOATS;
  const laterOffset = Math.ceil(position) * FRAME_FLOATS;
  const fraction = position % 1;
  for (let i = 0; i < FRAME_FLOATS; i++) {
    const earlier = frames[earlierOffset + i];
    out[i] = earlier + (frames[laterOffset + i] - earlier) * fraction;
  }
  out[Channel.PHASE] = frames[earlierOffset + Channel.PHASE];
}

export class FrameStore {
  /** The highest index that has been received. */
  newestIndex = 0;
  frames = new Float32Array();
  #isReceived = new Uint8Array();

  /** @param {Packet} renderModel A SHOT message. */
  constructor(renderModel) {
    this.renderModel = renderModel;
    this.shotNumber = renderModel.shot;
    this.updateModel(renderModel);
  }

  get constants() {
    return getFloats(this.renderModel, ModelSection.CONSTANTS);
  }

  get lastIndex() {
    return this.renderModel.first - 1;
  }

  /**
   * @param {Packet} renderModel A SHOT message.
   * @returns {boolean} Whether `renderModel` has this shot's constants, such as its impact point.
   */
  hasSameConstants(renderModel) {
    const { constants } = this;
    return getFloats(renderModel, ModelSection.CONSTANTS).every((value, index) =>
      Object.is(value, constants[index]),
    );
  }

  /** @param {Packet} renderModel A revised SHOT message for the same shot. Keeps the frames. */
  updateModel(renderModel) {
    const frames = new Float32Array(renderModel.first * FRAME_FLOATS);
    const isReceived = new Uint8Array(renderModel.first);
    frames.set(this.frames.subarray(0, frames.length));
    isReceived.set(this.#isReceived.subarray(0, isReceived.length));
    this.renderModel = renderModel;
    this.frames = frames;
    this.#isReceived = isReceived;
    this.addFrames(0, getFloats(renderModel, ModelSection.FRAMES));
  }

  /** @type {(first: number, frames: Float32Array) => void} */
  addFrames(first, frames) {
    const end = first + frames.length / FRAME_FLOATS;
    this.frames.set(frames, first * FRAME_FLOATS);
    this.#isReceived.fill(1, first, end);
    this.newestIndex = Math.max(this.newestIndex, end - 1);
  }

  /** @returns {number} The index of the first frame not yet received, or −1. */
  findFirstMissing() {
    return this.#isReceived.indexOf(0);
  }

  /** The highest index up to which every frame has been received. */
  get lastContiguousIndex() {
    const missingIndex = this.findFirstMissing();
    return missingIndex < 0 ? this.lastIndex : missingIndex - 1;
  }

  /**
   * @param {number} position At most `newestIndex`.
   * @returns {number} `position` or, if it is in a gap, the index of the next received frame.
   */
  findPlayablePosition(position) {
    const isPlayable =
      this.#isReceived[Math.floor(position)] && this.#isReceived[Math.ceil(position)];
    return isPlayable ? position : this.#isReceived.indexOf(1, Math.ceil(position));
  }
}
