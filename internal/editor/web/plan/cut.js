// The tool that cuts a doorway, and shows where one fits in the room under the pointer.

/** @import {LayoutView, Vec2, Vec3} from "../core/types.js" */
/** @import {Edit} from "../core/document.js" */
/** @import {Plan} from "./surface.js" */
import { api } from "../core/api.js";
import { edit } from "../core/document.js";
import { store } from "../core/store.js";
import { defineTool } from "../core/tools.js";
import { ink } from "./pen.js";
import { roomAt } from "./pick.js";

/** For each layout, the places of the rooms that were pointed at. @type {WeakMap<LayoutView, Map<number, Vec3[][]>>} */
const known = new WeakMap();

/**
 * Returns the room at a point, or else the nearest whose wall the point may be in.
 * @param {Vec2} point
 */
function roomNear([x, y]) {
  for (const radius of [0, 0.5, 1, 2]) {
    for (let turn = 0; turn < (radius ? 8 : 1); turn++) {
      const room = roomAt(store.state, [
        x + radius * Math.cos((turn * Math.PI) / 4),
        y + radius * Math.sin((turn * Math.PI) / 4),
      ]);
      if (room) return room;
    }
  }
}

/**
 * @param {Plan} plan
 * @param {Vec2} pixel
 */
async function showPlaces(plan, pixel) {
  const { layout } = store.state.document;
  const [room, places] = [roomNear(plan.camera.toWorld(pixel)), known.get(layout) ?? new Map()];
  if (!room || places.has(room.id)) return;
  known.set(layout, places.set(room.id, []));
  places.set(room.id, await api.call("cut-places", { room: room.id }));
  plan.redraw(false);
}

/** @param {Edit["cut"]} where */
const cut = (where) => edit({ cut: where }, () => store.set({ tool: "select" }));

defineTool({
  id: "cut",
  title: "Cut a doorway",
  key: "Shift+H",
  icon: "cut",
  advice: "Point at a room to see where a doorway fits, and click its wall there.",
  hover: showPlaces,
  press(plan, pixel) {
    const point = plan.camera.toWorld(pixel);
    const room = roomNear(point);
    return { end: () => room && cut({ room: room.id, near: [...point, room.floor] }) };
  },
  place: (near) => cut({ near }),
  paint(pen) {
    for (const line of [...(known.get(store.state.document.layout)?.values() ?? [])].flat()) {
      pen.line(
        line.map((end) => pen.camera.toScreen(end)),
        ink.open,
        4,
      );
    }
  },
});
