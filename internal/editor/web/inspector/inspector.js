/** @import {State} from "../core/store.js" */
import { findMarker } from "../core/layout.js";
import { h, rebuilt } from "../ui/dom.js";
import { doorwayPanel, doorwaysPanel } from "./doorway.js";
import { mapPanel } from "./map.js";
import { markerPanel } from "./marker.js";
import { roomPanel, roomsPanel } from "./rooms.js";
import { addedSections } from "./sections.js";
import { taskPanel } from "./tasks.js";

/** @param {Readonly<State>} state */
function panel({ task, selection: { rooms, doorways, marker } }) {
  if (task) return taskPanel(task);
  if (marker) return [...markerPanel(marker), ...addedSections("marker", marker)];
  if (doorways.length > 1) return doorwaysPanel();
  if (doorways.length > 0) return [...doorwayPanel(doorways[0]), ...addedSections("doorway", doorways[0])];
  if (rooms.length > 1) return [...roomsPanel(), ...addedSections("rooms", null)];
  if (rooms.length > 0) return [...roomPanel(rooms[0]), ...addedSections("room", rooms[0])];
  return [...mapPanel(), ...addedSections("map", null)];
}

/**
 * Names what the panel is about. While that stays, its fields only take new values.
 * @param {Readonly<State>} state
 */
const subject = ({ task, document, selection: { rooms, doorways, marker } }) =>
  task ??
  JSON.stringify([document.opening, rooms.length > 1 || rooms, doorways, marker, findMarker(document.layout, marker)?.kind]);

export const inspector = () => rebuilt(h("aside", { class: "inspector", "aria-label": "Inspector" }), subject, panel);
