/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef, LayoutView, Selection, Vec2} from "../core/types.js" */
/** @import {Pen} from "./pen.js" */
import { around, matrixOf, middle, near, planDistance, touch } from "../core/geometry.js";
import { findMarker, findRooms, shownMarkers, shownRooms } from "../core/layout.js";
import { shapeOf } from "../core/shapes.js";
import { HANDLE } from "./pen.js";

/** @typedef {{room?: number, doorway?: DoorwayRef, marker?: number, knob?: "rooms" | "marker"}} Target */

const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * Returns the pixel of the knob that turns the selected rooms. It is off a corner, where no doorway is.
 * @param {Pen} pen
 * @param {LayoutView} layout
 * @param {Selection} selection
 */
export function turnKnob(pen, layout, { rooms }) {
  return rooms.length > 0 ? pen.beyond(around(findRooms(layout, rooms).map(({ box }) => box))[1], 45, 24) : null;
}

/**
 * Returns the topmost room whose floor is at a point.
 * @param {Readonly<State>} state
 * @param {Vec2} point
 */
export function roomAt(state, [x, y]) {
  const under = shownRooms(state).filter(({ box, shape, placement }) => {
    if (!touch(box, near([x, y, 0], 0))) return false;
    const [path, local] = [shapeOf(shape)?.path, matrixOf(placement).inverse().transformPoint({ x, y })];
    return !path || probe.isPointInPath(path, local.x, local.y);
  });
  return under.sort((a, b) => a.floor - b.floor).at(-1);
}

/**
 * Returns the room whose middle a point is near. Furniture there is a hole in the floor, yet looks like the room.
 * @param {Readonly<State>} state
 * @param {Vec2} point
 */
const roomAround = (state, point) =>
  shownRooms(state).findLast(({ box }) =>
    [0, 1].every((axis) => Math.abs(point[axis] - middle(box)[axis]) < (box[1][axis] - box[0][axis]) * 0.3),
  );

/**
 * Returns what is at a pixel: the nearest handle, or else a room.
 * @param {Pen} pen
 * @param {Readonly<State>} state
 * @param {Vec2} pixel
 * @returns {Target | null}
 */
export function pick(pen, state, pixel) {
  const { layout } = state.document;
  /** @type {Target | null} */
  let best = null;
  let least = Infinity;
  /** @type {(at: Vec2 | null | undefined, radius: number, target: Target) => void} */
  const consider = (at, radius, target) => {
    const distance = at ? planDistance(at, pixel) : Infinity;
    if (distance <= radius && distance < least) [best, least] = [target, distance];
  };
  const chosen = findMarker(layout, state.selection.marker);
  consider(turnKnob(pen, layout, state.selection), HANDLE + 3, { knob: "rooms" });
  consider(chosen && pen.knobOf(chosen), HANDLE, { knob: "marker" });
  for (const { id, position } of shownMarkers(state)) consider(pen.camera.toScreen(position), pen.radius + 4, { marker: id });
  for (const { id: room, doorways } of shownRooms(state)) {
    for (const doorway of doorways) {
      consider(pen.handleOf(doorway), pen.radius * (doorway.joined ? 1 : 1.5), { doorway: { room, hook: doorway.hook } });
    }
  }
  if (best) return best;
  const point = pen.camera.toWorld(pixel);
  const room = roomAt(state, point) ?? roomAround(state, point);
  return room ? { room: room.id } : null;
}
