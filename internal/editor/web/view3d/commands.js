// The 3D view's commands. They are defined before the view is loaded, so that their keys work and are listed.

/** @import {Space, State, WalkStart} from "../core/store.js" */
/** @import {Vec2} from "../core/types.js" */
import { define } from "../core/commands.js";
import { findMarker } from "../core/layout.js";
import { boxAround, currentRoom, reveal } from "../core/selection.js";
import { store } from "../core/store.js";
import { orbit } from "./orbit.js";

/**
 * Changes the view's part of the store, and brings the view into sight.
 * @param {Partial<Space>} patch
 */
function change(patch) {
  const { space, view } = store.state;
  store.set({ space: { ...space, ...patch }, view: view === "plan" ? "3d" : view });
}

/** @param {WalkStart} start */
export function walkFrom(start) {
  store.set({ tool: "select", carrying: null });
  // A walk shows the light as it will be in the game, which from above is too dark to work by.
  change({ walk: start, bright: false });
}

export function stopWalking() {
  if (store.state.space.walk) store.set({ space: { ...store.state.space, walk: null, bright: true } });
}

/** @param {Readonly<State>} state */
function showSelection({ selection, document }) {
  const box = boxAround(document.layout, selection, 4);
  if (box) reveal(box, true);
}

/** @param {Readonly<State>} state */
const hasChoice = (state) => currentRoom(state) && !state.proposal;

/**
 * @param {"cutAway" | "bright" | "walkmesh" | "paths" | "sight"} name
 * @param {string} title
 * @param {string} key
 */
const switching = (name, title, key) => ({
  id: `space-${name}`,
  title,
  keys: [key],
  whileWalking: true,
  pressed: (/** @type {State} */ state) => state.space[name],
  run: () => change({ [name]: !store.state.space[name] }),
});

/** The camera's keys are also the plan's. Side by side, they go to the view that has the focus. */
const orbiting = {
  first: true,
  enabled: (/** @type {State} */ { view, space }) => !space.walk && (view === "3d" || document.activeElement?.closest(".space")),
};

/** @type {[way: string, key: string, direction: Vec2][]} */
const arrows = [
  ["left", "ArrowLeft", [-1, 0]],
  ["right", "ArrowRight", [1, 0]],
  ["up", "ArrowUp", [0, 1]],
  ["down", "ArrowDown", [0, -1]],
];

define("3D", [
  {
    id: "walk",
    title: "Walk from the entry point, or stop",
    keys: ["K"],
    whileWalking: true,
    enabled: (s) => (s.proposal ?? s.document).layout.rooms.length > 0,
    pressed: (s) => s.space.walk !== null,
    run: (s) => (s.space.walk ? stopWalking() : walkFrom({})),
  },
  {
    id: "walk-here",
    title: "Walk from what is selected",
    keys: ["Shift+K"],
    whileWalking: true,
    enabled: hasChoice,
    run: (s) => walkFrom({ room: currentRoom(s)?.id, at: findMarker(s.document.layout, s.selection.marker)?.position }),
  },
  {
    id: "stop-walking",
    title: "Stop walking",
    keys: ["Escape"],
    first: true,
    whileWalking: true,
    enabled: (s) => s.space.walk,
    run: stopWalking,
  },
  { id: "fit-selection", title: "Show what is selected", keys: ["Shift+F"], enabled: hasChoice, run: showSelection },
  { ...switching("cutAway", "Cut the ceilings away", "H"), enabled: (s) => !s.space.walk },
  switching("bright", "Brighten", "L"),
  switching("walkmesh", "Show the walkmesh", "5"),
  switching("paths", "Show the paths", "6"),
  switching("sight", "Show what the room's VIS draws", "7"),
]);

define("3D camera", [
  ...arrows.map(([way, key, [x, y]]) => ({
    id: `orbit-${way}`,
    title: `Orbit ${way}`,
    keys: [`Alt+${key}`],
    first: true,
    enabled: (/** @type {State} */ { view, space }) => view !== "plan" && !space.walk,
    run: () => orbit.turn(15 * x, -10 * y),
  })),
  ...arrows.map(([way, key, [x, y]]) => ({
    id: `space-pan-${way}`,
    title: `Pan ${way}`,
    keys: [`Shift+${key}`],
    ...orbiting,
    run: () => orbit.pan(x / 10, y / 10),
  })),
  { id: "space-zoom-in", title: "Zoom in", keys: ["+", "="], ...orbiting, run: () => orbit.zoom(1 / 1.4) },
  { id: "space-zoom-out", title: "Zoom out", keys: ["-"], ...orbiting, run: () => orbit.zoom(1.4) },
]);
