/** @import {Placement} from "../core/types.js" */
import { matrixOf, unmoved } from "../core/geometry.js";
import { arrivals, shapeOf } from "../core/shapes.js";
import { Camera } from "../plan/camera.js";
import { ink, Pen } from "../plan/pen.js";
import { h } from "../ui/dom.js";

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();

/** A retail game has over a thousand rooms, so only those in sight are fetched and drawn. */
const inSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    target.toggleAttribute("data-seen", isIntersecting);
    if (isIntersecting) painters.get(target)?.();
  }
});

arrivals.addEventListener("load", (event) => {
  for (const canvas of document.querySelectorAll(`[data-seen][data-shape="${/** @type {CustomEvent} */ (event).detail}"]`)) {
    painters.get(canvas)?.();
  }
});

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} id
 * @param {Placement} placement
 */
function paint(canvas, id, placement) {
  const shape = shapeOf(id);
  if (!shape) return;
  const matrix = matrixOf({ ...placement, position: [0, 0, 0] });
  const [low, high] = shape.box;
  const [width, height, pad] = [high[0] - low[0], high[1] - low[1], 16];
  const { x, y } = matrix.transformPoint({ x: low[0] + width / 2, y: low[1] + height / 2 });
  const camera = Object.assign(new Camera(() => {}), { x, y, width: canvas.clientWidth, height: canvas.clientHeight });
  camera.scale = Math.min(
    (camera.width - pad) / (Math.abs(matrix.a * width) + Math.abs(matrix.c * height)),
    (camera.height - pad) / (Math.abs(matrix.b * width) + Math.abs(matrix.d * height)),
    camera.height / 12,
  );
  const pen = new Pen(canvas, camera);
  pen.clear();
  pen.context.imageSmoothingQuality = "high";
  pen.shape(id, matrix, { textured: true, floor: ink.floor, rim: `${ink.rim}66` });
  pen.dots(id, matrix);
}

/**
 * Returns a component's picture from above, and the function that turns it.
 * @param {number} shape
 * @param {Placement} [placement] Only its turn and mirroring count.
 */
export function thumbnail(shape, placement = unmoved) {
  const canvas = h("canvas", { class: "thumbnail", "data-shape": shape, width: 1, height: 1, "aria-hidden": "true" });
  /** @param {Placement} turned */
  const turn = (turned) => {
    painters.set(canvas, () => paint(canvas, shape, turned));
    if (canvas.hasAttribute("data-seen")) paint(canvas, shape, turned);
  };
  turn(placement);
  inSight.observe(canvas);
  return { canvas, turn };
}
