// Keeps the scene in step with the map, for as long as the view is in sight.

/** @import {EndpointName, Input} from "../core/api.js" */
/** @import {LayoutView, Paths, Scene, Sight, Walkmesh} from "../core/types.js" */
import { api, isRefusal } from "../core/api.js";
import { store } from "../core/store.js";
import { redraw } from "./frames.js";

/**
 * Calls one of the view's endpoints. The answer is null if an edit has overtaken the call or the server is
 * away: news of the one is on its way, and a banner tells of the other.
 * @template {EndpointName} Name
 * @param {Name} name
 * @param {Input<Name>} input
 */
const call = (name, input) =>
  api.call(name, input).catch((error) => {
    if (isRefusal(error, "out-of-date") || isRefusal(error, "unreachable")) return null;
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
   */
  constructor(scene, layout, proposed) {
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
    return this.#waiting > 0;
  }
}

/** @typedef {{walkmesh: Walkmesh, paths: Paths, sight: Sight}} Overlays */

/**
 * Calls show with each new scene. Edits that come while one is made are taken together.
 * @param {(shown: Shown) => void} show
 */
export function followMap(show) {
  /** @type {LayoutView | null} */
  let asked = null;
  let busy = false;
  const catchUp = async () => {
    const { document, proposal, view, connected } = store.state;
    const { layout } = proposal ?? document;
    if (!connected) asked = null;
    if (busy || !connected || view === "plan" || layout === asked) return;
    [busy, asked] = [true, layout];
    try {
      const scene = await call("3d/scene", { revision: document.revision, proposal: proposal?.id ?? 0 });
      if (scene) show(new Shown(scene, layout, proposal?.added ?? []));
    } finally {
      busy = false;
      catchUp();
    }
  };
  store.watch(["document", "proposal", "view", "connected"], catchUp);
}
