// Selecting with keys alone.

/** @import {State} from "../core/store.js" */
/** @import {DoorwayRef, MarkerKind} from "../core/types.js" */
import { define } from "../core/commands.js";
import { near } from "../core/geometry.js";
import { doorwayAt, markerAt, openDoorways, reveal, sameDoorway, select, shownRooms } from "../core/selection.js";
import { nothing, store } from "../core/store.js";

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
 * @param {DoorwayRef[]} among
 * @param {number} step
 * @param {DoorwayRef[]} [kept]
 */
function stepDoorway(among, step, kept = []) {
  const { selection, document } = store.state;
  const next = following(among, (ref) => sameDoorway(ref, selection.doorways.at(-1)), step);
  const doorway = doorwayAt(document.layout, next);
  if (!next || !doorway) return;
  select({ doorways: [...kept, next] });
  reveal(near(doorway.position, 8));
}

/** @param {number} step */
function stepRoom(step) {
  const { selection, document } = store.state;
  const next = following(
    shownRooms(store.state),
    (room) => room === currentRoom(store.state) && selection.rooms.length > 0,
    step,
  );
  if (next === undefined) return;
  select({ rooms: [next] });
  reveal(document.layout.rooms[next].box);
}

/** @param {Readonly<State>} state */
function stepMarker({ document: { layout }, selection }) {
  const next = following(layout.markers, (marker) => marker === markerAt(layout, selection.marker), 1);
  if (!next) return;
  select({ marker: { room: next.room, index: next.index } });
  reveal(near(next.position, 8));
}

/** @param {Readonly<State>} state */
const currentRoom = ({ selection }) => selection.rooms.at(-1) ?? selection.doorways.at(-1)?.room;

/** @param {Readonly<State>} state */
function stepOwnDoorway(state) {
  const room = currentRoom(state) ?? 0;
  const own = state.document.layout.rooms[room].doorways.map(({ hook }) => ({ room, hook }));
  stepDoorway(own, 1);
}

/** @param {Readonly<State>} state */
function stepSecondDoorway(state) {
  const [first] = state.selection.doorways;
  const others = openDoorways(state).filter((ref) => !sameDoorway(ref, first));
  stepDoorway(others, 1, [first]);
}

/** @param {Readonly<State>} state */
function selectGroups({ document: { layout }, selection }) {
  const groups = new Set(selection.rooms.map((room) => layout.rooms[room].group));
  select({ rooms: layout.rooms.flatMap((room, i) => (groups.has(room.group) ? [i] : [])) });
}

/** @param {Readonly<State>} state */
function backOut({ task, carrying, tool }) {
  if (task) store.set({ task: null, proposal: null });
  else if (carrying || tool !== "select") store.set({ carrying: null, tool: "select" });
  else store.set({ selection: nothing });
}

define("Select", [
  { id: "select-all", title: "All rooms", keys: ["Ctrl+A"], run: (s) => select({ rooms: shownRooms(s) }) },
  { id: "select-group", title: "All joined rooms", keys: ["J"], enabled: (s) => s.selection.rooms.length, run: selectGroups },
  { id: "next-room", title: "Next room", keys: ["O"], run: () => stepRoom(1) },
  { id: "previous-room", title: "Previous room", keys: ["Shift+O"], run: () => stepRoom(-1) },
  { id: "next-open", title: "Next open doorway", keys: ["N"], run: (s) => stepDoorway(openDoorways(s), 1) },
  { id: "previous-open", title: "Previous open doorway", keys: ["Shift+N"], run: (s) => stepDoorway(openDoorways(s), -1) },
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
    enabled: (s) => currentRoom(s) !== undefined,
    run: stepOwnDoorway,
  },
  { id: "next-marker", title: "Next object", keys: ["Shift+E"], run: stepMarker },
  { id: "back-out", title: "Cancel, or select nothing", keys: ["Escape"], run: backOut },
]);

/** @type {[tool: "select" | MarkerKind, title: string, key: string][]} */
export const tools = [
  ["select", "Select and move", "V"],
  ["entry", "Set the entry point", "E"],
  ["waypoint", "Add a waypoint", "W"],
  ["placeable", "Add a placeable", "P"],
  ["creature", "Add a creature", "U"],
  ["sound", "Add a sound", "S"],
];

define(
  "Tools",
  tools.map(([tool, title, key]) => ({
    id: `tool-${tool}`,
    title,
    keys: [key],
    enabled: (s) => tool === "select" || (s.document.layout.rooms.length > 0 && !s.task),
    pressed: (s) => s.tool === tool,
    run: (s) => store.set({ tool, carrying: null, view: s.view === "3d" ? "both" : s.view }),
  })),
);
