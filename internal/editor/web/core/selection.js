/** @import {State} from "./store.js" */
/** @import {Box, DoorwayRef, Layout, MarkerRef, Room, Selection, Vec2} from "./types.js" */
import { nothing, store } from "./store.js";

/** @param {Partial<Selection>} selection Replaces all that is selected. */
export const select = (selection) => store.set({ selection: { ...nothing, ...selection } });

/**
 * Asks every view to show a place.
 * @param {Box} box
 * @param {boolean} [zoom] Fill the view with it, instead of moving only as far as needed.
 */
export const reveal = (box, zoom = false) => store.set({ reveal: { box, zoom } });

/**
 * @param {Layout} layout
 * @param {DoorwayRef | null | undefined} ref
 */
export const doorwayAt = (layout, ref) => (ref ? layout.rooms[ref.room]?.doorways.find((d) => d.hook === ref.hook) : undefined);

/**
 * @param {Layout} layout
 * @param {MarkerRef | null} ref
 */
export const markerAt = (layout, ref) => layout.markers.find((m) => m.room === ref?.room && m.index === ref.index);

/**
 * @param {DoorwayRef | null | undefined} a
 * @param {DoorwayRef | null | undefined} b
 */
export const sameDoorway = (a, b) => Boolean(a && b && a.room === b.room && a.hook === b.hook);

/**
 * Returns what is left of a selection after a change. Rooms go by their index, so one that has another
 * component than before is taken to be another room.
 * @param {Selection} selection
 * @param {Layout} before
 * @param {Layout} after
 * @returns {Selection}
 */
export function within(selection, before, after) {
  /** @param {number} room */
  const kept = (room) => after.rooms[room] !== undefined && after.rooms[room].component === before.rooms[room]?.component;
  return {
    rooms: selection.rooms.filter(kept),
    doorways: selection.doorways.filter((ref) => kept(ref.room) && doorwayAt(after, ref)),
    marker: markerAt(after, selection.marker) ? selection.marker : null,
  };
}

/**
 * Reports whether the height filter lets a room through.
 * @param {Room} room
 * @param {Vec2 | null} heights
 */
export const isShown = (room, heights) => !heights || (room.box[1][2] >= heights[0] && room.box[0][2] <= heights[1]);

/** @param {Readonly<State>} state */
export const shownRooms = ({ document, heights }) =>
  document.layout.rooms.flatMap((room, i) => (isShown(room, heights) ? [i] : []));

/**
 * @param {Readonly<State>} state
 * @returns {DoorwayRef[]}
 */
export const openDoorways = (state) =>
  shownRooms(state).flatMap((room) =>
    state.document.layout.rooms[room].doorways.filter((d) => !d.joined && !d.setting.exit).map(({ hook }) => ({ room, hook })),
  );

/**
 * Returns the selected doorways if there are so many and all are open.
 * @param {Readonly<State>} state
 * @param {number} count
 */
export function selectedOpen({ selection: { doorways }, document }, count) {
  return doorways.length === count && doorways.every((ref) => !doorwayAt(document.layout, ref)?.joined) ? doorways : null;
}
