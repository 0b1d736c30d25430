// As much geometry as drawing needs. Every rule about where things may go is the server's.

/** @import {Box, Placement, Vec3} from "./types.js" */

/** @type {Placement} */
export const unmoved = { position: [0, 0, 0], rotation: 0, flipX: false, flipY: false };

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/**
 * Returns the direction from one point to another in plan, in degrees from +X.
 * @param {number[]} from
 * @param {number[]} to
 */
export const heading = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const planDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Returns a placement in plan as a matrix: mirror, then turn, then move.
 * @param {Placement} placement
 */
export function matrixOf({ position, rotation, flipX, flipY }) {
  const [cos, sin, x, y] = [Math.cos(radians(rotation)), Math.sin(radians(rotation)), flipX ? -1 : 1, flipY ? -1 : 1];
  return new DOMMatrix([cos * x, sin * x, -sin * y, cos * y, position[0], position[1]]);
}

/**
 * Returns the box around one box or more.
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function around(boxes) {
  /** @type {(corner: number, pick: (a: number, b: number) => number) => Vec3} */
  const extreme = (corner, pick) =>
    /** @type {Vec3} */ ([0, 1, 2].map((axis) => boxes.map((box) => box[corner][axis]).reduce((a, b) => pick(a, b))));
  return [extreme(0, Math.min), extreme(1, Math.max)];
}

/**
 * @param {Vec3} point
 * @param {number} radius
 * @returns {Box}
 */
export const near = ([x, y, z], radius) => [
  [x - radius, y - radius, z],
  [x + radius, y + radius, z],
];

/**
 * @param {Box} box
 * @returns {Vec3}
 */
export const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2];

/**
 * Reports whether two boxes meet in plan.
 * @param {Box} a
 * @param {Box} b
 */
export const touch = (a, b) => a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1];

/**
 * Returns how much a view must zoom to show about the same once its width has
 * changed, as when plan and 3D view come to share the stage.
 * @param {number} oldWidth 0 for a view that was not shown yet.
 * @param {number[]} size
 */
export function zoomAfterResize(oldWidth, [width, height]) {
  const widest = 1.25 * height; // beyond this, it is the height that limits what is seen
  return oldWidth && width && height ? Math.min(width, widest) / Math.min(oldWidth, widest) : 1;
}
