/** @import {Vec2} from "../core/types.js" */
/** @import {Gesture} from "./gestures.js" */
/** @import {Move} from "./moving.js" */
/** @import {Sketch} from "./paint.js" */
import { run } from "../core/commands.js";
import { planDistance } from "../core/geometry.js";
import { shapeEvents } from "../core/shapes.js";
import { store } from "../core/store.js";
import { tools } from "../core/tools.js";
import { walkerPose } from "../core/walker-pose.js";
import { h } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { pan } from "./gestures.js";
import { Moving, snapping } from "./moving.js";
import { paintMap, paintSketch } from "./paint.js";
import { Pen } from "./pen.js";
import { pick } from "./pick.js";
import { setPointerInPlan } from "./pointer.js";

/** A press that moves no more pixels than this is a click. */
export const DRAG_THRESHOLD = 4;
/** Images come in bursts, and a large map is not drawn again for each. */
const BURST_MS = 80;

/** @type {Sketch} */
const blank = { hover: null, held: [], landing: null, frame: null, marker: null, paint: undefined };

/** The plan's two canvases, and the pointer on them. */
export class Plan extends EventTarget {
  camera = new Camera(() => this.redraw(true));
  map = new Pen(h("canvas", { "aria-hidden": "true" }), this.camera);
  top = new Pen(h("canvas", { tabindex: 0, role: "application", "aria-label": "Plan. Press ? for its keys." }), this.camera);
  sketch = blank;
  /** @type {Moving | null} */
  moving = null;
  /** @type {{gesture: Gesture, start: Vec2, moved: boolean} | null} */
  pressed = null;
  #spaceDown = false;
  #mapIsStale = true;
  #frame = 0;
  #burst = 0;

  constructor() {
    super();
    this.#listen(this.top.canvas);
    shapeEvents.addEventListener("load", () => this.#loaded());
    store.watch(["document", "proposal", "heights", "preferences", "connected", "problems"], () => this.redraw(true));
    store.watch(["selection", "ghost", "corners"], () => this.redraw(false));
    walkerPose.addEventListener("move", () => this.redraw(false));
    store.watch(["carrying", "tool"], () => this.cancel());
    let shown = store.state.document;
    store.watch(["document"], ({ document, carrying }) => {
      // A gesture outlives the answers to earlier edits. One that has ended is drawn until its own comes.
      const goesOn = shown.opening === document.opening && (this.pressed || carrying);
      if (shown.layout !== document.layout && goesOn) this.moving?.update({});
      else if (shown.layout !== document.layout) this.cancel();
      shown = document;
    });
  }

  #loaded() {
    if (this.#burst) return;
    this.redraw(true);
    this.#burst = setTimeout(() => {
      this.#burst = 0;
      this.redraw(true);
    }, BURST_MS);
  }

  /**
   * Draws at the next frame, and then sends "drawn".
   * @param {boolean} mapToo
   */
  redraw(mapToo) {
    this.#mapIsStale ||= mapToo;
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.camera.width === 0) return;
    if (this.#mapIsStale) paintMap(this.map, store.state, this.sketch.held);
    this.#mapIsStale = false;
    paintSketch(this.top, store.state, this.sketch);
    this.dispatchEvent(new Event("drawn"));
  }

  /** @param {Partial<Sketch>} patch */
  show(patch) {
    this.redraw(patch.held !== undefined && patch.held !== this.sketch.held);
    this.sketch = { ...this.sketch, ...patch };
  }

  /**
   * Lifts rooms, unless they are lifted already.
   * @param {Move} what
   */
  hold(what) {
    this.moving ??= new Moving(what, (landing) => this.show({ landing, held: what.rooms ?? blank.held }));
    return this.moving;
  }

  /** Ends the gesture without an edit. */
  cancel() {
    this.moving?.cancel();
    this.moving = this.pressed = null;
    this.show(blank);
  }

  /** @param {HTMLCanvasElement} canvas */
  #listen(canvas) {
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", () => this.cancel());
    canvas.addEventListener("pointerleave", () => {
      setPointerInPlan(null);
      this.show(store.state.carrying ? blank : { hover: null });
    });
    canvas.addEventListener("blur", () => canvas.removeAttribute("data-pointed"));
    canvas.addEventListener("dblclick", () => store.state.tool === "select" && run("select-group"));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.camera.followWheel(event), { passive: false });
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      addEventListener(type, ({ code }) => {
        if (code === "Space") this.#spaceDown = type === "keydown";
      });
    }
    addEventListener("blur", () => {
      this.#spaceDown = false;
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { state } = store;
    const start = /** @type {Vec2} */ ([event.offsetX, event.offsetY]);
    const panning = event.button !== 0 || this.#spaceDown || state.task;
    if (this.pressed || (state.carrying && !panning)) return;
    this.top.canvas.focus(); // commits what was typed in the inspector, before the selection changes
    this.top.canvas.toggleAttribute("data-pointed", true);
    this.top.canvas.setPointerCapture(event.pointerId);
    if (!state.carrying) this.cancel();
    const tool = tools.get(state.tool);
    const gesture = panning || !tool ? pan(this, start) : tool.press(this, start, event);
    this.pressed = { gesture, start, moved: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { carrying, tool, task } = store.state;
    const pixel = /** @type {Vec2} */ ([event.offsetX, event.offsetY]);
    const [x, y] = this.camera.toWorld(pixel);
    setPointerInPlan([x, y]);
    if (this.pressed) {
      this.pressed.moved ||= planDistance(pixel, this.pressed.start) > DRAG_THRESHOLD;
      if (this.pressed.moved) this.pressed.gesture.move?.(pixel, event);
    } else if (carrying) {
      const { kit, component } = carrying;
      this.hold({ new: { kit, component } }).update({ step: [x, y, 0], ...snapping(this.camera.scale, event.altKey) });
    } else {
      if (!task) tools.get(tool)?.hover?.(this, pixel, event);
      const hover = tool === "select" && !task ? pick(this.top, store.state, pixel) : null;
      if (JSON.stringify(hover) !== JSON.stringify(this.sketch.hover)) this.show({ hover });
    }
    this.top.canvas.style.cursor = this.#cursor();
  }

  #cursor() {
    if (this.pressed?.moved || store.state.carrying) return "grabbing";
    if (store.state.tool !== "select") return "crosshair";
    return this.sketch.hover && this.sketch.hover.room === undefined ? "pointer" : "";
  }

  /** @param {PointerEvent} event */
  async #up(event) {
    if (!this.pressed && store.state.carrying && event.button === 0) {
      this.#move(event);
      const dropped = this.moving?.drop();
      store.set({ carrying: null });
      return dropped;
    }
    const { pressed, moving } = this;
    this.pressed = null;
    try {
      await pressed?.gesture.end?.(pressed.moved);
    } finally {
      // Until the answer, the rooms stay where they were dropped instead of jumping back.
      if (!this.pressed && !store.state.carrying && this.moving === moving) this.cancel();
    }
  }
}
