// The tools that add objects. Each works in the plan and in the 3D view.

/** @import {Edit} from "../core/document.js" */
/** @import {Vec3} from "../core/types.js" */
/** @import {IconName} from "../ui/icons.js" */
/** @import {Chosen} from "./library.js" */
import { define } from "../core/commands.js";
import { edit } from "../core/document.js";
import { planDistance } from "../core/geometry.js";
import { findMarker } from "../core/layout.js";
import { store } from "../core/store.js";
import { defineTool } from "../core/tools.js";
import { EYE_HEIGHT, walkerPose } from "../core/walker-pose.js";
import { placeMarker } from "../plan/gestures.js";
import { roomAt } from "../plan/pick.js";
import { pickTemplate } from "./library.js";

/** @typedef {NonNullable<NonNullable<Edit["addMarker"]>["object"]>} NewObject */

/** @type {Record<string, NewObject>} What the next object of each kind starts as. */
const next = { camera: { height: EYE_HEIGHT } };

/** @param {Chosen} chosen Becomes the template of the next object of its kind. */
export function remember({ kind, template, story }) {
  next[kind] = { template, story };
}

/**
 * Defines the tool that puts a marker of one kind on a floor. The kind is also the name of its icon.
 * @param {IconName} kind
 * @param {string} title
 * @param {string} key
 * @param {boolean} [inToolbar]
 */
export const defineMarkerTool = (kind, title, key, inToolbar = true) =>
  defineTool({
    id: kind,
    title,
    key,
    icon: inToolbar ? kind : undefined,
    advice: "Click on a floor. Drag instead to choose the way it faces.",
    press: (plan, pixel) => placeMarker(plan, pixel, kind, next[kind]),
    place(position, facing) {
      store.set({ tool: "select" });
      return edit({ addMarker: { kind, position, facing, below: true, object: next[kind] } });
    },
  });

/** Ends the outline that is being drawn. Its object stands in the middle, or else at its first corner. */
function closeOutline() {
  const { corners, tool: kind } = store.state;
  if (corners.length < 3) return;
  const middle = /** @type {Vec3} */ (
    [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length)
  );
  const position = [middle, ...corners].find(([x, y]) => roomAt(store.state, [x, y])) ?? middle;
  const outline = corners.map((corner) => [0, 1].map((axis) => Number((corner[axis] - position[axis]).toFixed(2))));
  store.set({ tool: "select" });
  return edit({ addMarker: { kind, position, below: true, object: { ...next[kind], outline } } });
}

/**
 * Adds a corner, or ends the outline at a click on its first or last.
 * @param {Vec3} corner
 * @param {number} reach Within so many metres it is the same corner.
 */
function addCorner(corner, reach) {
  const { corners } = store.state;
  if ([corners[0], corners.at(-1)].some((end) => end && planDistance(end, corner) < reach)) return closeOutline();
  return store.set({ corners: [...corners, corner] });
}

/**
 * @param {IconName} kind
 * @param {string} title
 * @param {string} key
 */
const defineOutlineTool = (kind, title, key) =>
  defineTool({
    id: kind,
    title,
    key,
    icon: kind,
    advice: "Click each corner, and then the first again, or press Enter.",
    press(plan, pixel) {
      const point = plan.camera.toWorld(pixel);
      const height = roomAt(store.state, point)?.floor ?? store.state.corners.at(-1)?.[2] ?? 0;
      return { end: () => addCorner([...point, height], 8 / plan.camera.scale) };
    },
    place: (position) => addCorner(position, 0.3),
  });

defineMarkerTool("entry", "Set the entry point", "E");
defineMarkerTool("waypoint", "Add a waypoint", "W");
defineMarkerTool("placeable", "Add a placeable", "P");
defineMarkerTool("creature", "Add a creature", "U");
defineMarkerTool("sound", "Add a sound", "S");
defineMarkerTool("door", "Add a door that stands in no doorway", "Shift+D", false);
defineMarkerTool("store", "Add a store", "Shift+S", false);
defineMarkerTool("item", "Add an item", "Shift+I", false);
defineOutlineTool("trigger", "Draw a trigger or a trap", "Shift+T");
defineOutlineTool("encounter", "Draw an encounter", "Shift+U");
defineMarkerTool("camera", "Add a camera", "Shift+C");

async function openLibrary() {
  const chosen = await pickTemplate(["creature", "placeable", "door", "item", "store", "sound", "trigger", "encounter"], {
    story: true,
  });
  if (!chosen) return;
  remember(chosen);
  store.set({ tool: chosen.kind, carrying: null });
}

function addCameraHere() {
  if (!walkerPose.now) return;
  const { position, facing, pitch } = walkerPose.now;
  const object = { height: EYE_HEIGHT, pitch: Number((90 + pitch).toFixed(1)) };
  return edit({ addMarker: { kind: "camera", position, facing: Number(facing.toFixed(1)), below: true, object } }, () =>
    store.set({ note: { message: "A camera now stands where you do." } }),
  );
}

define("Objects", [
  {
    id: "library",
    title: "Choose a blueprint from the library",
    keys: ["Shift+B"],
    enabled: (s) => s.document.layout.rooms.length > 0 && !s.task,
    run: openLibrary,
  },
  {
    id: "close-outline",
    title: "End the outline",
    keys: ["Enter"],
    first: true,
    enabled: (s) => s.corners.length > 2,
    run: closeOutline,
  },
  {
    id: "copy-object",
    title: "Duplicate the object",
    keys: ["Ctrl+D"],
    enabled: (s) => s.selection.marker > 0 && !s.task,
    run: (s) => edit({ copyObject: { id: s.selection.marker } }),
  },
  {
    id: "look-through",
    title: "Look through the camera, or stop",
    keys: ["Shift+V"],
    enabled: (s) => findMarker(s.document.layout, s.selection.marker)?.kind === "camera" && !s.task,
    pressed: (s) => Boolean(s.space.through),
    run: ({ space, view }) => store.set({ space: { ...space, through: !space.through }, view: view === "plan" ? "both" : view }),
  },
  {
    id: "stop-looking",
    title: "Stop looking through the camera",
    keys: ["Escape"],
    first: true,
    enabled: (s) => s.space.through,
    run: ({ space }) => store.set({ space: { ...space, through: false } }),
  },
  {
    id: "camera-here",
    title: "Add a camera with the walker's view",
    keys: ["Shift+C"],
    first: true,
    whileWalking: true,
    enabled: (s) => s.space.walk && !s.task,
    run: addCameraHere,
  },
]);

store.watch(["tool"], ({ corners }) => corners.length > 0 && store.set({ corners: [] }));
store.watch(["selection"], ({ space, selection, document }) => {
  if (space.through && findMarker(document.layout, selection.marker)?.kind !== "camera")
    store.set({ space: { ...space, through: false } });
});
