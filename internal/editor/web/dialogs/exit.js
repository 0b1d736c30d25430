// Picks the far end of an exit on the other module's plan: the way back, or the waypoint to arrive at.

/** @import {RoomImage} from "../core/shapes.js" */
/** @import {IndoorExit, ModulePlan, PickedWayBack, Vec2, WayBack, Waypoint} from "../core/types.js" */
import { api } from "../core/api.js";
import { planDistance } from "../core/geometry.js";
import { fetchImageFromAbove, pathOf } from "../core/shapes.js";
import { Camera } from "../plan/camera.js";
import { pan } from "../plan/gestures.js";
import { HANDLE, ink, Pen } from "../plan/pen.js";
import { DRAG_THRESHOLD } from "../plan/surface.js";
import { button } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h, live, refresh, text } from "../ui/dom.js";
import { checkField } from "../ui/fields.js";

/** A door's mark is so many metres wide. */
const DOOR_WIDTH = 3;

/** Another module from above, which can be panned, zoomed and clicked. */
export class ModuleView {
  camera = new Camera(() => this.draw());
  pen = new Pen(h("canvas", { class: "viewport", role: "img", "aria-label": "The other module from above" }), this.camera);
  /** @type {RoomImage | null} */
  image = null;

  /**
   * @param {ModulePlan} plan
   * @param {(pen: Pen) => void} paint Draws over the floors.
   * @param {(pixel: Vec2) => unknown} click
   */
  constructor(plan, paint, click) {
    this.box = plan.box;
    this.floors = pathOf(plan.outline);
    this.paint = paint;
    const { canvas } = this.pen;
    /** @type {{start: Vec2, gesture: ReturnType<typeof pan>, moved: boolean} | null} */
    let pressed = null;
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY, pointerId }) => {
      canvas.setPointerCapture(pointerId);
      pressed = { start: [offsetX, offsetY], gesture: pan(this, [offsetX, offsetY]), moved: false };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (pressed) pressed.moved ||= planDistance([event.offsetX, event.offsetY], pressed.start) > DRAG_THRESHOLD;
      if (pressed?.moved) pressed.gesture.move?.([event.offsetX, event.offsetY], event);
    });
    canvas.addEventListener("pointerup", ({ button }) => {
      const clicked = button === 0 && pressed && !pressed.moved && pressed.start;
      pressed = null;
      return clicked && click(clicked);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.camera.followWheel(event), { passive: false });
  }

  /**
   * Shows the view in a dialog, and resolves when that closes.
   * @param {Dialog} dialog
   * @param {string} module
   * @param {HTMLElement} advice
   * @param {HTMLElement[]} buttons
   */
  showIn(dialog, module, advice, buttons) {
    const { camera, pen } = this;
    const frame = () => {
      Object.assign(camera, { width: pen.canvas.clientWidth, height: pen.canvas.clientHeight });
      camera.show(this.box, { zoom: true, atOnce: true, most: 30 });
    };
    dialog.show([advice, pen.canvas], buttons);
    addEventListener("resize", frame, { signal: dialog.signal });
    frame();
    fetchImageFromAbove(`module/${encodeURIComponent(module)}`, dialog.signal).then(
      (image) => Object.assign(this, { image }).draw(),
      () => {}, // the outlines serve
    );
    current.view = this;
    return dialog.closed;
  }

  draw() {
    this.pen.clear();
    this.pen.floor(this.floors, this.image, new DOMMatrix(), { floor: ink.floor, rim: `${ink.rim}99` });
    this.paint(this.pen);
  }
}

/** The view that was shown last. Browser tests aim the pointer through its camera. */
export const current = { view: /** @type {ModuleView | null} */ (null) };

/**
 * Returns the dialog's buttons. The second is enabled once something is picked.
 * @param {Dialog} dialog
 * @param {() => unknown} picked
 * @param {() => void} accept
 */
function answers(dialog, picked, accept) {
  const use = () => {
    accept();
    dialog.close();
  };
  return [
    button("Cancel", () => dialog.close(), { kind: "quiet" }),
    live(button("Use this place", use, { kind: "primary" }), (element) => element.toggleAttribute("disabled", !picked())),
  ];
}

/**
 * Returns the way back that the person picks, or null.
 * @param {IndoorExit} exit
 * @returns {Promise<WayBack | null>}
 */
export async function pickWayBack({ module, waypoint, way_back: old }) {
  const plan = await api.call("module-plan", module);
  const dialog = new Dialog(`The way back in ${module}`, "module-plan");
  /** @type {PickedWayBack | null} */
  let picked = null;
  let [trigger, asked, accepted] = [Boolean(old?.trigger), 0, false];
  /** @type {Vec2 | null} */
  let clicked = null;

  /** @param {Vec2} at */
  const ask = async (at) => {
    const mine = ++asked;
    [picked, clicked] = [null, at];
    refresh();
    view.draw();
    const answer = await api.call("way-back", { module, at, trigger }, dialog.signal);
    if (mine === asked) picked = answer;
    refresh();
    view.draw();
  };
  /** @param {Pen} pen */
  const paint = (pen) => {
    for (const { position, facing, use } of plan.doors) {
      pen.span({ position, heading: facing, width: DOOR_WIDTH }, use ? ink.rim : ink.open, use ? 2 : 4);
      if (!use) pen.disc(pen.camera.toScreen(position), 5, ink.ground, ink.open);
    }
    const named = plan.waypoints.find(({ tag }) => tag.toLowerCase() === waypoint?.toLowerCase());
    if (named) pen.marker({ ...named, kind: "waypoint" });
    const back = picked?.wayBack ?? (clicked ? null : old);
    if (back)
      pen.span({ position: back.position, heading: back.facing, width: DOOR_WIDTH }, ink.exit, 6, back.trigger ? [4, 3] : []);
    if (picked && !named) pen.marker({ kind: "entry", position: picked.arrival, facing: picked.wayBack.facing });
  };
  /** @param {Vec2} pixel In a far view, a click on a door's mark is many metres from the door. */
  const pointAt = (pixel) => {
    const door = trigger ? undefined : nearest(view, plan.doors, pixel);
    return door ? /** @type {Vec2} */ (door.position.slice(0, 2)) : view.camera.toWorld(pixel);
  };
  /** @type {ModuleView} */
  const view = new ModuleView(plan, paint, (pixel) => ask(pointAt(pixel)));

  const words = () => {
    if (!picked) return "Click a wall for a new door, or a ringed door to take it over. Drag to pan, and scroll to zoom.";
    const what = picked.wayBack.trigger ? "A patch of floor here" : picked.reused ? "This door of the module" : "A new door here";
    return `${what} will lead back. The player arrives at the ${waypoint ? "waypoint" : "flag"}.`;
  };
  const kind = checkField("A patch of floor, not a door", {
    get: () => trigger,
    set(on) {
      trigger = on;
      return clicked && ask(clicked);
    },
  });
  const accept = () => {
    accepted = true;
  };
  await view.showIn(dialog, module, text(words, "muted"), [kind, ...answers(dialog, () => picked, accept)]);
  const way = /** @type {PickedWayBack | null} */ (picked)?.wayBack;
  return accepted && way ? { ...old, trigger: false, ...way } : null;
}

/**
 * Returns the thing whose mark is at a pixel, if any.
 * @template {{position: number[]}} Thing
 * @param {ModuleView} view
 * @param {Thing[]} things
 * @param {Vec2} pixel
 */
function nearest({ camera }, things, pixel) {
  /** @param {Thing} thing */
  const distance = ({ position }) => planDistance(camera.toScreen(position), pixel);
  return things.filter((thing) => distance(thing) <= HANDLE).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Returns the tag of the waypoint that the person picks, or null.
 * @param {IndoorExit} exit
 * @returns {Promise<string | null>}
 */
export async function pickArrival({ module, waypoint }) {
  const plan = await api.call("module-plan", module);
  const dialog = new Dialog(`Where to arrive in ${module}`, "module-plan");
  /** @type {Waypoint | undefined} */
  let picked = plan.waypoints.find(({ tag }) => tag.toLowerCase() === waypoint?.toLowerCase());
  let tag = null;
  /** @param {Pen} pen */
  const paint = (pen) => {
    for (const other of plan.waypoints) pen.marker({ ...other, kind: "waypoint" });
    if (picked) pen.disc(pen.camera.toScreen(picked.position), HANDLE + 5, `${ink.chosen}55`, ink.chosen);
  };
  /** @type {ModuleView} */
  const view = new ModuleView(plan, paint, (pixel) => {
    picked = nearest(view, plan.waypoints, pixel) ?? picked;
    refresh();
    view.draw();
  });
  const words = () => {
    if (plan.waypoints.length === 0) return "This module has no waypoints. Give the exit a way back, which brings one.";
    return picked ? `The player arrives at ${picked.tag}.` : "Click a waypoint. Drag to pan, and scroll to zoom.";
  };
  const accept = () => {
    tag = picked?.tag ?? null;
  };
  await view.showIn(
    dialog,
    module,
    text(words, "muted"),
    answers(dialog, () => picked, accept),
  );
  return tag;
}
