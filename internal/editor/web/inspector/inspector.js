/** @import {State} from "../core/store.js" */
import { markerAt } from "../core/selection.js";
import { h, rebuilt } from "../ui/dom.js";
import { doorwayPanel, doorwaysPanel } from "./doorway.js";
import { mapPanel } from "./map.js";
import { markerPanel } from "./marker.js";
import { roomPanel, roomsPanel } from "./rooms.js";
import { taskPanel } from "./tasks.js";

/** @param {Readonly<State>} state */
function panel({ task, selection: { rooms, doorways, marker } }) {
  if (task) return taskPanel(task);
  if (marker) return markerPanel(marker);
  if (doorways.length > 0) return doorways.length > 1 ? doorwaysPanel() : doorwayPanel(doorways[0]);
  if (rooms.length > 0) return rooms.length > 1 ? roomsPanel() : roomPanel(rooms[0]);
  return mapPanel();
}

/**
 * Names what the panel is about. While that stays, its fields only take new values.
 * @param {Readonly<State>} state
 */
const subject = ({ task, document, selection: { rooms, doorways, marker } }) =>
  task ??
  JSON.stringify([document.opening, rooms.length > 1 || rooms, doorways, marker, markerAt(document.layout, marker)?.kind]);

export const inspector = () => rebuilt(h("aside", { class: "inspector", "aria-label": "Inspector" }), subject, panel);
