// What a press of the pointer begins. Each gesture is at most one edit, made when the button is let go.

/** @import {Edit} from "../core/document.js" */
/** @import {Marker, Vec2, Vec3} from "../core/types.js" */
/** @import {MarkerSketch} from "./paint.js" */
/** @import {Plan} from "./surface.js" */
import { edit } from "../core/document.js";
import { around, heading, middle, touch } from "../core/geometry.js";
import { heldLamp } from "../core/held-lamp.js";
import { findMarker, findRooms, sameDoorway, shownRooms } from "../core/layout.js";
import { select } from "../core/queue.js";
import { store } from "../core/store.js";
import { snapping } from "./moving.js";
import { pick, roomAt } from "./pick.js";

/**
 * @typedef {object} Gesture
 * @property {(pixel: Vec2, event: PointerEvent) => void} [move] Called once the pointer has really moved.
 * @property {(moved: boolean) => unknown} [end]
 */

/**
 * @param {Pick<Plan, "camera">} plan
 * @param {Vec2} start
 * @returns {Gesture}
 */
export function pan({ camera }, start) {
  const [x, y] = camera.toWorld(start);
  return {
    move(pixel) {
      const now = camera.toWorld(pixel);
      camera.jump(camera.x + x - now[0], camera.y + y - now[1]);
    },
  };
}

/**
 * @param {Plan} plan
 * @param {Vec2} start
 * @param {boolean} adding
 * @returns {Gesture}
 */
function boxSelect(plan, start, adding) {
  const kept = adding ? store.state.selection.rooms : [];
  if (!adding) select({});
  return {
    move(pixel) {
      const corners = [start, pixel].map((corner) => /** @type {Vec3} */ ([...plan.camera.toWorld(corner), 0]));
      const box = around(corners.map((corner) => [corner, corner]));
      const inside = shownRooms(store.state).flatMap((room) => (touch(room.box, box) ? [room.id] : []));
      select({ rooms: [...new Set([...kept, ...inside])] });
      plan.show({ frame: [start, pixel] });
    },
  };
}

/**
 * @param {Plan} plan
 * @param {Vec2} start
 * @param {number} room
 * @param {boolean} adding
 * @returns {Gesture}
 */
function moveRooms(plan, start, room, adding) {
  const before = store.state.selection.rooms;
  const others = before.filter((other) => other !== room);
  // The room under the pointer goes first: it is the one that keeps to the grid.
  const rooms = adding || before.includes(room) ? [room, ...others] : [room];
  const from = plan.camera.toWorld(start);
  select({ rooms });
  return {
    move(pixel, { altKey }) {
      const [x, y] = plan.camera.toWorld(pixel);
      plan.hold({ rooms }).update({ step: [x - from[0], y - from[1], 0], ...snapping(plan.camera.scale, altKey) });
    },
    end(moved) {
      if (moved) return plan.moving?.drop();
      return before.includes(room) && select({ rooms: adding ? others : [room] });
    },
  };
}

/**
 * @param {Plan} plan
 * @param {Vec2} start
 * @returns {Gesture}
 */
function turnRooms(plan, start) {
  const { rooms } = store.state.selection;
  const pivot = middle(around(findRooms(store.state.document.layout, rooms).map(({ box }) => box)));
  /** @param {Vec2} pixel */
  const bearing = (pixel) => heading(pivot, plan.camera.toWorld(pixel));
  return {
    move(pixel, { altKey }) {
      plan.hold({ rooms }).update({ turn: bearing(pixel) - bearing(start), angle: snapping(1, altKey).angle });
    },
    end: () => plan.moving?.drop(),
  };
}

/**
 * Returns the gesture that points a marker at the pointer.
 * @param {Plan} plan
 * @param {MarkerSketch} marker
 * @param {(facing: number) => unknown} done
 * @returns {Gesture}
 */
function aimMarker(plan, marker, done) {
  let { facing } = marker;
  plan.show({ marker });
  return {
    move(pixel, { altKey }) {
      const [to, step] = [plan.camera.toWorld(pixel), snapping(1, altKey).angle || 1];
      facing = Math.round(heading(marker.position, to) / step) * step;
      plan.show({ marker: { ...marker, facing } });
    },
    end: () => done(facing),
  };
}

/**
 * Returns the gesture that adds a marker of any kind on the floor, and then goes back to selecting.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {string} kind
 * @param {NonNullable<Edit["addMarker"]>["object"]} [object] Its other settings.
 */
export function placeMarker(plan, pixel, kind, object) {
  const point = plan.camera.toWorld(pixel);
  const room = roomAt(store.state, point)?.id ?? -1; // the server says that there is no floor
  /** @type {Vec3} */
  const position = [...point, 0];
  return aimMarker(plan, { kind, position, facing: 90 }, (facing) => {
    if (room >= 0) store.set({ tool: "select" });
    return edit({ addMarker: { kind, room, position, facing, drop: true, object } });
  });
}

/**
 * Changes where a marker stands, as it is when the edit's turn comes.
 * @param {number} id
 * @param {(marker: Marker) => Edit["moveMarker"]} change
 */
export const relocate = (id, change) =>
  edit(({ document }) => {
    const marker = findMarker(document.layout, id);
    return (
      marker && { moveMarker: { id, room: marker.room, position: marker.position, facing: marker.facing, ...change(marker) } }
    );
  });

/**
 * @param {Plan} plan
 * @param {Vec2} start
 * @param {Marker} marker
 * @returns {Gesture}
 */
function moveMarker(plan, start, marker) {
  const from = plan.camera.toWorld(start);
  let { position, room } = marker;
  select({ marker: marker.id });
  return {
    move(pixel) {
      const [x, y] = plan.camera.toWorld(pixel).map((value, axis) => marker.position[axis] + value - from[axis]);
      [position, room] = [[x, y, 0], roomAt(store.state, [x, y])?.id ?? -1];
      plan.show({ marker: { ...marker, position } });
      heldLamp.hold(marker, { room, position: [x, y, marker.position[2]] });
    },
    end: (moved) => moved && relocate(marker.id, () => ({ position, room, drop: true })),
  };
}

/**
 * Returns the gesture that selects, moves or turns what is at a pixel.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
export function selectOrMove(plan, pixel, { shiftKey, ctrlKey, metaKey }) {
  const { selection, document } = store.state;
  const [target, adding] = [pick(plan.top, store.state, pixel), shiftKey || ctrlKey || metaKey];
  const marker = findMarker(document.layout, target?.knob === "marker" ? selection.marker : target?.marker);
  if (marker && target?.knob) return aimMarker(plan, marker, (facing) => relocate(marker.id, () => ({ facing })));
  if (marker) return moveMarker(plan, pixel, marker);
  if (target?.knob) return turnRooms(plan, pixel);
  if (target?.doorway) {
    const first = adding ? selection.doorways.slice(0, 1).filter((ref) => !sameDoorway(ref, target.doorway)) : [];
    select({ doorways: [...first, target.doorway] });
    return {};
  }
  return target?.room === undefined ? boxSelect(plan, pixel, adding) : moveRooms(plan, pixel, target.room, adding);
}
