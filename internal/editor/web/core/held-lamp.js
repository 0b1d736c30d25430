// A lamp as it is during a drag, before that becomes an edit. It changes too often for the store.

/** @import {HeldLamp, Marker, Vec3} from "./types.js" */

/** @type {{color: Vec3, radius: number}} */
export const usualLamp = { color: [1, 1, 1], radius: 8 };

/** Sends "change" when it changes. */
class Held extends EventTarget {
  /** @type {HeldLamp | null} */
  now = null;

  /**
   * Does nothing for a marker of another kind.
   * @param {Marker | undefined} marker
   * @param {Partial<HeldLamp>} changes
   */
  hold(marker, changes) {
    if (marker?.kind !== "lamp") return;
    const { id, room, position, object } = marker;
    this.now = { id, room, position, color: object?.color ?? usualLamp.color, radius: object?.radius ?? 0, ...changes };
    this.dispatchEvent(new Event("change"));
  }

  release() {
    if (!this.now) return;
    this.now = null;
    this.dispatchEvent(new Event("change"));
  }
}

export const heldLamp = new Held();
