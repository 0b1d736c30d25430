/** @import {Vec2} from "../core/types.js" */

/** @type {Vec2 | null} */
let place = null;

/** Returns where in the world the pointer is, or null if it is not over the plan. */
export const pointerInPlan = () => place;

/** @param {Vec2 | null} point */
export function setPointerInPlan(point) {
  place = point;
}
