// Builds the perspective projection that fits a camera pose into the viewport left by the panels.
/** @import {Vec3} from "../proto/messages.js" */
import { addScaled, cross, dot, normalize, subtract } from "./util.js";

/**
 * @typedef {object} Pose
 * @property {Vec3} eye
 * @property {Vec3} target
 * @property {number} halfWidth The tangent of the minimum horizontal half-angle of view.
 * @property {number} halfHeight
 *
 * @typedef {{left: number, top: number, right: number, bottom: number}} Rect In window pixels.
 *
 * @typedef {object} Projection
 * @property {Vec3} eye
 * @property {Vec3} right
 * @property {Vec3} up
 * @property {Vec3} forward
 * @property {number} near [m]
 * @property {number} focalLength Window pixels per unit of tangent.
 * @property {number} x The principal point, in window pixels.
 * @property {number} y
 */

/**
 * Fits `pose` to `viewport` by focal length alone, since moving the eye could put it inside a wall.
 * @param {Pose} pose
 * @param {Rect} viewport
 */
export function fitProjection({ eye, target, halfWidth, halfHeight }, viewport) {
  const forward = normalize(subtract(target, eye));
  const right = normalize(cross(forward, [0, 1, 0]));
  const width = Math.max(viewport.right - viewport.left, 1);
  const height = Math.max(viewport.bottom - viewport.top, 1);
  return {
    eye,
    right,
    up: cross(right, forward),
    forward,
    near: 0.025 * Math.hypot(...subtract(target, eye)),
    focalLength: Math.min(width / halfWidth, height / halfHeight) / 2,
    x: viewport.left + width / 2,
    y: viewport.top + height / 2,
  };
}

/**
 * @param {Projection} projection
 * @param {Vec3} point
 * @returns {{x: number, y: number} | null} In window pixels; null if `point` is behind the near plane.
 */
export function projectPoint(projection, point) {
  const offset = subtract(point, projection.eye);
  const depth = dot(offset, projection.forward);
  if (depth < projection.near) return null;
  return {
    x: projection.x + (projection.focalLength * dot(offset, projection.right)) / depth,
    y: projection.y - (projection.focalLength * dot(offset, projection.up)) / depth,
  };
}

/**
 * @param {Projection} projection
 * @param {number} x In window pixels.
 * @param {number} y
 * @returns {Vec3} The direction of the ray through (`x`, `y`), not normalized.
 */
export function getRayDirection(projection, x, y) {
  const { forward, right, up, focalLength } = projection;
  const horizontal = addScaled(forward, right, (x - projection.x) / focalLength);
  return addScaled(horizontal, up, (projection.y - y) / focalLength);
}

/**
 * @param {Projection} projection
 * @param {number} width The window's width, in pixels.
 * @param {number} height
 * @returns {(min: Vec3, max: Vec3) => boolean} Tests whether a box may intersect the frustum.
 */
export function makeFrustumTest({ eye, right, up, forward, focalLength, x, y }, width, height) {
  // For each window edge: its axis, the inward sign, and its distance from the principal point.
  /** @type {[Vec3, number, number][]} */
  const edges = [
    [right, 1, x],
    [right, -1, width - x],
    [up, -1, y],
    [up, 1, height - y],
  ];
  const planeNormals = edges.map(([axis, sign, distance]) =>
    addScaled(addScaled([0, 0, 0], axis, sign), forward, distance / focalLength),
  );
  return (min, max) =>
    planeNormals.every((normal) => {
      const corner = /** @type {Vec3} */ (
        normal.map((component, axis) => (component > 0 ? max : min)[axis])
      );
      return dot(normal, subtract(corner, eye)) >= 0;
    });
}
