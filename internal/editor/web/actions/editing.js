/** @import {Edit} from "../core/document.js" */
/** @import {State} from "../core/store.js" */
/** @import {Vec3} from "../core/types.js" */
/** @import {Move} from "../plan/moving.js" */
import { api } from "../core/api.js";
import { define } from "../core/commands.js";
import { change, edit, showAnswer } from "../core/document.js";
import { inTurn } from "../core/queue.js";
import { revealSelection } from "../core/selection.js";
import { plural } from "../core/words.js";
import { pointerInPlan } from "../plan/pointer.js";
import { confirmDone } from "../ui/toast.js";

/** @param {Readonly<State>} state */
const hasRooms = ({ selection, task }) => selection.rooms.length > 0 && !task;

/**
 * @param {(rooms: number[]) => Edit} make
 * @param {() => unknown} [then]
 */
const editRooms = (make, then) => edit((state) => make(state.selection.rooms), then);

/**
 * @param {string} id
 * @param {string} title
 * @param {string} key
 * @param {(state: Readonly<State>) => Move} gesture
 */
const moving = (id, title, key, gesture) => ({
  id,
  title,
  keys: [key],
  enabled: hasRooms,
  run: (/** @type {State} */ state) => editRooms((rooms) => ({ drag: { rooms, ...gesture(state) } })),
});

/** @type {(direction: Vec3) => (state: Readonly<State>) => Move} */
const nudge = (direction) => (state) => ({ step: /** @type {Vec3} */ (direction.map((d) => d * state.preferences.gridStep)) });

const copy = () => inTurn(({ document, selection }) => api.call("copy", { revision: document.revision, rooms: selection.rooms }));

/** Rooms that could not be copied are not deleted. */
const cut = () =>
  inTurn(async ({ document: { revision }, selection: { rooms } }, select) => {
    await api.call("copy", { revision, rooms });
    showAnswer(await api.call("edit", { revision, edit: { remove: { rooms } } }), select);
  });

const remove = () =>
  edit(({ selection: { marker, rooms } }) => (marker ? { removeMarker: { id: marker } } : { remove: { rooms } }));

define("Edit", [
  { id: "undo", title: "Undo", keys: ["Ctrl+Z"], enabled: (s) => s.document.undo, run: () => change("undo") },
  { id: "redo", title: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], enabled: (s) => s.document.redo, run: () => change("redo") },
  {
    id: "copy",
    title: "Copy",
    keys: ["Ctrl+C"],
    enabled: hasRooms,
    run: ({ selection }) => copy().then(() => confirmDone(`Copied ${plural(selection.rooms.length, "room")}`)),
  },
  { id: "cut", title: "Cut", keys: ["Ctrl+X"], enabled: hasRooms, run: cut },
  {
    id: "paste",
    title: "Paste",
    keys: ["Ctrl+V"],
    enabled: (s) => !s.task,
    run: () => edit({ paste: { at: pointerInPlan() } }, revealSelection),
  },
  {
    id: "duplicate",
    title: "Duplicate",
    keys: ["Ctrl+D"],
    enabled: hasRooms,
    run: () => editRooms((rooms) => ({ duplicate: { rooms } }), revealSelection),
  },
  {
    id: "delete",
    title: "Delete",
    keys: ["Delete", "Backspace"],
    enabled: (s) => hasRooms(s) || (s.selection.marker && !s.task),
    run: remove,
  },
]);

define("Selected rooms", [
  moving("turn-right", "Turn right", "R", () => ({ turn: -90 })),
  moving("turn-left", "Turn left", "Shift+R", () => ({ turn: 90 })),
  moving("step-right", "Turn right by one step", "]", (s) => ({ turn: -s.preferences.angleStep })),
  moving("step-left", "Turn left by one step", "[", (s) => ({ turn: s.preferences.angleStep })),
  moving("mirror-x", "Mirror left and right", "M", () => ({ flipX: true })),
  moving("mirror-y", "Mirror top and bottom", "Shift+M", () => ({ flipY: true })),
  moving("nudge-west", "Move left", "ArrowLeft", nudge([-1, 0, 0])),
  moving("nudge-east", "Move right", "ArrowRight", nudge([1, 0, 0])),
  moving("nudge-north", "Move up the plan", "ArrowUp", nudge([0, 1, 0])),
  moving("nudge-south", "Move down the plan", "ArrowDown", nudge([0, -1, 0])),
  moving("raise", "Raise", "PageUp", nudge([0, 0, 1])),
  moving("lower", "Lower", "PageDown", nudge([0, 0, -1])),
]);
