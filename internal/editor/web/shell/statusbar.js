/** @import {State} from "../core/store.js" */
import { isOpen, shownRooms } from "../core/layout.js";
import { selectedOpen } from "../core/selection.js";
import { tools } from "../core/tools.js";
import { plural } from "../core/words.js";
import { commandButton } from "../ui/buttons.js";
import { h, text } from "../ui/dom.js";
import { problemCount } from "./problems.js";

/**
 * Says what can be done next.
 * @param {Readonly<State>} state
 */
function advice(state) {
  const { task, carrying, tool, ghost, selection, document, library } = state;
  if (state.space.walk) return "W A S D walks, and Shift runs. Drag to look around, or click to steer with the mouse. Esc stops.";
  if (state.space.through) return "Drag in the 3D view to aim the camera. Shift+V or Esc leaves it.";
  if (task) return state.proposal ? "This is a preview. Enter keeps it, and Esc leaves the map as it was." : "Esc cancels.";
  if (carrying) return "Bring it near a doorway to snap, and click. R turns it, M mirrors it, Esc puts it back.";
  if (tool !== "select") return tools.get(tool)?.advice ?? "";
  if (ghost) return "Click to place it. R shows its other doorways and mirrorings.";
  if (selectedOpen(state, 2)) return "Press C to connect these two doorways.";
  if (selectedOpen(state, 1)) return "Pick a room on the left, or Shift-click a second doorway to connect the two.";
  if (state.view === "3d") return "Drag to orbit, right-drag to pan, scroll to zoom. Double-click a floor to walk from there.";
  if (selection.marker) return "Drag to move it, or drag its knob to turn it.";
  if (selection.rooms.length > 0) return "Drag to move. R turns, M mirrors, and a double-click takes all joined rooms.";
  if (document.layout.rooms.some(({ doorways }) => doorways.some(isOpen)))
    return "Click an open doorway to see what fits there. Scroll to zoom, and right-drag to pan.";
  if (document.layout.rooms.length > 0) return "No doorway is open, and Shift+H cuts one. Scroll to zoom, and right-drag to pan.";
  return library?.kits.length ? "Click a room on the left to begin." : "";
}

/** @param {Readonly<State>} state */
function tally(state) {
  const { layout } = state.document;
  const hidden = layout.rooms.length - shownRooms(state).length;
  const open = layout.rooms.reduce((sum, room) => sum + room.doorways.filter(isOpen).length, 0);
  return `${plural(layout.rooms.length, "room")}${hidden > 0 ? `, ${hidden} hidden` : ""} · ${plural(open, "open doorway")}`;
}

export const statusBar = () =>
  h(
    "footer",
    "status-bar",
    problemCount(),
    text(advice, "advice"),
    text(tally, "tally"),
    commandButton("keys", { icon: "help", label: "Keys" }),
  );
