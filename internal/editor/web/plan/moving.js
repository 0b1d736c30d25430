/** @import {Sparse} from "../core/api.js" */
/** @import {Drag, Landing} from "../core/types.js" */
import { api } from "../core/api.js";
import { edit } from "../core/document.js";
import { clamp } from "../core/geometry.js";
import { isShown } from "../core/layout.js";
import { store } from "../core/store.js";

/** @typedef {Sparse<Drag>} Move */

/** From how many pixels away a doorway attracts, and the least and most that this is in metres. */
const [REACH_PIXELS, LEAST_REACH, MOST_REACH] = [36, 1, 8];

/**
 * Returns the snapping that the preferences ask for. Holding Alt turns it all off.
 * @param {number} scale
 * @param {boolean} free
 * @returns {Move}
 */
export function snapping(scale, free) {
  const { preferences, document, heights } = store.state;
  const { magnet, grid, gridStep, angle, angleStep } = preferences;
  return {
    reach: magnet && !free ? clamp(REACH_PIXELS / scale, LEAST_REACH, MOST_REACH) : 0,
    grid: grid && !free ? gridStep : 0,
    angle: angle && !free ? angleStep : 0,
    hidden: document.layout.rooms.flatMap((room) => (isShown(room, heights) ? [] : [room.id])),
  };
}

/**
 * Rooms on their way. The server says where each step lands. One question is under way at a time, and
 * steps that come meanwhile are merged, so the rooms never trail behind a queue.
 */
export class Moving {
  #asking = false;
  #over = false;

  /**
   * @param {Move} drag What is moved.
   * @param {(landing: Landing) => void} landed
   */
  constructor(drag, landed) {
    this.drag = drag;
    this.landed = landed;
  }

  /** @param {Move} patch */
  async update(patch) {
    this.drag = { ...this.drag, ...patch };
    if (this.#asking) return;
    this.#asking = true;
    try {
      for (let asked = null; asked !== this.drag && !this.#over; ) {
        asked = this.drag;
        const landing = await api.call("drag", asked);
        if (!this.#over) this.landed(landing);
      }
    } catch {
      // The drop will meet the same refusal, and tell of it once.
    } finally {
      this.#asking = false;
    }
  }

  /** @param {number} degrees */
  turn(degrees) {
    this.update({ turn: (this.drag.turn ?? 0) + degrees });
  }

  /** Mirrors what is on the screen. A drag mirrors before it turns, so its turn changes sign. */
  mirror() {
    this.update({ flipX: !this.drag.flipX, turn: -(this.drag.turn ?? 0) });
  }

  cancel() {
    this.#over = true;
  }

  /** Makes the whole gesture one edit. */
  drop() {
    this.cancel();
    return edit({ drag: this.drag });
  }
}
