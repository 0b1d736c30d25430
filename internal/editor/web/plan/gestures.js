// What a press of the pointer begins. Each gesture is at most one edit, made when the button is let go.

/** @import {Marker, MarkerRef, Vec2, Vec3} from "../core/types.js" */
/** @import {Target} from "./pick.js" */
/** @import {Plan} from "./surface.js" */
import { edit } from "../core/document.js";
import { around, heading, middle, touch } from "../core/geometry.js";
import { markerAt, sameDoorway, select, shownRooms } from "../core/selection.js";
import { store } from "../core/store.js";
import { snapping } from "./moving.js";
import { roomAt } from "./pick.js";

/**
 * @typedef {object} Gesture
 * @property {(pixel: Vec2, event: PointerEvent) => void} [move] Called once the pointer has really moved.
 * @property {(moved: boolean) => unknown} [end]
 */

/**
 * @param {Plan} plan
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
      const inside = shownRooms(store.state).filter((room) => touch(store.state.document.layout.rooms[room].box, box));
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
  const pivot = middle(around(rooms.map((room) => store.state.document.layout.rooms[room].box)));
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
 * @param {Marker} marker
 * @param {{drop?: boolean, replaces?: MarkerRef | null}} how
 * @returns {Gesture}
 */
function aimMarker(plan, marker, how) {
  let aimed = marker;
  plan.show({ marker });
  return {
    move(pixel, { altKey }) {
      const [to, step] = [plan.camera.toWorld(pixel), snapping(1, altKey).angle || 1];
      aimed = { ...marker, facing: Math.round(heading(marker.position, to) / step) * step };
      plan.show({ marker: aimed });
    },
    async end() {
      await edit({ marker: { ...aimed, ...how } });
      store.set({ tool: "select" });
    },
  };
}

/**
 * @param {Plan} plan
 * @param {Vec2} start
 * @param {Marker} marker
 * @returns {Gesture}
 */
function moveMarker(plan, start, marker) {
  const ref = { room: marker.room, index: marker.index };
  const from = plan.camera.toWorld(start);
  let moved = marker;
  select({ marker: ref });
  return {
    move(pixel) {
      const [x, y] = plan.camera.toWorld(pixel).map((value, axis) => marker.position[axis] + value - from[axis]);
      moved = { ...marker, position: [x, y, 0], room: roomAt(store.state, [x, y]) ?? marker.room };
      plan.show({ marker: moved });
    },
    end: () => moved !== marker && edit({ marker: { ...moved, replaces: ref, drop: true } }),
  };
}

/**
 * Returns the gesture that the main button begins at a pixel.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {Target | null} target
 * @param {boolean} adding
 * @returns {Gesture}
 */
export function begin(plan, pixel, target, adding) {
  const { tool, selection, document } = store.state;
  if (tool !== "select") {
    const [x, y] = plan.camera.toWorld(pixel);
    const room = roomAt(store.state, [x, y]) ?? 0; // the server says that there is no floor
    const blank = { room, index: 0, facing: 90, template: "", tag: "", note: "" };
    return aimMarker(plan, { ...blank, kind: tool, position: [x, y, 0] }, { drop: true });
  }
  const marker = markerAt(document.layout, target?.knob === "marker" ? selection.marker : (target?.marker ?? null));
  if (marker) return target?.knob ? aimMarker(plan, marker, { replaces: selection.marker }) : moveMarker(plan, pixel, marker);
  if (target?.knob) return turnRooms(plan, pixel);
  if (target?.doorway) {
    const first = adding ? selection.doorways.slice(0, 1).filter((ref) => !sameDoorway(ref, target.doorway)) : [];
    select({ doorways: [...first, target.doorway] });
    return {};
  }
  return target?.room === undefined ? boxSelect(plan, pixel, adding) : moveRooms(plan, pixel, target.room, adding);
}
