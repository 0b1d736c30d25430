// The plan's tools. A tool says what a press of the pointer begins.

/** @import {Gesture} from "../plan/gestures.js" */
/** @import {Pen} from "../plan/pen.js" */
/** @import {Plan} from "../plan/surface.js" */
/** @import {IconName} from "../ui/icons.js" */
/** @import {State} from "./store.js" */
/** @import {Vec2, Vec3} from "./types.js" */
import { define } from "./commands.js";
import { store } from "./store.js";

/**
 * @typedef {object} Tool
 * @property {string} id The store's "tool" while it is in use. Its command is "tool-" and this.
 * @property {string} title
 * @property {string} key
 * @property {IconName} [icon] Without one it is not in the plan's toolbar.
 * @property {string} [advice] For the status bar.
 * @property {(state: Readonly<State>) => unknown} [enabled] Unless this says otherwise, the map must have a room.
 * @property {(plan: Plan, pixel: Vec2, event: PointerEvent) => Gesture} press
 * @property {(position: Vec3, facing: number, room?: number) => unknown} [place] What a click on a surface of the 3D view does.
 * @property {(room: number) => Promise<unknown>} [point] Hears of the room under the pointer in the 3D view.
 * @property {() => Vec3[][]} [lines] Where it can be used. It returns the same list until that changes.
 * @property {(plan: Plan, pixel: Vec2, event: PointerEvent) => unknown} [hover] Follows the pointer between presses.
 * @property {(pen: Pen) => void} [paint] Draws over the plan while the tool is in use.
 */

/** @type {Map<string, Tool>} */
export const tools = new Map();

/** @param {Tool} tool */
export function defineTool(tool) {
  const { id, title, key, enabled = (s) => s.document.layout.rooms.length > 0 && !s.task } = tool;
  tools.set(id, tool);
  define("Tools", [
    {
      id: `tool-${id}`,
      title,
      keys: [key],
      enabled,
      pressed: (s) => s.tool === id,
      run: (s) => store.set({ tool: id, carrying: null, view: s.view === "3d" && !tool.place ? "both" : s.view }),
    },
  ]);
}
