// Turns a click in the view into a selection that the plan shares.

/** @import {Marker, Selection, Vec2, Vec3} from "../core/types.js" */
/** @import {Lens} from "./lens.js" */
/** @import {Staging} from "./staging.js" */
/** @import {Instance, Pick} from "./types.js" */
import { planDistance } from "../core/geometry.js";
import { isShown, sameDoorway, select } from "../core/selection.js";
import { store } from "../core/store.js";
import { HANDLE } from "../plan/pen.js";
import { distance } from "./lens.js";
import { headOf } from "./marks.js";
import { ask } from "./shown.js";

/**
 * Returns the surface that shows at a pixel, if any.
 * @param {Staging} staging
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @returns {Promise<{instance: Instance, point: Vec3} | null>}
 */
export async function surfaceAt(staging, lens, pixel) {
  const { id, instances } = staging.shown.scene;
  const hidden = instances.flatMap((instance, i) => (staging.hides(instance) ? [i] : []));
  /** @type {Pick | null} */
  const pick = await ask(id, "pick", { origin: lens.eye, direction: lens.ray(pixel), cutAway: staging.cutAway, hidden });
  return pick && { instance: instances[pick.instance], point: pick.point };
}

/** @type {(marker: Marker) => Partial<Selection>} */
const markerChoice = ({ room, index }) => ({ marker: { room, index } });

/**
 * @param {Staging} staging
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @returns {Promise<Partial<Selection>>}
 */
async function choiceAt(staging, lens, pixel) {
  const { markers, rooms } = staging.shown.layout;
  const pinned = markers.find((marker) => {
    const head = isShown(rooms[marker.room], staging.heights) && lens.pixel(headOf(marker));
    return head && planDistance(head, pixel) <= HANDLE;
  });
  if (pinned) return markerChoice(pinned);

  const { instance } = (await surfaceAt(staging, lens, pixel)) ?? {};
  if (!instance) return {};
  const [room] = instance.rooms;
  if (instance.kind === "door") return { doorways: [{ room, hook: instance.hook }] };
  const [placeable] = markers
    .filter((marker) => instance.kind === "object" && marker.kind === "placeable" && marker.room === room)
    .sort((a, b) => distance(a.position, instance.origin) - distance(b.position, instance.origin));
  return placeable ? markerChoice(placeable) : { rooms: [room] };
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
 * @param {Staging} staging
 * @param {Lens} lens
 * @param {Vec2} pixel
 * @param {boolean} adding
 */
export async function selectAt(staging, lens, pixel, adding) {
  const { rooms, doorways, marker } = await choiceAt(staging, lens, pixel);
  const { document, selection, space } = store.state;
  // Rooms go by their index, which holds only in the layout that was clicked. A double-click has begun a walk.
  if (staging.shown.layout !== document.layout || space.walk) return;
  if (!adding || marker) select(rooms ? { rooms } : doorways ? { doorways } : { marker: marker ?? null });
  else if (rooms) select({ rooms: toggled(selection.rooms, rooms[0], Object.is) });
  else if (doorways) select({ doorways: toggled(selection.doorways, doorways[0], sameDoorway) });
}
