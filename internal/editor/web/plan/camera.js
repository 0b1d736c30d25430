/** @import {Box, Vec2} from "../core/types.js" */
import { clamp } from "../core/geometry.js";

const [LEAST_SCALE, MOST_SCALE] = [0.05, 200];
/** A lone room is not blown up to fill the pane: there must be space to build on. */
const FITTED_SCALE = 14;
/** Pixels that are kept clear of the pane's edge and its toolbars. */
const MARGIN = 64;
const GLIDE_MS = 180;

/** Which part of the world a canvas shows. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels a metre. */
  scale = 10;
  width = 0;
  height = 0;
  #glide = 0;

  /** @param {() => void} moved */
  constructor(moved) {
    this.moved = moved;
  }

  /**
   * @param {number[]} point
   * @returns {Vec2}
   */
  toScreen([x, y]) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 - (y - this.y) * this.scale];
  }

  /**
   * @param {number[]} pixel
   * @returns {Vec2}
   */
  toWorld([x, y]) {
    return [this.x + (x - this.width / 2) / this.scale, this.y - (y - this.height / 2) / this.scale];
  }

  /** The world as the canvas's own pixels. */
  get matrix() {
    const [x, y] = this.toScreen([0, 0]);
    return new DOMMatrix([this.scale, 0, 0, -this.scale, x, y].map((value) => value * devicePixelRatio));
  }

  /** @returns {Box} */
  get seen() {
    return [
      [...this.toWorld([0, this.height]), 0],
      [...this.toWorld([this.width, 0]), 0],
    ];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} [scale]
   */
  jump(x, y, scale = this.scale) {
    cancelAnimationFrame(this.#glide);
    Object.assign(this, { x, y, scale });
    this.moved();
  }

  /**
   * @param {number} factor
   * @param {Vec2} [pixel] The pixel that stays where it is.
   */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const [x, y] = this.toWorld(pixel);
    const scale = clamp(this.scale * factor, LEAST_SCALE, MOST_SCALE);
    this.jump(x + ((this.x - x) * this.scale) / scale, y + ((this.y - y) * this.scale) / scale, scale);
  }

  /** @param {WheelEvent} event */
  followWheel(event) {
    event.preventDefault();
    // A pinch comes with Ctrl, in far smaller steps than a wheel's.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoom(2 ** (-clamp(pixels, -150, 150) / 400), [event.offsetX, event.offsetY]);
  }

  /**
   * @param {Box} box
   * @param {{zoom?: boolean, atOnce?: boolean, most?: number}} how Without zoom, it moves no more than it must.
   */
  show([low, high], { zoom = false, atOnce = false, most = FITTED_SCALE }) {
    const [width, height] = [this.width, this.height].map((side) => Math.max(side - 2 * MARGIN, side * 0.8));
    const fitting = Math.min(width / (high[0] - low[0]), height / (high[1] - low[1]), zoom ? most : this.scale);
    const scale = Math.max(fitting || 0, LEAST_SCALE);
    const [x, y] = [width, height].map((side, axis) => {
      const [now, half] = [[this.x, this.y][axis], side / 2 / scale];
      return zoom ? (low[axis] + high[axis]) / 2 : Math.min(Math.max(now, high[axis] - half), low[axis] + half);
    });
    if (atOnce || matchMedia("(prefers-reduced-motion)").matches) this.jump(x, y, scale);
    else this.#glideTo([x, y, scale]);
  }

  /** @param {number[]} to */
  #glideTo(to) {
    const [from, start] = [[this.x, this.y, this.scale], performance.now()];
    const step = () => {
      const left = Math.max(1 - (performance.now() - start) / GLIDE_MS, 0);
      const [x, y, scale] = to.map((end, i) => end + (from[i] - end) * left ** 3);
      this.jump(x, y, scale);
      if (left > 0) this.#glide = requestAnimationFrame(step);
    };
    step();
  }
}
