// Keeps the scene in step with the map, for as long as the view is in sight.

/** @import {EndpointName, Input} from "../core/api.js" */
/** @import {HeldLamp, LayoutView, Paths, Scene, Sight, Walkmesh} from "../core/types.js" */
import { api, isCancelled, isRefusal } from "../core/api.js";
import { heldLamp } from "../core/held-lamp.js";
import { store } from "../core/store.js";
import { redraw } from "./frames.js";

/**
 * Calls one of the view's endpoints. The answer is null if an edit has overtaken the call or the server is
 * away: news of the one is on its way, and a banner tells of the other.
 * @template {EndpointName} Name
 * @param {Name} name
 * @param {Input<Name>} input
 * @param {AbortSignal} [signal]
 */
const call = (name, input, signal) =>
  api.call(name, input, signal).catch((error) => {
    if (isRefusal(error, "out-of-date") || isRefusal(error, "unreachable") || isCancelled(error)) return null;
    throw error;
  });

/**
 * Asks the server something about a scene.
 * @template {"walkmesh" | "paths" | "sight" | "pick" | "stand" | "step"} Name
 * @param {number} scene
 * @param {Name} name
 * @param {Input<`3d/${Name}`>["ask"]} question
 */
export const ask = (scene, name, question) => call(`3d/${name}`, /** @type {any} */ ({ scene, ask: question }));

/** A scene with the layout that it was made of. */
export class Shown {
  /** @type {Map<string, any>} */
  #overlays = new Map();
  #waiting = 0;

  /**
   * @param {Scene} scene
   * @param {LayoutView} layout
   * @param {number[]} proposed The rooms that are only a proposal so far.
   * @param {HeldLamp | null} lamp The one that was being dragged.
   */
  constructor(scene, layout, proposed, lamp) {
    this.lamp = lamp;
    this.scene = scene;
    this.layout = layout;
    this.proposed = new Set(proposed);
  }

  /**
   * Returns an overlay if it has come. The first call sends for it.
   * @template {keyof Overlays} Name
   * @param {Name} name
   * @param {object} [question]
   * @returns {Overlays[Name] | null}
   */
  overlay(name, question = {}) {
    const key = name + JSON.stringify(question);
    if (!this.#overlays.has(key)) {
      this.#overlays.set(key, null);
      this.#waiting++;
      ask(this.scene.id, name, /** @type {any} */ (question))
        .then((answer) => this.#overlays.set(key, answer))
        .finally(() => {
          this.#waiting--;
          redraw();
        });
    }
    return this.#overlays.get(key);
  }

  get isWaiting() {
    return this.#waiting > 0 || this.scene.rough || this.lamp !== heldLamp.now;
  }
}

/** @typedef {{walkmesh: Walkmesh, paths: Paths, sight: Sight}} Overlays */

/**
 * Calls show with each new scene. Edits that come while one is made are taken together. While its light is
 * rough, better ones follow.
 * @param {(shown: Shown) => void} show
 */
export function followMap(show) {
  /** @type {{layout: LayoutView, lamp: HeldLamp | null, bakes: number} | null} */
  let asked = null;
  let [busy, rough] = [false, false];
  /** @type {AbortController | null} Stops a step that only refines what has since changed. */
  let refining = null;
  const catchUp = async () => {
    const { document, proposal, view, connected, selection, bakes } = store.state;
    const [{ layout }, lamp] = [proposal ?? document, heldLamp.now];
    if (!connected) asked = null;
    const changed = layout !== asked?.layout || lamp !== asked.lamp || bakes !== asked.bakes;
    if (changed) refining?.abort();
    if (busy || !connected || view === "plan" || !(changed || rough)) return;
    // New rooms show before any ray is cast. A dragged lamp has nothing else to show.
    const refine = layout === asked?.layout;
    [busy, rough, asked, refining] = [true, false, { layout, lamp, bakes }, changed ? null : new AbortController()];
    try {
      const request = { revision: document.revision, proposal: proposal?.id ?? 0, refine, lamp, selected: selection.marker };
      const scene = await call("3d/scene", request, refining?.signal);
      rough = scene?.rough ?? Boolean(refining?.signal.aborted);
      if (scene) show(new Shown(scene, layout, proposal?.added ?? [], lamp));
    } finally {
      busy = false;
      catchUp();
    }
  };
  store.watch(["document", "proposal", "view", "connected", "bakes"], catchUp);
  heldLamp.addEventListener("change", catchUp);
}
