// Where the 3D view's walker is, for the plan. It changes at every frame, which is too often for the store.

/** @import {Vec3} from "./types.js" */

/** In metres above the floor. */
export const EYE_HEIGHT = 1.65;

/** Sends "move" when it changes. */
class WalkerPose extends EventTarget {
  /** @type {{position: Vec3, facing: number, pitch: number} | null} Null while nobody walks. */
  now = null;

  /** @param {WalkerPose["now"]} pose */
  set(pose) {
    if (JSON.stringify(pose) === JSON.stringify(this.now)) return;
    this.now = pose;
    this.dispatchEvent(new Event("move"));
  }
}

export const walkerPose = new WalkerPose();
