// The tool that cuts a doorway, and shows where one fits in the room under the pointer.

/** @import {LayoutView, Vec2, Vec3} from "../core/types.js" */
/** @import {Edit} from "../core/document.js" */
import { api } from "../core/api.js";
import { edit } from "../core/document.js";
import { store } from "../core/store.js";
import { defineTool } from "../core/tools.js";
import { ink } from "./pen.js";
import { roomAt } from "./pick.js";

/** The rooms of a layout that were pointed at, and their places. @type {{layout?: LayoutView, rooms: Set<number>, lines: Vec3[][]}} */
let known = { rooms: new Set(), lines: [] };

function current() {
  const { layout } = store.state.document;
  if (known.layout !== layout) known = { layout, rooms: new Set(), lines: [] };
  return known;
}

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

/** @param {number} room */
async function findPlaces(room) {
  const places = current();
  if (places.rooms.has(room)) return;
  places.rooms.add(room);
  const lines = await api.call("cut-places", { room });
  places.lines = [...places.lines, ...lines];
}

/** @param {Edit["cut"]} where */
const cut = (where) => edit({ cut: where }, () => store.set({ tool: "select" }));

defineTool({
  id: "cut",
  title: "Cut a doorway",
  key: "Shift+H",
  icon: "cut",
  advice: "Point at a room to see where a doorway fits, and click its wall there.",
  async hover(plan, pixel) {
    const room = roomNear(plan.camera.toWorld(pixel));
    if (!room) return;
    await findPlaces(room.id);
    plan.redraw(false);
  },
  point: findPlaces,
  lines: () => current().lines,
  press(plan, pixel) {
    const point = plan.camera.toWorld(pixel);
    const room = roomNear(point);
    return { end: () => room && cut({ room: room.id, near: [...point, room.floor] }) };
  },
  place: (near, _, room) => room !== undefined && cut({ room, near }),
  paint(pen) {
    for (const line of current().lines) {
      pen.line(
        line.map((end) => pen.camera.toScreen(end)),
        ink.open,
        4,
      );
    }
  },
});
