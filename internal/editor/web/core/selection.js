/** @import {State} from "./store.js" */
/** @import {Box, LayoutView, Selection, Vec2} from "./types.js" */
import { around, near } from "./geometry.js";
import { findDoorway, findMarker, findRooms, isOpen, roomsInvolved, within } from "./layout.js";
import { select } from "./queue.js";
import { store } from "./store.js";

/**
 * Asks every view to show a place.
 * @param {Box} box
 * @param {boolean} [zoom] Fill the view with it, instead of moving only as far as needed.
 */
export const reveal = (box, zoom = false) => store.set({ reveal: { box, zoom } });

/**
 * Returns the box around a selection, with so many metres around a doorway or a marker. Null for an empty one.
 * @param {LayoutView} layout
 * @param {Selection} selection
 * @param {number} radius
 */
export function boxAround(layout, { rooms, doorways, marker }, radius) {
  const points = [findMarker(layout, marker), ...doorways.map((ref) => findDoorway(layout, ref))];
  const boxes = [
    ...findRooms(layout, rooms).map(({ box }) => box),
    ...points.flatMap((point) => (point ? [near(point.position, radius)] : [])),
  ];
  return boxes.length > 0 ? around(boxes) : null;
}

/** Brings what is selected into view. */
export function revealSelection() {
  const box = boxAround(store.state.document.layout, store.state.selection, 8);
  if (box) reveal(box);
}

/** @param {Partial<Selection>} selection */
export const selectAndReveal = (selection) => select(selection) && revealSelection();

/**
 * Sets the height filter. What it hides is no longer selected.
 * @param {Vec2 | null} heights
 */
export const showHeights = (heights) =>
  store.set({ heights, selection: within(store.state.selection, store.state.document.layout, heights) });

/**
 * Returns the room that was selected last, or that of the selected doorway or marker.
 * @param {Pick<State, "document" | "selection">} state
 */
export const currentRoom = ({ document, selection }) => roomsInvolved(document.layout, selection).at(-1);

/**
 * Returns the selected doorways if there are so many and all are open.
 * @param {Readonly<State>} state
 * @param {number} count
 */
export function selectedOpen({ selection: { doorways }, document }, count) {
  return doorways.length === count && doorways.every((ref) => isOpen(findDoorway(document.layout, ref))) ? doorways : null;
}
