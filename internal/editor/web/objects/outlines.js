// Outlines and spawn points in the plan: how they are drawn, and how their handles are dragged.

/** @import {Marker, Vec2, Vec3} from "../core/types.js" */
/** @import {Gesture} from "../plan/gestures.js" */
/** @import {Pen} from "../plan/pen.js" */
/** @import {Plan} from "../plan/surface.js" */
/** @import {Posed} from "./shapes.js" */
import { edit } from "../core/document.js";
import { planDistance } from "../core/geometry.js";
import { findMarker } from "../core/layout.js";
import { store } from "../core/store.js";
import { HANDLE, ink } from "../plan/pen.js";
import { cornersOf, inkOf, spawnsOf } from "./shapes.js";

/** @param {Vec3[]} corners Returns the middle of the side that follows each. */
const middlesOf = (corners) =>
  corners.map(
    (corner, i) => /** @type {Vec3} */ (corner.map((value, axis) => (value + corners[(i + 1) % corners.length][axis]) / 2)),
  );

/**
 * Draws a marker with its outline, unless it is out of sight. A chosen one has handles.
 * @param {Pen} pen
 * @param {Posed} marker
 * @param {boolean} [chosen]
 */
export function paintMarker(pen, marker, chosen = false) {
  const { camera, context } = pen;
  const at = camera.toScreen(marker.position);
  if (marker.object?.outline) {
    const [corners, colour] = [cornersOf(marker), chosen ? ink.chosen : ink[inkOf(marker)]];
    const pixels = corners.map((corner) => camera.toScreen(corner));
    pen.line([...pixels, ...pixels.slice(0, 1)], colour, 1.5);
    context.fillStyle = `${colour}26`;
    context.fill();
    for (const spawn of spawnsOf(marker).map((point) => camera.toScreen(point))) {
      pen.line([at, spawn], colour, 1, [3, 4]);
      pen.icon("creature", spawn, 16, colour, ink.ground);
    }
    for (const pixel of chosen ? pixels : []) pen.disc(pixel, 5, ink.ground, colour);
    for (const middle of chosen ? middlesOf(corners) : []) pen.disc(camera.toScreen(middle), 2.5, colour, colour);
  }
  const margin = 50;
  if (at[0] > -margin && at[1] > -margin && at[0] < camera.width + margin && at[1] < camera.height + margin)
    pen.marker(marker, chosen);
}

/**
 * Draws the outline that is being drawn.
 * @param {Pen} pen
 * @param {Vec3[]} corners
 */
export function paintCorners(pen, corners) {
  const pixels = corners.map((corner) => pen.camera.toScreen(corner));
  if (pixels.length > 1) pen.line(pixels, ink.chosen, 2);
  for (const [i, pixel] of pixels.entries()) pen.disc(pixel, i === 0 ? 7 : 4, ink.ground, ink.chosen);
}

/**
 * Returns the gesture for a handle of the selected object at a pixel, if there is one.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {PointerEvent} event
 * @returns {Gesture | null}
 */
export function dragHandle(plan, pixel, { shiftKey }) {
  const marker = findMarker(store.state.document.layout, store.state.selection.marker);
  const object = marker?.object;
  if (!marker || !object?.outline) return null;
  const { outline, spawns = [], position } = object;
  /** @param {Vec3[]} points */
  const hit = (points) => points.findIndex((point) => planDistance(plan.camera.toScreen(point), pixel) <= HANDLE - 2);
  const [corner, spawn, side] = [hit(cornersOf(marker)), hit(spawnsOf(marker)), hit(middlesOf(cornersOf(marker)))];
  if (Math.max(corner, spawn, side) < 0 || hit([position]) === 0) return null;

  /** @param {Vec2} point */
  const moved = ([x, y]) => {
    const step = [x - position[0], y - position[1]].map((metres) => Number(metres.toFixed(2)));
    if (corner >= 0) return { outline: outline.with(corner, [...step, ...outline[corner].slice(2)]) };
    if (spawn < 0) return { outline: outline.toSpliced(side + 1, 0, step) };
    return { spawns: spawns.with(spawn, { ...spawns[spawn], position: [x, y, spawns[spawn].position[2]] }) };
  };
  const removed = () =>
    corner >= 0
      ? outline.length > 3 && { outline: outline.toSpliced(corner, 1) }
      : spawn >= 0 && { spawns: spawns.toSpliced(spawn, 1) };
  /** @type {Partial<NonNullable<Marker["object"]>> | false} */
  let change = shiftKey && removed();
  return {
    move(to) {
      change = moved(plan.camera.toWorld(to));
      plan.show({ marker: { ...marker, object: { ...object, ...change } } });
    },
    end: () => change && edit({ object: { ...object, ...change } }),
  };
}
