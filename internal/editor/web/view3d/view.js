/** @import {State, WalkStart} from "../core/store.js" */
/** @import {Box, LayoutView, Vec2, Vec3} from "../core/types.js" */
/** @import {Shown} from "./shown.js" */
import { around, middle } from "../core/geometry.js";
import { store } from "../core/store.js";
import { walkerPose } from "../core/walker-pose.js";
import { stopWalking, walkFrom } from "./commands.js";
import { FrameBuilder } from "./frame-builder.js";
import { drawWith, redraw } from "./frames.js";
import { distance } from "./lens.js";
import { cameraInUse, lensOf } from "./objects.js";
import { orbit } from "./orbit.js";
import { selectAt, surfaceAt } from "./picking.js";
import { Screen } from "./screen.js";
import { followMap } from "./shown.js";
import { Walker } from "./walker.js";

/**
 * Returns the boxes of the rooms that a box was drawn around, or else just that box. Seen at a slant, rooms
 * can be framed more tightly than all that lies between them.
 * @param {Box} box
 * @param {LayoutView} layout
 */
function filling(box, { rooms }) {
  const inside = rooms.map((room) => room.box).filter((own) => String(around([own, box])) === String(box));
  return inside.length > 0 && String(around(inside)) === String(box) ? inside : [box];
}

/** Ties the scene, the two cameras and the screen to the store. It sends "drawn" after each frame. */
export class View extends EventTarget {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Walker | null} Null while orbiting. */
  walker = null;

  #surface;
  /** @type {WalkStart | null} */
  #start = null;
  /** The opening whose map the camera was last set on. */
  #framed = 0;

  /** @param {HTMLElement} surface */
  constructor(surface) {
    super();
    this.#surface = surface;
    this.screen = new Screen(surface, () => this.#load());
    this.screen.open();

    drawWith(() => this.#draw());
    // In this very frame, or the old image would show stretched.
    new ResizeObserver(() => this.#draw()).observe(surface);
    store.watch(["document"], (state) => this.#frameNewMap(state));
    store.watch(["space", "view"], (state) => this.#followWalk(state));
    store.watch(["selection", "surface", "heights", "space", "proposal", "document", "corners", "tool"], redraw);
    let mounting = true; // an earlier request was for the plan alone
    store.watch(["reveal"], ({ reveal, proposal, document }) => {
      if (!reveal || mounting) return;
      if (reveal.zoom) stopWalking();
      orbit.reveal({ boxes: filling(reveal.box, (proposal ?? document).layout), zoom: reveal.zoom });
    });
    mounting = false;
    followMap((shown) => this.#show(shown));
  }

  /** What is being looked at, once there is a scene. */
  get builder() {
    return this.shown && new FrameBuilder(this.shown, store.state, this.walker?.stance ? this.walker : null);
  }

  /** Whether the image is yet to change by itself. */
  get isLoading() {
    const { proposal, document } = store.state;
    const behind = this.shown?.layout !== (proposal ?? document).layout || (this.walker !== null && !this.walker.isPlaced);
    return behind || Boolean(this.shown?.isWaiting || this.screen.assets?.isLoading);
  }

  lens() {
    /** @type {Vec2} */
    const size = [this.#surface.clientWidth, this.#surface.clientHeight];
    const camera = cameraInUse(store.state);
    if (camera) return lensOf(camera, size);
    return this.walker?.stance ? this.walker.lens(size) : orbit.lens(size);
  }

  /**
   * @param {Vec2} pixel
   * @param {boolean} adding
   */
  async select(pixel, adding) {
    const { builder } = this;
    if (builder) await selectAt(builder, this.lens(), pixel, adding);
  }

  /** @param {Vec2} pixel */
  async walkAt(pixel) {
    const { builder } = this;
    const hit = builder && (await surfaceAt(builder, this.lens(), pixel));
    if (hit) walkFrom({ at: hit.point, room: hit.instance.rooms[0] });
  }

  /** @param {Readonly<State>} state */
  #frameNewMap({ document: { opening, layout } }) {
    if (this.#framed === opening || layout.rooms.length === 0) return;
    if (this.#framed) stopWalking();
    this.#framed = opening;
    orbit.reveal({ boxes: layout.rooms.map(({ box }) => box), zoom: true });
  }

  /** @param {Readonly<State>} state */
  #followWalk({ space: { walk }, view }) {
    if (walk && (view === "plan" || this.screen.status === "absent")) return stopWalking();
    if (walk === this.#start) return;
    this.#start = walk;
    this.walker = walk && new Walker(orbit.facing());
    walkerPose.set(null);
    if (document.pointerLockElement) document.exitPointerLock();
    if (walk) requestAnimationFrame(() => this.#surface.focus()); // by when it is in sight
    if (this.shown?.layout === (store.state.proposal ?? store.state.document).layout) this.#stand(this.shown);
  }

  /** @param {Shown} shown */
  async #stand(shown) {
    const [walker, start] = [this.walker, this.#start];
    if (!walker || !start || (await walker.stand(shown, start))) return;
    if (walker !== this.walker || shown !== this.shown || !store.state.connected) return;
    stopWalking();
    store.set({ note: { message: "This map has no floor to walk on." } });
  }

  /** @param {Shown} shown */
  #show(shown) {
    this.shown = shown;
    this.#stand(shown);
    this.#load();
  }

  /** Sends for what the screen lacks, beginning with what is nearest. */
  #load() {
    redraw();
    if (!this.shown) return;
    /** @type {Vec3} */
    const eye = this.#isInSight() ? this.lens().eye : [0, 0, 0];
    const ranked = this.shown.scene.instances.map((instance) => ({ instance, away: distance(eye, middle(instance.box)) }));
    this.screen.assets?.want(ranked.sort((a, b) => a.away - b.away).map(({ instance }) => instance));
  }

  #isInSight() {
    return this.#surface.clientWidth > 0 && this.#surface.clientHeight > 0;
  }

  #draw() {
    if (!this.#isInSight()) return;
    this.walker?.advance();
    walkerPose.set(this.walker?.pose ?? null);
    const frame = this.builder?.frame(this.lens());
    if (frame) this.screen.draw(frame);
    this.dispatchEvent(new Event("drawn"));
  }
}
