/** @import {Placement} from "../core/types.js" */
import { matrixOf, unmoved } from "../core/geometry.js";
import { shapeEvents, shapeOf } from "../core/shapes.js";
import { store } from "../core/store.js";
import { Camera } from "../plan/camera.js";
import { ink, Pen } from "../plan/pen.js";
import { h } from "../ui/dom.js";

/** Pixels that are kept free around a room. */
const PAD = 16;

/** A component's image from above. */
class Thumbnail {
  placement = unmoved;
  inSight = false;
  stale = true;

  /** @param {number} shape */
  constructor(shape) {
    this.shape = shape;
    this.canvas = h("canvas", { class: "thumbnail", "data-shape": shape, width: 1, height: 1, "aria-hidden": "true" });
    this.pen = new Pen(this.canvas, new Camera(() => {}));
    sight.observe(this.canvas);
  }

  /** @param {Placement} placement Only its turn and mirroring count. */
  turn(placement) {
    const turned = { ...placement, position: unmoved.position };
    this.stale ||= String(matrixOf(turned)) !== String(matrixOf(this.placement));
    this.placement = turned;
    this.paint();
  }

  paint() {
    const shape = this.stale && this.inSight && shapeOf(this.shape);
    if (!shape) return;
    const [matrix, { pen }, [low, high]] = [matrixOf(this.placement), this, shape.box];
    const [width, height] = [high[0] - low[0], high[1] - low[1]];
    const { x, y } = matrix.transformPoint({ x: low[0] + width / 2, y: low[1] + height / 2 });
    const scale = Math.min(
      (pen.camera.width - PAD) / (Math.abs(matrix.a * width) + Math.abs(matrix.c * height)),
      (pen.camera.height - PAD) / (Math.abs(matrix.b * width) + Math.abs(matrix.d * height)),
      pen.camera.height / 12,
    );
    pen.camera.jump(x, y, scale);
    pen.clear();
    pen.context.imageSmoothingQuality = "medium";
    pen.shape(this.shape, matrix, { textured: true, floor: ink.floor, rim: `${ink.rim}66` });
    pen.dots(this.shape, matrix);
    this.stale = false;
  }
}

/**
 * By shape. They pass from one list to the next, which therefore does not flicker.
 * @type {Map<number, Thumbnail>}
 */
const made = new Map();

/** A retail game has over a thousand rooms, so only those in sight are fetched and drawn. */
const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting, boundingClientRect } of entries) {
    const found = made.get(Number(target.getAttribute("data-shape")));
    if (found?.canvas !== target) continue;
    found.inSight = isIntersecting;
    if (isIntersecting) Object.assign(found.pen.camera, { width: boundingClientRect.width, height: boundingClientRect.height });
    found.paint();
  }
});

shapeEvents.addEventListener("load", (event) => {
  const found = made.get(/** @type {CustomEvent} */ (event).detail);
  if (found) Object.assign(found, { stale: true }).paint();
});

store.watch(["library"], () => made.clear());

/**
 * @param {number} shape
 * @param {Placement} [placement]
 */
export function thumbnail(shape, placement = unmoved) {
  const found = made.get(shape) ?? new Thumbnail(shape);
  made.set(shape, found);
  found.turn(placement);
  return found;
}
