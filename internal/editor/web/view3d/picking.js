// Turns a click in the view into a selection that the plan shares.

/** @import {State} from "../core/store.js" */
/** @import {Instance, Selection, Vec2, Vec3} from "../core/types.js" */
/** @import {FrameBuilder} from "./frame-builder.js" */
/** @import {Lens} from "./lens.js" */
import { planDistance } from "../core/geometry.js";
import { findRoom, isShown, sameDoorway } from "../core/layout.js";
import { inTurn, select } from "../core/queue.js";
import { store } from "../core/store.js";
import { HANDLE } from "../plan/pen.js";
import { headOf } from "./marks.js";
import { ask } from "./shown.js";

/**
 * Returns the surface that shows at a pixel, if any.
 * @param {FrameBuilder} builder
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @returns {Promise<{instance: Instance, point: Vec3, texture: string, mesh: string} | null>}
 */
export async function surfaceAt(builder, lens, pixel) {
  const { id, instances } = builder.shown.scene;
  const hidden = instances.flatMap((instance, i) => (builder.hides(instance) ? [i] : []));
  const pick = await ask(id, "pick", { origin: lens.eye, direction: lens.ray(pixel), cutAway: builder.cutAway, hidden });
  return pick && { ...pick, instance: instances[pick.instance] };
}

/**
 * @param {FrameBuilder} builder
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @returns {Promise<Partial<Selection & Pick<State, "surface">>>}
 */
async function choiceAt(builder, lens, pixel) {
  const { layout } = builder.shown;
  const { markers } = layout;
  const pinned = markers.find((marker) => {
    const head = isShown(findRoom(layout, marker.room), builder.heights) && lens.pixel(headOf(marker));
    return head && planDistance(head, pixel) <= HANDLE;
  });
  if (pinned) return { marker: pinned.id };

  const { instance, texture = "", mesh = "" } = (await surfaceAt(builder, lens, pixel)) ?? {};
  if (!instance) return {};
  const [room] = instance.rooms;
  if (instance.kind === "door") return { doorways: [{ room, hook: instance.hook }] };
  return instance.object ? { marker: instance.object } : { rooms: [room], surface: { room, texture, mesh } };
}

/**
 * Returns a list with an item, or without if it was there.
 * @template T
 * @param {T[]} list
 * @param {T} item
 * @param {(a: T, b: T) => boolean} same
 */
const toggled = (list, item, same) => (list.some((x) => same(x, item)) ? list.filter((x) => !same(x, item)) : [...list, item]);

/**
 * @param {FrameBuilder} builder
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @param {boolean} adding
 */
export function selectAt(builder, lens, pixel, adding) {
  // The click is a choice as of now, though only the server can say of what. Keys that follow wait for that.
  if (!adding) select(store.state.selection);
  return inTurn(async ({ selection }, choose) => {
    const { rooms, doorways, marker, surface = null } = await choiceAt(builder, lens, pixel);
    if (store.state.proposal || store.state.space.walk) return; // a double-click has begun a walk
    if (!adding || marker) choose(rooms ? { rooms } : doorways ? { doorways } : { marker: marker ?? 0 });
    else if (rooms) choose({ rooms: toggled(selection.rooms, rooms[0], Object.is) });
    else if (doorways) choose({ doorways: toggled(selection.doorways, doorways[0], sameDoorway) });
    store.set({ surface: adding ? null : surface });
  });
}
