/** @import {State} from "../core/store.js" */
import { define } from "../core/commands.js";
import { around } from "../core/geometry.js";
import { isShown } from "../core/layout.js";
import { prefer } from "../core/preferences.js";
import { reveal } from "../core/selection.js";
import { store } from "../core/store.js";
import { showKeys } from "../dialogs/keys.js";

/** @param {Readonly<State>} state */
export function showAll({ document, proposal, heights }) {
  const rooms = (proposal ?? document).layout.rooms.filter((room) => isShown(room, heights));
  if (rooms.length > 0) reveal(around(rooms.map((room) => room.box)), true);
}

/**
 * @param {State["view"]} view
 * @param {string} title
 * @param {string} key
 */
const viewing = (view, title, key) => ({
  id: `view-${view}`,
  title,
  keys: [key],
  whileWalking: true,
  pressed: (/** @type {State} */ state) => state.view === view,
  run: () => store.set({ view }),
});

/**
 * @param {"magnet" | "grid" | "angle" | "textures"} name
 * @param {string} title
 * @param {string} key
 */
const switching = (name, title, key) => ({
  id: `switch-${name}`,
  title,
  keys: [key],
  pressed: (/** @type {State} */ state) => state.preferences[name],
  run: () => prefer({ [name]: !store.state.preferences[name] }),
});

define("Tools", [
  switching("magnet", "Snap to doorways", "Shift+X"),
  switching("grid", "Snap to the grid", "X"),
  switching("angle", "Snap turns to steps", "Z"),
]);

define("View", [
  viewing("plan", "Plan", "1"),
  viewing("3d", "3D", "2"),
  viewing("both", "Plan and 3D together", "3"),
  { id: "fit", title: "Show the whole map", keys: ["F"], run: showAll },
  switching("textures", "Textures in the plan", "T"),
  { id: "keys", title: "Keys and mouse", keys: ["?", "F1"], whileWalking: true, run: showKeys },
]);
