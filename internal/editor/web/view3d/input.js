// The mouse in the view, and the keys that are held down to walk.

/** @import {Vec2} from "../core/types.js" */
/** @import {Gesture} from "./objects.js" */
/** @import {View} from "./view.js" */
import { belongsToControl } from "../core/commands.js";
import { store } from "../core/store.js";
import { gestureAt, letGo, pointAt } from "./objects.js";
import { orbit } from "./orbit.js";

/** A press that moves fewer pixels than this is a click. */
const CLICK = 4;
const [ORBIT_TURN, LOOK_TURN] = [0.3, 0.15]; // degrees a pixel

/**
 * @param {HTMLElement} surface
 * @param {View} view
 */
export function listenToMouse(surface, view) {
  /** @type {{from: Vec2, last: Vec2, pans: boolean, dragged: boolean, gesture: Gesture | null} | null} */
  let press = null;
  /** @type {(event: MouseEvent) => Vec2} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const isCaught = () => document.pointerLockElement === surface;

  surface.addEventListener("pointerdown", (event) => {
    if (isCaught() || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    const [from, pans] = [pixelOf(event), event.button !== 0 || event.shiftKey];
    press = { from, last: from, pans, dragged: false, gesture: pans ? null : gestureAt(view, from) };
  });

  surface.addEventListener("pointermove", (event) => {
    if (isCaught()) return view.walker?.turn(-event.movementX * LOOK_TURN, -event.movementY * LOOK_TURN);
    if (!event.isPrimary) return;
    if (!press) return pointAt(view, pixelOf(event));
    const [x, y] = pixelOf(event);
    press.dragged ||= Math.hypot(x - press.from[0], y - press.from[1]) >= CLICK;
    if (!press.dragged) return;
    const [right, down] = [x - press.last[0], y - press.last[1]];
    press.last = [x, y];
    if (press.gesture) press.gesture.move([x, y], event);
    else if (view.walker) view.walker.turn(-right * LOOK_TURN, -down * LOOK_TURN);
    else if (press.pans) orbit.pan(-right / surface.clientHeight, down / surface.clientHeight);
    else orbit.turn(-right * ORBIT_TURN, -down * ORBIT_TURN);
  });

  surface.addEventListener("pointerup", (event) => {
    const clicked = press && !press.dragged && event.button === 0;
    const gesture = press?.gesture;
    press = null;
    if (gesture) return gesture.end();
    if (!clicked) return;
    // A browser that will not give the mouse up still lets one look by dragging.
    if (view.walker) surface.requestPointerLock()?.catch(() => {});
    else view.select(pixelOf(event), event.shiftKey || event.ctrlKey || event.metaKey);
  });

  surface.addEventListener("pointercancel", () => {
    press = null;
    letGo();
  });
  surface.addEventListener(
    "dblclick",
    (event) => view.walker || store.state.tool !== "select" || store.state.space.through || view.walkAt(pixelOf(event)),
  );
  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a small turn of the wheel with Ctrl.
    if (!view.walker) orbit.zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0015)), view.lens().ray(pixelOf(event)));
  };
  surface.addEventListener("wheel", zoom, { passive: false });
}

/**
 * Gives the walker its keys ahead of the commands, wherever the focus is but in a field or a dialog.
 * @param {View} view
 */
export function listenToWalkingKeys(view) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const { walker } = view;
    if (!walker) return;
    walker.running = event.shiftKey;
    const down = event.type === "keydown";
    const elsewhere = belongsToControl(event) || document.querySelector("dialog[open]");
    if (down && (elsewhere || event.ctrlKey || event.metaKey || event.altKey)) return;
    if (walker.press(event.code, down) && down) event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("keyup", onKey, { capture: true });
  addEventListener("blur", () => view.walker?.halt());
}
