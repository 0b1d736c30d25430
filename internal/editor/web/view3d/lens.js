/** @import {Box, Vec2, Vec3} from "../core/types.js" */
import { radians } from "../core/geometry.js";

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * Returns the point so many lengths of a direction from another.
 * @type {(from: Vec3, direction: Vec3, lengths: number) => Vec3}
 */
export const along = (from, direction, lengths) => [
  from[0] + direction[0] * lengths,
  from[1] + direction[1] * lengths,
  from[2] + direction[2] * lengths,
];

/** @type {(from: Vec3, to: Vec3) => Vec3} */
export const between = (from, to) => along(to, from, -1);

/** @type {(from: Vec3, to: Vec3) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);

/**
 * Returns the axes of an eye.
 * @param {number} facing Degrees from +X.
 * @param {number} pitch Degrees above the horizon.
 * @returns {{ahead: Vec3, right: Vec3, up: Vec3}}
 */
export function axesOf(facing, pitch) {
  const [x, y] = [Math.cos(radians(facing)), Math.sin(radians(facing))];
  const [level, rise] = [Math.cos(radians(pitch)), Math.sin(radians(pitch))];
  return { ahead: [x * level, y * level, rise], right: [y, -x, 0], up: [-x * rise, -y * rise, level] };
}

/** A perspective camera at one moment. Its far plane is at infinity, since a sky may be of any size. */
export class Lens {
  /**
   * @param {Vec3} eye
   * @param {ReturnType<typeof axesOf>} axes
   * @param {{near: number, tall: number}} view tall is the tangent of half the vertical field of view.
   * @param {Vec2} size The image's, in CSS pixels.
   */
  constructor(eye, axes, { near, tall }, size) {
    this.eye = eye;
    this.axes = axes;
    this.near = near;
    this.size = size;
    this.tall = tall;
    this.wide = (tall * size[0]) / size[1];
    const { ahead, right, up } = axes;
    /** The inward normals of the four sides of the view, which all pass through the eye. */
    this.sides = [-1, 1].flatMap((sign) => [along(ahead, right, sign / this.wide), along(ahead, up, sign / this.tall)]);
  }

  /** Returns the matrix, by columns, that takes a point relative to the eye into clip space. */
  matrix() {
    const { ahead, right, up } = this.axes;
    const columns = [0, 1, 2].flatMap((k) => [right[k] / this.wide, up[k] / this.tall, ahead[k], ahead[k]]);
    return [...columns, 0, 0, -2 * this.near, 0];
  }

  /**
   * Reports whether any of a box may be in view.
   * @param {Box} box
   */
  sees(box) {
    return this.sides.every((normal) => {
      let farthest = 0;
      for (let k = 0; k < 3; k++) farthest += normal[k] * (box[normal[k] > 0 ? 1 : 0][k] - this.eye[k]);
      return farthest >= 0;
    });
  }

  /**
   * Returns the direction through a pixel, with a length of 1 straight ahead.
   * @param {Vec2} pixel
   */
  ray([x, y]) {
    const { ahead, right, up } = this.axes;
    return along(along(ahead, right, ((2 * x) / this.size[0] - 1) * this.wide), up, (1 - (2 * y) / this.size[1]) * this.tall);
  }

  /**
   * Returns the pixel at which a point shows, or null for one behind the eye.
   * @param {Vec3} point
   * @returns {Vec2 | null}
   */
  pixel(point) {
    const to = between(this.eye, point);
    const depth = dot(to, this.axes.ahead);
    if (depth < this.near) return null;
    const [x, y] = [dot(to, this.axes.right) / depth / this.wide, dot(to, this.axes.up) / depth / this.tall];
    return [((1 + x) * this.size[0]) / 2, ((1 - y) * this.size[1]) / 2];
  }
}
