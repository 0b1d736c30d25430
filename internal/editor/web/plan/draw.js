// The tool that draws a room: a drag makes a rectangle, and clicks make the corners of any polygon.

/** @import {Vec2} from "../core/types.js" */
/** @import {Gesture} from "./gestures.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Plan} from "./surface.js" */
import { edit } from "../core/document.js";
import { planDistance, radians } from "../core/geometry.js";
import { findRoom, shownRooms } from "../core/layout.js";
import { store } from "../core/store.js";
import { defineTool } from "../core/tools.js";
import { rounded } from "../core/words.js";
import { snapping } from "./moving.js";
import { addLayer } from "./paint.js";
import { HANDLE, ink } from "./pen.js";

/** A line in plan, with a point on it and a direction of length 1. @typedef {{at: number[], along: Vec2}} Line */

/** How far a doorway or a wall is still in line with a new corner, in metres. */
const FARTHEST = 40;

/** The corners that were clicked so far. @type {Vec2[]} */
let corners = [];

store.watch(["tool"], () => {
  corners = [];
});

/** @type {(from: number[], to: number[]) => Line} */
const lineThrough = (from, to) => {
  const length = planDistance(from, to) || 1;
  return { at: from, along: [(to[0] - from[0]) / length, (to[1] - from[1]) / length] };
};

/** Returns how far to the left of a line a point lies. @type {(line: Line, point: number[]) => number} */
const beside = ({ at, along }, [x, y]) => along[0] * (y - at[1]) - along[1] * (x - at[0]);

/** @type {(line: Line, point: number[], distance: number) => Vec2} */
const movedLeft = ({ along }, [x, y], distance) => [x - along[1] * distance, y + along[0] * distance];

/** @type {(outline: Vec2[]) => [Vec2, Vec2][]} */
const sidesOf = (outline) => outline.map((corner, i) => [corner, outline[(i + 1) % outline.length]]);

/**
 * Returns the lines that a wall must lie on to meet a neighbour: across doorways, and along drawn walls.
 * @param {number} [own] The room that is being changed.
 * @returns {Line[]}
 */
const guides = (own) =>
  shownRooms(store.state)
    .filter(({ id }) => id !== own)
    .flatMap(({ doorways, drawing }) => [
      ...doorways
        .filter(({ joined }) => !joined || joined.room === own)
        .map(({ position, heading }) => ({
          at: position,
          along: /** @type {Vec2} */ ([-Math.sin(radians(heading)), Math.cos(radians(heading))]),
        })),
      ...sidesOf(drawing?.outline ?? []).map(([from, to]) => lineThrough(from, to)),
    ]);

/**
 * Returns the place in the world for a pixel: on the grid, and on up to two guides that pass near.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {boolean} free
 * @param {number} [own]
 * @returns {Vec2}
 */
function snapped({ camera }, pixel, free, own) {
  const { grid, reach } = snapping(camera.scale, free);
  const [pointed, step] = [camera.toWorld(pixel), free ? 0.01 : grid || 0.25];
  const point = /** @type {Vec2} */ (pointed.map((value) => Math.round(value / step) * step));
  const near = (reach ? guides(own) : [])
    .filter(
      (line) => Math.abs(beside(line, pointed)) < (1.5 * HANDLE) / camera.scale && planDistance(line.at, pointed) < FARTHEST,
    )
    .sort((a, b) => Math.abs(beside(a, pointed)) - Math.abs(beside(b, pointed)));
  if (near.length === 0) return point;
  const [first] = near;
  const on = movedLeft(first, point, -beside(first, point));
  /** @param {Line} line */
  const sine = ({ along }) => along[0] * first.along[1] - along[1] * first.along[0];
  const second = near.find((line) => Math.abs(sine(line)) > 0.5);
  const further = second ? -beside(second, on) / sine(second) : 0;
  return [on[0] + first.along[0] * further, on[1] + first.along[1] * further];
}

/**
 * Shows an outline with the length of each side.
 * @param {Plan} plan
 * @param {Vec2[]} outline
 * @param {boolean} closed
 */
function sketch(plan, outline, closed) {
  /** @param {Pen} pen */
  const paint = (pen) => {
    for (const [from, to] of sidesOf(outline).slice(0, closed ? undefined : -1)) {
      const [a, b] = [pen.camera.toScreen(from), pen.camera.toScreen(to)];
      pen.line([a, b], ink.chosen, 2);
      if (planDistance(a, b) > 50) pen.badge(`${rounded(planDistance(from, to))} m`, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    }
    for (const corner of outline) pen.disc(pen.camera.toScreen(corner), 4, ink.ground, ink.chosen);
  };
  plan.show({ paint });
}

/** @param {Vec2[]} outline */
const draw = (outline) => edit({ draw: { outline } }, () => store.set({ tool: "select" }));

/** Returns the selected room, if it is one that was drawn. */
function selectedDrawing() {
  const { selection, document } = store.state;
  const room = selection.rooms.length === 1 ? findRoom(document.layout, selection.rooms[0]) : undefined;
  return room?.drawing && { id: room.id, outline: room.drawing.outline };
}

/**
 * Returns the gesture that moves a corner or a wall of the selected drawn room, if its handle is at a pixel.
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @returns {Gesture | undefined}
 */
function reshape(plan, pixel) {
  const room = selectedDrawing();
  const handle = handlesOf(room?.outline ?? []).find(({ at }) => planDistance(plan.camera.toScreen(at), pixel) <= HANDLE);
  if (!room || !handle) return;
  let { outline } = room;
  const wall = lineThrough(outline[handle.corners[0]], outline[handle.corners.at(-1) ?? 0]);
  return {
    move(now, { altKey }) {
      const point = snapped(plan, now, altKey, room.id);
      /** @param {Vec2} corner */
      const moved = (corner) => (handle.corners.length === 1 ? point : movedLeft(wall, corner, beside(wall, point)));
      outline = room.outline.map((corner, i) => (handle.corners.includes(i) ? moved(corner) : corner));
      sketch(plan, outline, true);
    },
    end: (moved) => moved && edit({ redraw: { room: room.id, outline } }),
  };
}

/** @type {(outline: Vec2[]) => {at: Vec2, corners: number[]}[]} */
const handlesOf = (outline) =>
  sidesOf(outline).flatMap(([from, to], i) => [
    { at: from, corners: [i] },
    { at: [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], corners: [i, (i + 1) % outline.length] },
  ]);

/**
 * @param {Plan} plan
 * @param {Vec2} pixel
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function addCorner(plan, pixel, { altKey }) {
  const start = snapped(plan, pixel, altKey);
  /** @type {Vec2[]} */
  let rectangle = [];
  sketch(plan, [...corners, start], false);
  return {
    move(now, event) {
      if (corners.length > 0) return;
      const end = snapped(plan, now, event.altKey);
      rectangle = [start, [end[0], start[1]], end, [start[0], end[1]]];
      sketch(plan, rectangle, true);
    },
    end() {
      if (rectangle.length > 0) return draw(rectangle);
      /** @param {Vec2 | undefined} corner */
      const again = (corner) => corner && planDistance(plan.camera.toScreen(corner), pixel) <= HANDLE;
      if (corners.length > 2 && (again(corners[0]) || again(corners.at(-1)))) return draw(corners.splice(0));
      if (!again(corners.at(-1))) corners.push(start);
      // The end of a gesture clears the sketch.
      requestAnimationFrame(() => sketch(plan, corners, false));
    },
  };
}

defineTool({
  id: "draw",
  title: "Draw a room",
  key: "Shift+Q",
  icon: "draw",
  advice: "Drag a rectangle, or click each corner and then the first again. Drag a handle to change the selected room.",
  enabled: (state) => !state.task && state.library?.kits.some(({ components }) => components.length > 0),
  press: (plan, pixel, event) => (corners.length === 0 && reshape(plan, pixel)) || addCorner(plan, pixel, event),
  hover: (plan, pixel, { altKey }) => sketch(plan, [...corners, snapped(plan, pixel, altKey)], false),
  paint(pen) {
    const outline = selectedDrawing()?.outline ?? [];
    for (const { at, corners } of handlesOf(outline))
      pen.disc(pen.camera.toScreen(at), corners.length === 1 ? 6 : 4, ink.chosen, ink.ground);
  },
});

// A drawn room's walls stand outside its floor, and are what neighbours must meet.
addLayer((pen, { rooms }) => {
  for (const { drawing } of rooms) {
    const outline = drawing?.outline.map((corner) => pen.camera.toScreen(corner));
    if (outline) pen.line([...outline, outline[0]], ink.rim, 1);
  }
});
