// Where an object's outline and spawn points lie, also while it is being moved or turned.

/** @import {Marker, Vec3} from "../core/types.js" */
import { radians } from "../core/geometry.js";

/** @typedef {Pick<Marker, "kind" | "position" | "facing"> & Partial<Pick<Marker, "object">>} Posed */

/**
 * Returns a step from the object's position in the world.
 * @param {Posed} marker
 * @param {number[]} step
 * @returns {Vec3}
 */
function placed({ position, facing, object }, [x, y, z = 0]) {
  const turn = radians(facing - (object?.facing ?? facing));
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return [position[0] + x * cos - y * sin, position[1] + x * sin + y * cos, position[2] + z];
}

/** @param {Posed} marker */
export const cornersOf = (marker) => (marker.object?.outline ?? []).map((corner) => placed(marker, corner));

/** @param {Posed} marker */
export const spawnsOf = (marker) =>
  (marker.object?.spawns ?? []).map(({ position }) =>
    placed(
      marker,
      position.map((value, axis) => value - (marker.object?.position[axis] ?? 0)),
    ),
  );

/** The colours of outlines, by the names of the plan's inks. @param {Posed} marker */
export const inkOf = ({ kind, object }) =>
  kind === "encounter" ? "near" : object?.trap ? "fault" : object?.exit ? "exit" : "open";

/**
 * Returns where a camera's eye is, and how it looks: degrees above the horizon, and from top to bottom.
 * @param {Posed} marker
 */
export function eyeOf({ position: [x, y, z], object }) {
  const eye = /** @type {Vec3} */ ([x, y, z + (object?.height ?? 0)]);
  return { eye, rise: (object?.pitch ?? 90) - 90, fieldOfView: object?.field_of_view ?? 55 };
}
