// Selects one of the daemon's camera poses, and adds orbit, zoom and transitions between views.
/** @import {Tuning} from "../proto/messages.js" */
/** @import {Pose} from "./projection.js" */
/** @import {RenderState} from "./player.js" */
import { Channel, readVec3, ShotConstant } from "../proto/wire.js";
import { addScaled, clamp, lerp, subtract } from "./util.js";

/** @typedef {"chase" | "wide" | "trebuchet"} Mode */

/** @type {Mode[]} */
const MODES = ["chase", "wide", "trebuchet"];

/** @type {(constants: Float32Array, offset: number) => Pose} */
function readPose(constants, offset) {
  const [eye, target] = [readVec3(constants, offset), readVec3(constants, offset + 4)];
  return { eye, target, halfWidth: constants[offset + 3], halfHeight: constants[offset + 7] };
}

/** @type {(from: Pose, to: Pose, fraction: number) => Pose} */
function interpolatePose(from, to, fraction) {
  return {
    eye: lerp(from.eye, to.eye, fraction),
    target: lerp(from.target, to.target, fraction),
    halfWidth: from.halfWidth + (to.halfWidth - from.halfWidth) * fraction,
    halfHeight: from.halfHeight + (to.halfHeight - from.halfHeight) * fraction,
  };
}

/**
 * @param {Pose} pose
 * @param {Pose} from
 * @param {Pose} to
 * @returns {Pose} `pose`, translated by the displacement from `from` to `to`.
 */
function translatePose(pose, from, to) {
  const eye = addScaled(pose.eye, subtract(to.eye, from.eye), 1);
  return { ...pose, eye, target: addScaled(pose.target, subtract(to.target, from.target), 1) };
}

/**
 * Eases from `from` to `to`. A long move is raised, to clear the scenery between them.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} progress 0…1
 * @param {number} liftFraction
 */
function interpolateArc(from, to, progress, liftFraction) {
  const pose = interpolatePose(from, to, progress * progress * (3 - 2 * progress));
  const travelDistance = Math.hypot(...subtract(to.eye, from.eye));
  const viewDistance = Math.hypot(...subtract(to.eye, to.target));
  const lift =
    liftFraction * Math.max(travelDistance - viewDistance, 0) * Math.sin(Math.PI * progress);
  pose.eye[1] += lift;
  pose.target[1] += lift;
  return pose;
}

export class Camera {
  /** `hello.feel`. Must be set before the first call of advance(). */
  tuning = /** @type {Tuning} */ ({});
  /** @type {Mode} */
  mode;
  /** @type {Pose | null} The last result of advance(). */
  pose = null;

  #isModeSelected = false;
  #isOverview = false;
  #yaw = 0;
  #pitch = 0;
  #zoom = 1;
  /** The elapsed time of the idle drift, which stops at the first drag [s]. */
  #driftTime = 0;
  #wasDragged = false;
  #wasFired = false;
  /** Identifies the mode and shot in view. A change starts a transition. */
  #viewKey = "";
  /** @type {Pose | null} The start of a transition. Is translated with a moving goal. */
  #blendStart = null;
  /** @type {Pose | null} */
  #previousGoal = null;
  /** @type {Pose | null} Lets a transition at release follow the last frame's motion. */
  #previousChasePose = null;
  #blendProgress = 1;

  /** @param {boolean} reducedMotion */
  constructor(reducedMotion) {
    this.reducedMotion = reducedMotion;
    this.mode = this.#defaultMode;
  }

  /** @returns {Mode} */
  get #defaultMode() {
    return this.reducedMotion || this.#isOverview ? "wide" : "trebuchet";
  }

  cycleMode() {
    this.mode = MODES[(MODES.indexOf(this.mode) + 1) % MODES.length];
    this.#isModeSelected = true;
    this.#zoom = 1;
  }

  /** @param {boolean} isOverview Makes "wide" the default mode, for guessing rounds. */
  setOverview(isOverview) {
    if (isOverview === this.#isOverview) return;
    this.#isOverview = isOverview;
    this.mode = this.#defaultMode;
  }

  /** Selects the mode for a stone in flight. */
  followStone() {
    this.mode = this.reducedMotion ? "wide" : "chase";
    this.#zoom = 1;
  }

  /**
   * Applies a drag. Has an effect only in the "trebuchet" mode.
   * @param {number} deltaX In window pixels.
   * @param {number} deltaY
   */
  orbit(deltaX, deltaY) {
    if (!this.pose || this.mode !== "trebuchet") return;
    const { turn_per_pixel, steepest_orbit } = this.tuning;
    this.#wasDragged = true;
    this.#yaw += turn_per_pixel * deltaX;
    this.#pitch = clamp(this.#pitch + turn_per_pixel * deltaY, 0, steepest_orbit);
  }

  /** @param {number} factor Above 1 zooms in. */
  zoomBy(factor) {
    if (!this.pose) return;
    this.#zoom = clamp(this.#zoom * factor, this.tuning.least_zoom, this.tuning.most_zoom);
  }

  /**
   * @param {RenderState} renderState
   * @param {boolean} isCloseUp Whether to use the release view in place of the mode's view.
   * @param {number} seconds The time since the last call.
   */
  advance(renderState, isCloseUp, seconds) {
    const { tuning } = this;
    const { constants, isFired } = renderState;
    const wasShowingLaunch = this.#wasFired && this.mode === "trebuchet";
    this.#updateMode(renderState);
    const startsChase = wasShowingLaunch && this.mode === "chase";
    if (!this.#wasDragged && !this.reducedMotion && !isFired) this.#driftTime += seconds;

    // The views of a redacted shot are revised together with its end time.
    const shotKey = [constants[ShotConstant.SHOT], isFired && constants[ShotConstant.END_TIME]];
    const viewKey = isCloseUp ? "release" : `${this.mode} ${shotKey}`;
    if (viewKey !== this.#viewKey) {
      this.#viewKey = viewKey;
      this.#blendStart = this.pose;
      this.#previousGoal = startsChase ? this.#previousChasePose : null;
      this.#blendProgress = 0;
    }
    this.#previousChasePose = this.#getChasePose(renderState);
    const blendSeconds = this.reducedMotion ? tuning.gentle_blend_seconds : tuning.blend_seconds;
    this.#blendProgress = Math.min(this.#blendProgress + seconds / blendSeconds, 1);

    const goal = this.#getGoalPose(renderState, isCloseUp);
    goal.halfWidth /= this.#zoom;
    goal.halfHeight /= this.#zoom;
    if (this.#blendStart && this.#blendProgress < 1) {
      this.#blendStart = translatePose(this.#blendStart, this.#previousGoal ?? goal, goal);
      this.#previousGoal = goal;
      this.pose = interpolateArc(this.#blendStart, goal, this.#blendProgress, tuning.hop);
    } else if (this.pose && (!isFired || this.reducedMotion)) {
      // Smooths the jumps that sliders cause while loaded, and every view under reduced motion.
      this.pose = interpolatePose(this.pose, goal, 1 - Math.exp(-seconds / tuning.settle_seconds));
    } else {
      this.pose = goal;
    }
    return this.pose;
  }

  /** @param {RenderState} renderState */
  #updateMode({ isFired, isReleased }) {
    if (this.#wasFired && !isFired) {
      if (this.mode !== "wide") this.mode = this.#defaultMode;
      this.#isModeSelected = false;
    }
    this.#wasFired = isFired;
    if (isReleased && !this.#isModeSelected && this.mode === "trebuchet") this.followStone();
  }

  /** @type {(renderState: RenderState, isCloseUp: boolean) => Pose} Returns a new pose, without zoom. */
  #getGoalPose(renderState, isCloseUp) {
    if (isCloseUp) return readPose(renderState.constants, ShotConstant.RELEASE_VIEW);
    if (this.mode === "chase") return this.#getChasePose(renderState);
    if (this.mode === "wide") return readPose(renderState.constants, ShotConstant.WIDE_VIEW);
    return this.#getOrbitedPose(readPose(renderState.constants, ShotConstant.MACHINE_VIEW));
  }

  /** @type {(renderState: RenderState) => Pose} */
  #getChasePose({ constants, frame, isReleased, timeSinceEnd }) {
    // CHASE_TARGET includes the impact shake, and STONE does not.
    const ignoresShake = this.reducedMotion && isReleased && timeSinceEnd > 0;
    return {
      ...readPose(constants, ShotConstant.MACHINE_VIEW),
      eye: readVec3(frame, Channel.CHASE_EYE),
      target: readVec3(frame, ignoresShake ? Channel.STONE : Channel.CHASE_TARGET),
    };
  }

  /**
   * Rotates the eye of `pose` about its target. Pitch only rises, which keeps the eye above the camp.
   * @param {Pose} pose
   */
  #getOrbitedPose(pose) {
    const [x, y, z] = subtract(pose.eye, pose.target);
    const { drift_angle, drift_rate } = this.tuning;
    const drift = drift_angle * (1 - Math.cos(drift_rate * this.#driftTime));
    const yaw = Math.atan2(z, x) + this.#yaw + drift;
    const pitch = Math.atan2(y, Math.hypot(x, z)) + this.#pitch;
    const horizontalScale = Math.cos(pitch);
    const eye = addScaled(
      pose.target,
      [horizontalScale * Math.cos(yaw), Math.sin(pitch), horizontalScale * Math.sin(yaw)],
      Math.hypot(x, y, z),
    );
    return { ...pose, eye };
  }
}
