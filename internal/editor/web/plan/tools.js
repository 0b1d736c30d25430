/** @import {IconName} from "../ui/icons.js" */
import { defineTool } from "../core/tools.js";
import { placeMarker, selectOrMove } from "./gestures.js";

defineTool({ id: "select", title: "Select and move", key: "V", icon: "select", enabled: () => true, press: selectOrMove });

/**
 * Defines the tool that puts a marker of one kind on a floor. The kind is also the name of its icon.
 * @param {IconName} kind
 * @param {string} title
 * @param {string} key
 */
export const defineMarkerTool = (kind, title, key) =>
  defineTool({
    id: kind,
    title,
    key,
    icon: kind,
    advice: "Click on a floor. Drag instead to choose the way it faces.",
    press: (plan, pixel) => placeMarker(plan, pixel, kind),
  });

defineMarkerTool("entry", "Set the entry point", "E");
defineMarkerTool("waypoint", "Add a waypoint", "W");
defineMarkerTool("placeable", "Add a placeable", "P");
defineMarkerTool("creature", "Add a creature", "U");
defineMarkerTool("sound", "Add a sound", "S");
