// Finding things in a layout by their ids, and the one rule for what the height filter hides.

/** @import {State} from "./store.js" */
/** @import {DoorwayRef, DoorwayView, LayoutView, RoomView, Selection, Vec2} from "./types.js" */

/** The id of the entry point among the markers. */
export const ENTRY = -1;

/** @type {WeakMap<LayoutView, Map<number, RoomView>>} */
const roomsById = new WeakMap();

/**
 * @param {LayoutView} layout
 * @param {number | undefined} id
 */
export function findRoom(layout, id) {
  if (!roomsById.has(layout)) roomsById.set(layout, new Map(layout.rooms.map((room) => [room.id, room])));
  return id === undefined ? undefined : roomsById.get(layout)?.get(id);
}

/**
 * Returns those of the rooms that the layout has.
 * @param {LayoutView} layout
 * @param {number[]} ids
 */
export const findRooms = (layout, ids) => ids.flatMap((id) => findRoom(layout, id) ?? []);

/**
 * @param {LayoutView} layout
 * @param {DoorwayRef | null | undefined} ref
 */
export const findDoorway = (layout, ref) => findRoom(layout, ref?.room)?.doorways.find((d) => d.hook === ref?.hook);

/**
 * @param {LayoutView} layout
 * @param {number | undefined} id
 */
export const findMarker = (layout, id) => layout.markers.find((marker) => marker.id === id);

/**
 * @param {DoorwayRef | null | undefined} a
 * @param {DoorwayRef | null | undefined} b
 */
export const sameDoorway = (a, b) => Boolean(a && b && a.room === b.room && a.hook === b.hook);

/**
 * Returns the rooms that are selected, or that have a selected doorway or marker.
 * @param {LayoutView} layout
 * @param {Selection} selection
 */
export const roomsInvolved = (layout, { rooms, doorways, marker }) =>
  findRooms(layout, [...rooms, ...doorways.map(({ room }) => room), findMarker(layout, marker)?.room ?? -1]);

/**
 * Reports whether the height filter lets a room through. All that is in a room shows and hides with it.
 * @param {RoomView | undefined} room
 * @param {Vec2 | null} heights
 */
export const isShown = (room, heights) =>
  room !== undefined && (!heights || (heights[0] <= room.floor && room.floor <= heights[1]));

/** @param {Readonly<State>} state */
export const shownRooms = ({ document, heights }) => document.layout.rooms.filter((room) => isShown(room, heights));

/** @param {Readonly<State>} state */
export const shownMarkers = ({ document: { layout }, heights }) =>
  layout.markers.filter((marker) => isShown(findRoom(layout, marker.room), heights));

/** @param {DoorwayView | undefined} doorway An exit is not open: a room there would take its place. */
export const isOpen = (doorway) => doorway !== undefined && !doorway.joined && !doorway.setting.exit;

/**
 * @param {Readonly<State>} state
 * @returns {DoorwayRef[]}
 */
export const openDoorways = (state) =>
  shownRooms(state).flatMap(({ id, doorways }) => doorways.filter(isOpen).map(({ hook }) => ({ room: id, hook })));

/**
 * Returns what is left of a selection in a layout, without what is hidden. One that is whole stays the same value.
 * @param {Selection} selection
 * @param {LayoutView} layout
 * @param {Vec2 | null} heights
 * @returns {Selection}
 */
export function within(selection, layout, heights) {
  /** @param {number | undefined} id */
  const shown = (id) => isShown(findRoom(layout, id), heights);
  const rooms = selection.rooms.filter(shown);
  const doorways = selection.doorways.filter((ref) => shown(ref.room) && findDoorway(layout, ref));
  const marker = shown(findMarker(layout, selection.marker)?.room) ? selection.marker : 0;
  const whole = rooms.length === selection.rooms.length && doorways.length === selection.doorways.length;
  return whole && marker === selection.marker ? selection : { rooms, doorways, marker };
}

/**
 * Returns the height filter, widened as far as it takes to show a selection.
 * @param {Vec2 | null} heights
 * @param {LayoutView} layout
 * @param {Selection} selection
 */
export const widened = (heights, layout, selection) =>
  roomsInvolved(layout, selection).reduce(
    (range, room) =>
      !range || isShown(room, range)
        ? range
        : /** @type {Vec2} */ ([Math.min(range[0], room.floor), Math.max(range[1], room.floor)]),
    heights,
  );
