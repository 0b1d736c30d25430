// Placing, moving and turning objects in the view, and aiming a camera by looking through it.

/** @import {State} from "../core/store.js" */
/** @import {Tool} from "../core/tools.js" */
/** @import {Marker, Vec2, Vec3} from "../core/types.js" */
/** @import {View} from "./view.js" */
import { edit } from "../core/document.js";
import { clamp, heading, planDistance, radians } from "../core/geometry.js";
import { findMarker, shownMarkers } from "../core/layout.js";
import { select } from "../core/queue.js";
import { store } from "../core/store.js";
import { tools } from "../core/tools.js";
import { eyeOf } from "../objects/shapes.js";
import { relocate } from "../plan/gestures.js";
import { snapping } from "../plan/moving.js";
import { HANDLE } from "../plan/pen.js";
import { redraw } from "./frames.js";
import { along, axesOf, between, Lens } from "./lens.js";
import { headOf, tipOf } from "./marks.js";
import { surfaceAt } from "./picking.js";

/** @typedef {{move: (pixel: Vec2, event: PointerEvent) => unknown, end: () => unknown}} Gesture */

/** The marker as a gesture has it, until the map has it too. */
export const held = { marker: /** @type {Marker | null} */ (null) };

/** @param {Marker | null} marker */
function hold(marker) {
  held.marker = marker;
  redraw();
}

export const letGo = () => hold(null);

/** @param {unknown} edited */
const letGoAfter = (edited) => Promise.resolve(edited).finally(letGo);

/**
 * Returns the point that a pixel shows of the level plane at a height, or null above the horizon.
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @param {number} height
 */
function groundAt(lens, pixel, height) {
  const ray = lens.ray(pixel);
  const reach = (height - lens.eye[2]) / ray[2];
  return reach > 0 && reach < 10_000 ? along(lens.eye, ray, reach) : null;
}

/** @type {(from: Vec3, to: Vec3, event: PointerEvent) => number} */
function facingTo(from, to, { altKey }) {
  const step = snapping(1, altKey).angle || 1;
  return Math.round(heading(from, to) / step) * step;
}

/**
 * @param {View} view
 * @param {Vec2} start
 * @param {NonNullable<Tool["place"]>} place
 * @returns {Gesture}
 */
function placing(view, start, place) {
  const [lens, { builder }] = [view.lens(), view];
  const hit = builder && surfaceAt(builder, lens, start);
  let facing = 90;
  return {
    async move(pixel, event) {
      const position = (await hit)?.point;
      const to = position && groundAt(lens, pixel, position[2]);
      if (!position || !to) return;
      facing = facingTo(position, to, event);
      hold({ id: 0, room: 0, kind: store.state.tool, position, facing, object: null });
    },
    async end() {
      const surface = await hit;
      return letGoAfter(surface && place(surface.point, facing, surface.instance.rooms[0]));
    },
  };
}

/**
 * @param {Lens} lens
 * @param {Marker} marker
 * @returns {Gesture}
 */
const turning = (lens, marker) => ({
  move(pixel, event) {
    const to = groundAt(lens, pixel, marker.position[2]);
    if (to) hold({ ...marker, facing: facingTo(marker.position, to, event) });
  },
  end() {
    const facing = held.marker?.facing;
    return letGoAfter(facing !== undefined && relocate(marker.id, () => ({ facing })));
  },
});

/**
 * @param {Lens} lens
 * @param {Vec2} start
 * @param {Marker} marker
 * @param {number} height Of the part by which it was taken.
 * @returns {Gesture}
 */
function moving(lens, start, marker, height) {
  const from = groundAt(lens, start, height);
  select({ marker: marker.id });
  return {
    move(pixel) {
      const to = groundAt(lens, pixel, height);
      if (from && to) hold({ ...marker, position: along(marker.position, between(from, to), 1) });
    },
    end() {
      const position = held.marker?.position;
      return letGoAfter(position && relocate(marker.id, () => ({ position, below: true })));
    },
  };
}

/**
 * Returns the camera that is being looked through, if any.
 * @param {Readonly<State>} state
 */
export function cameraInUse({ space, selection, document }) {
  const marker = space.through && !space.walk ? findMarker(document.layout, selection.marker) : undefined;
  return marker?.kind === "camera" ? (held.marker ?? marker) : null;
}

/**
 * @param {Marker} camera
 * @param {Vec2} size
 */
export function lensOf(camera, size) {
  const { eye, rise, fieldOfView } = eyeOf(camera);
  return new Lens(eye, axesOf(camera.facing, rise), { near: 0.1, tall: Math.tan(radians(fieldOfView / 2)) }, size);
}

/**
 * @param {Lens} lens
 * @param {Vec2} start
 * @param {Marker} camera
 * @returns {Gesture}
 */
function aiming(lens, start, camera) {
  const { rise, fieldOfView } = eyeOf(camera);
  const degrees = (/** @type {number} */ pixels) => Number(((pixels * fieldOfView) / lens.size[1]).toFixed(1));
  return {
    move([x, y]) {
      const [facing, pitch] = [camera.facing - degrees(x - start[0]), clamp(90 + rise - degrees(y - start[1]), 0, 180)];
      hold({ ...camera, facing, object: camera.object && { ...camera.object, facing, pitch } });
    },
    end: () => letGoAfter(held.marker?.object && edit({ object: held.marker.object })),
  };
}

let pointing = false;

/**
 * Tells the tool in use which room is under the pointer. Moves are dropped while it is at work.
 * @param {View} view
 * @param {Vec2} pixel
 */
export async function pointAt(view, pixel) {
  const [point, { builder }] = [tools.get(store.state.tool)?.point, view];
  if (!point || !builder || pointing || view.walker) return;
  pointing = true;
  try {
    const room = (await surfaceAt(builder, view.lens(), pixel))?.instance.rooms[0];
    if (room !== undefined) await point(room);
    redraw();
  } finally {
    pointing = false;
  }
}

/**
 * Returns what a press of the left button begins, or null if it is for the view's own camera.
 * @param {View} view
 * @param {Vec2} pixel
 * @returns {Gesture | null}
 */
export function gestureAt(view, pixel) {
  const { state } = store;
  if (view.walker || state.task) return null;
  const [lens, camera, place] = [view.lens(), cameraInUse(state), tools.get(state.tool)?.place];
  if (camera) return aiming(lens, pixel, camera);
  if (place) return placing(view, pixel, place);
  /** @param {Vec3} point */
  const isAt = (point) => planDistance(lens.pixel(point) ?? [Infinity, 0], pixel) <= HANDLE;
  const chosen = findMarker(state.document.layout, state.selection.marker);
  if (chosen && isAt(tipOf(chosen)) && !isAt(chosen.position)) return turning(lens, chosen);
  // The selected marker can be taken anywhere along its pin, and any other by its head.
  const stem = [0, 0.25, 0.5, 0.75, 1].flatMap((share) =>
    chosen ? [along(chosen.position, between(chosen.position, headOf(chosen)), share)] : [],
  );
  const grip = stem.find(isAt);
  if (chosen && grip) return moving(lens, pixel, chosen, grip[2]);
  const other = shownMarkers(state).find((marker) => isAt(headOf(marker)));
  return other ? moving(lens, pixel, other, headOf(other)[2]) : null;
}
