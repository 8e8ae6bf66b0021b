// Scalar and 3-vector arithmetic.
/** @import {Vec3} from "../proto/messages.js" */

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @type {(from: Vec3, direction: Vec3, scale: number) => Vec3} */
export const addScaled = (from, direction, scale) => [
  from[0] + direction[0] * scale,
  from[1] + direction[1] * scale,
  from[2] + direction[2] * scale,
];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const subtract = (a, b) => addScaled(a, b, -1);

/** @type {(from: Vec3, to: Vec3, fraction: number) => Vec3} */
export const lerp = (from, to, fraction) => addScaled(from, subtract(to, from), fraction);

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vec3) => Vec3} */
export const normalize = (a) => addScaled([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));
