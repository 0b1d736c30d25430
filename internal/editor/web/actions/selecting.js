// Selecting with keys alone.

/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef} from "../core/types.js" */
import { define } from "../core/commands.js";
import { findRooms, openDoorways, sameDoorway, shownMarkers, shownRooms } from "../core/layout.js";
import { select } from "../core/queue.js";
import { currentRoom, selectAndReveal } from "../core/selection.js";
import { store } from "../core/store.js";

/**
 * Returns the item so many steps from the current one, going round.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isCurrent
 * @param {number} step
 */
export function following(items, isCurrent, step) {
  const at = items.findIndex(isCurrent);
  return items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length);
}

/**
 * @param {Readonly<State>} state
 * @param {DoorwayRef[]} among
 * @param {number} step
 * @param {DoorwayRef[]} [kept]
 */
function stepDoorway({ selection }, among, step, kept = []) {
  const next = following(among, (ref) => sameDoorway(ref, selection.doorways.at(-1)), step);
  if (next) selectAndReveal({ doorways: [...kept, next] });
}

/**
 * @param {Readonly<State>} state
 * @param {number} step
 */
function stepRoom(state, step) {
  const next = following(shownRooms(state), ({ id }) => id === state.selection.rooms.at(-1), step);
  if (next) selectAndReveal({ rooms: [next.id] });
}

/** @param {Readonly<State>} state */
function stepMarker(state) {
  const next = following(shownMarkers(state), ({ id }) => id === state.selection.marker, 1);
  if (next) selectAndReveal({ marker: next.id });
}

/** @param {Readonly<State>} state */
function stepOwnDoorway(state) {
  const room = currentRoom(state);
  stepDoorway(state, room?.doorways.map(({ hook }) => ({ room: room.id, hook })) ?? [], 1);
}

/** @param {Readonly<State>} state */
function stepSecondDoorway(state) {
  const [first] = state.selection.doorways;
  const others = openDoorways(state).filter((ref) => !sameDoorway(ref, first));
  stepDoorway(state, others, 1, [first]);
}

/** @param {Readonly<State>} state */
function selectGroups(state) {
  const groups = new Set(findRooms(state.document.layout, state.selection.rooms).map(({ group }) => group));
  select({ rooms: shownRooms(state).flatMap(({ id, group }) => (groups.has(group) ? [id] : [])) });
}

/** @param {Readonly<State>} state */
function backOut({ task, carrying, tool }) {
  if (task) store.set({ task: null, proposal: null });
  else if (carrying || tool !== "select") store.set({ carrying: null, tool: "select" });
  else select({});
}

define("Select", [
  { id: "select-all", title: "All rooms", keys: ["Ctrl+A"], run: (s) => select({ rooms: shownRooms(s).map(({ id }) => id) }) },
  { id: "select-group", title: "All joined rooms", keys: ["J"], enabled: (s) => s.selection.rooms.length, run: selectGroups },
  { id: "next-room", title: "Next room", keys: ["O"], run: (s) => stepRoom(s, 1) },
  { id: "previous-room", title: "Previous room", keys: ["Shift+O"], run: (s) => stepRoom(s, -1) },
  { id: "next-open", title: "Next open doorway", keys: ["N"], run: (s) => stepDoorway(s, openDoorways(s), 1) },
  { id: "previous-open", title: "Previous open doorway", keys: ["Shift+N"], run: (s) => stepDoorway(s, openDoorways(s), -1) },
  {
    id: "second-open",
    title: "A second open doorway",
    keys: ["A"],
    enabled: (s) => s.selection.doorways.length,
    run: stepSecondDoorway,
  },
  {
    id: "own-doorway",
    title: "The room's next doorway",
    keys: ["D"],
    enabled: currentRoom,
    run: stepOwnDoorway,
  },
  { id: "next-marker", title: "Next object", keys: ["Shift+E"], run: stepMarker },
  { id: "back-out", title: "Cancel, or select nothing", keys: ["Escape"], run: backOut },
]);
