/** @import {Box, ComponentView, DocumentView, LibraryView, Placement, Problems, Proposal, Selection, Vec2, Vec3, WorkspaceView} from "./types.js" */

/**
 * All that the page shows. Values are replaced, never changed.
 *
 * @typedef {object} State
 * @property {DocumentView} document The page starts once the server has sent it.
 * @property {WorkspaceView} workspace
 * @property {LibraryView | null} library Null until the kits are read.
 * @property {Problems} problems
 * @property {number} tabs How many tabs show this editor.
 * @property {boolean} connected
 * @property {Selection} selection
 * @property {{room: number, texture: string, mesh: string} | null} surface What was clicked in the selected room.
 * @property {"plan" | "3d" | "both"} view
 * @property {Space} space
 * @property {string} tool
 * @property {Vec3[]} corners Of the outline that is being drawn.
 * @property {ComponentView | null} carrying A room of the palette that follows the pointer.
 * @property {{shape: number, placement: Placement} | null} ghost A fitting room, shown in place.
 * @property {"generate" | "connect" | "finish" | null} task What is being proposed.
 * @property {Proposal | null} proposal Shown instead of the map until it is kept or dropped.
 * @property {Vec2 | null} heights Rooms whose floor lies outside this range are hidden.
 * @property {{box: Box, zoom: boolean} | null} reveal Set it to have every view show a place.
 * @property {number} bakes How many have ended. Each changes the light, but not the map.
 * @property {boolean} showProblems
 * @property {{message: string} | null} note Set it to tell the person of something that is no failure.
 * @property {Preferences} preferences
 */

/** @typedef {{at?: Vec3, room?: number}} WalkStart Where a walk begins. With neither, that is the entry point. */

/**
 * The 3D view's switches.
 *
 * @typedef {object} Space
 * @property {WalkStart | null} walk Null while orbiting.
 * @property {boolean} cutAway
 * @property {boolean} bright
 * @property {boolean} walkmesh
 * @property {boolean} paths
 * @property {boolean} sight
 * @property {boolean} [through] Whether it looks through the selected camera.
 */

/**
 * What the browser keeps from one visit to the next.
 *
 * @typedef {object} Preferences
 * @property {boolean} magnet
 * @property {boolean} grid
 * @property {number} gridStep
 * @property {boolean} angle
 * @property {number} angleStep
 * @property {boolean} textures
 * @property {boolean} selfContained
 * @property {boolean} compress
 */

/** @type {Selection} */
export const nothing = { rooms: [], doorways: [], marker: 0 };

const state = /** @type {State} */ (
  /** @type {Partial<State>} */ ({
    library: null,
    problems: { revision: 0, list: [], complete: false },
    tabs: 1,
    connected: true,
    selection: nothing,
    surface: null,
    view: "plan",
    space: { walk: null, cutAway: true, bright: true, walkmesh: false, paths: false, sight: false },
    tool: "select",
    corners: [],
    carrying: null,
    ghost: null,
    task: null,
    proposal: null,
    heights: null,
    reveal: null,
    bakes: 0,
    showProblems: false,
    note: null,
    preferences: {
      magnet: true,
      grid: false,
      gridStep: 1,
      angle: true,
      angleStep: 15,
      textures: true,
      selfContained: false,
      compress: false,
    },
  })
);

/** @type {Set<{keys: (keyof State)[], react: (state: Readonly<State>) => void}>} */
const watchers = new Set();

export const store = {
  /** @type {Readonly<State>} */
  state,

  /** @param {Partial<State>} patch */
  set(patch) {
    const changed = /** @type {(keyof State)[]} */ (Object.keys(patch)).filter((key) => patch[key] !== state[key]);
    Object.assign(state, patch);
    for (const { keys, react } of [...watchers]) {
      if (keys.some((key) => changed.includes(key))) react(state);
    }
  },

  /**
   * Calls react now, and whenever one of the keys changes. Returns the function that stops it.
   * @param {(keyof State)[]} keys
   * @param {(state: Readonly<State>) => void} react
   */
  watch(keys, react) {
    const watcher = { keys, react };
    watchers.add(watcher);
    react(state);
    return () => void watchers.delete(watcher);
  },
};
