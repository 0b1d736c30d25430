// The camera that circles the map.

/** @import {Box, Vec2, Vec3} from "../core/types.js" */
import { around, clamp, middle, zoomAfterResize } from "../core/geometry.js";
import { redraw } from "./frames.js";
import { along, axesOf, between, dot, Lens } from "./lens.js";

/** @typedef {{boxes: Box[], zoom: boolean}} Place */

/** For a vertical field of view of 44 degrees. */
const TAN_HALF_FOV = 0.4;
const NEAREST = 2;
const FARTHEST = 20000;
/** A small thing is shown with some of what lies around it. */
const NEAREST_FRAMING = 16;

/** @type {Vec3} */
let target = [0, 0, 0];
// North is nearly up, as in the plan.
let [facing, pitch, range] = [75, -50, 40];

/** @type {Place | null} What is to be shown once the image's size is known. */
let wanted = null;

let shownWidth = 0;

const axes = () => axesOf(facing, pitch);

/** @param {Vec2} size */
const lensOf = (size) => new Lens(along(target, axes().ahead, -range), axes(), { near: range / 50, tall: TAN_HALF_FOV }, size);

/** @type {(box: Box) => Vec3[]} */
const cornersOf = (box) => [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [box[bits & 1][0], box[(bits >> 1) & 1][1], box[bits >> 2][2]]);

/**
 * Moves as near to boxes as still shows each of their corners.
 * @param {Box[]} boxes
 * @param {Vec2} size
 */
function frame(boxes, size) {
  const filled = 0.85;
  const { ahead, right, up } = axes();
  const centre = middle(around(boxes));
  const corners = boxes.flatMap(cornersOf).map((corner) => between(centre, corner));
  /** Closes two opposite sides of the view on the corners. @type {(side: Vec3, spread: number) => {back: number, shift: number}} */
  const fit = (side, spread) => {
    const [a, b] = [1, -1].map((sign) =>
      corners.reduce((most, c) => Math.max(most, sign * dot(c, side) - spread * dot(c, ahead)), -Infinity),
    );
    return { back: (a + b) / (2 * spread), shift: (a - b) / 2 };
  };
  const [x, y] = [fit(right, lensOf(size).wide * filled), fit(up, TAN_HALF_FOV * filled)];
  // The target slides along the line of sight, back to the height of the floors.
  const slide = ahead[2] < -0.3 ? (-up[2] * y.shift) / ahead[2] : 0;
  target = along(along(along(centre, right, x.shift), up, y.shift), ahead, slide);
  range = clamp(Math.max(x.back, y.back) + slide, NEAREST_FRAMING, FARTHEST);
}

/**
 * Without zoom, a place that is in view stays where it is, and the camera never comes nearer.
 * @param {Place} place
 * @param {Vec2} size
 */
function show({ boxes, zoom }, size) {
  const [lens, before] = [lensOf(size), range];
  if (!zoom && boxes.flatMap(cornersOf).every((corner) => lens.sees([corner, corner]))) return;
  frame(boxes, size);
  if (!zoom) range = Math.max(range, before);
}

export const orbit = {
  /** @param {Vec2} size */
  lens(size) {
    range = clamp(range / zoomAfterResize(shownWidth, size), NEAREST, FARTHEST);
    shownWidth = size[0] || shownWidth;
    if (wanted) show(wanted, size);
    wanted = null;
    return lensOf(size);
  },

  facing: () => facing,

  /** @param {Place} place */
  reveal(place) {
    wanted = wanted?.zoom && !place.zoom ? wanted : place;
    redraw();
  },

  /**
   * @param {number} left Degrees.
   * @param {number} up
   */
  turn(left, up) {
    facing += left;
    pitch = clamp(pitch + up, -89.9, 20);
    redraw();
  },

  /**
   * Slides over the ground, so that what is circled stays on the floor.
   * @param {number} right In heights of the image.
   * @param {number} ahead
   */
  pan(right, ahead) {
    const metres = 2 * TAN_HALF_FOV * range;
    const level = axesOf(facing, 0);
    const foreshortening = Math.max(0.35, -axes().ahead[2]);
    target = along(along(target, level.right, right * metres), level.ahead, (ahead * metres) / foreshortening);
    redraw();
  },

  /**
   * @param {number} factor Below 1 goes nearer.
   * @param {Vec3} [ray] The ground in this direction from the eye stays where it shows.
   */
  zoom(factor, ray) {
    const next = clamp(range * factor, NEAREST, FARTHEST);
    const eye = along(target, axes().ahead, -range);
    const reach = ray ? (target[2] - eye[2]) / ray[2] : 0;
    // Near the horizon the ground is too far off to steer by.
    if (ray && reach > 0 && reach < 4 * range) target = along(target, between(target, along(eye, ray, reach)), 1 - next / range);
    range = next;
    redraw();
  },
};
