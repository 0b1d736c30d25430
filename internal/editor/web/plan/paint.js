// The plan is two canvases. The map is drawn only when it or the camera changes, and what follows the
// pointer goes on a layer above it, so a drag costs the same in any map.

/** @import {State} from "../core/store.js" */
/** @import {Landing, Layout, Marker, Room, Vec2} from "../core/types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Target} from "./pick.js" */
import { matrixOf, middle, touch } from "../core/geometry.js";
import { doorwayAt, isShown, markerAt } from "../core/selection.js";
import { ink } from "./pen.js";
import { turnKnob } from "./pick.js";

/**
 * What the pointer is doing.
 * @typedef {object} Sketch
 * @property {Target | null} hover
 * @property {number[]} held The rooms that are being moved.
 * @property {Landing | null} landing Where they, or the room that is carried, would go.
 * @property {[Vec2, Vec2] | null} frame The pixels that a box selection spans.
 * @property {Pick<Marker, "kind" | "position" | "facing"> | null} marker One that is being placed or moved.
 */

/**
 * Returns the least of 1, 5, 10, 50... times a step that is wide enough to draw.
 * @param {number} step
 * @param {number} scale
 * @param {number} pixels
 */
export function readableStep(step, scale, pixels) {
  let wide = step;
  for (let i = 0; wide * scale < pixels; i++) wide *= i % 2 ? 2 : 5;
  return wide;
}

/**
 * @param {Pen} pen
 * @param {number} step
 * @param {string} colour
 */
function paintGrid({ context, camera }, step, colour) {
  const [low, high] = camera.seen;
  context.fillStyle = colour;
  for (let x = Math.ceil(low[0] / step); x * step < high[0]; x++) {
    context.fillRect(Math.round(camera.toScreen([x * step, 0])[0]), 0, 1, camera.height);
  }
  for (let y = Math.ceil(low[1] / step); y * step < high[1]; y++) {
    context.fillRect(0, Math.round(camera.toScreen([0, y * step])[1]), camera.width, 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Room} room
 * @param {string} colour
 */
function paintAbsent(pen, { box, name }, colour) {
  const [x, y] = pen.camera.toScreen(middle(box));
  pen.frame(pen.camera.toScreen(box[0]), pen.camera.toScreen(box[1]), colour);
  pen.icon("help", [x, y], 18, colour);
  if (pen.camera.scale > 6) pen.label(name, [x, y + 20], colour);
}

/**
 * @param {Pen} pen
 * @param {Readonly<State>} state
 * @param {number[]} held
 */
export function paintMap(pen, { document, proposal, heights, preferences }, held) {
  const { layout } = proposal ?? document;
  const { seen, scale } = pen.camera;
  pen.clear();
  const step = readableStep(preferences.gridStep, scale, 16);
  paintGrid(pen, step, ink.grid);
  paintGrid(pen, step * 10, ink.axis);

  const lifted = new Set(held);
  const rooms = layout.rooms.flatMap((room, index) => (touch(room.box, seen) ? [{ room, index }] : []));
  rooms.sort((a, b) => a.room.box[0][2] - b.room.box[0][2]); // a bridge lies over what it crosses
  const shown = rooms.filter(({ room, index }) => isShown(room, heights) && !lifted.has(index));
  for (const { room, index } of rooms) {
    if (!isShown(room, heights) || lifted.has(index))
      pen.shape(room.shape, matrixOf(room.placement), { rim: ink.rim, alpha: 0.25 });
  }
  // In a map that is new as a whole, there is nothing to tell apart.
  const added = new Set(proposal && proposal.added.length < layout.rooms.length ? proposal.added : []);
  const usual = { textured: preferences.textures, floor: ink.floor, rim: `${ink.rim}99`, alpha: added.size > 0 ? 0.6 : 1 };
  const proposed = { ...usual, tint: `${ink.open}24`, rim: ink.open, width: 1.5, alpha: 1, dashed: true };
  for (const { room, index } of shown) {
    if (!room.shape) paintAbsent(pen, room, ink.fault);
    pen.shape(room.shape, matrixOf(room.placement), added.has(index) ? proposed : usual);
  }
  for (const { room } of shown) {
    for (const doorway of room.doorways) {
      pen.doorway(doorway.joined && lifted.has(doorway.joined.room) ? { ...doorway, joined: undefined } : doorway);
    }
  }
  for (const marker of layout.markers) {
    if (isShown(layout.rooms[marker.room], heights) && !lifted.has(marker.room)) pen.marker(marker);
  }
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Target} target
 */
function paintHover(pen, layout, { room, doorway, marker }) {
  const [open, thing] = [doorwayAt(layout, doorway), markerAt(layout, marker ?? null)];
  if (open) pen.disc(pen.handleOf(open), pen.radius + 4, null, ink.door);
  else if (thing) pen.disc(pen.camera.toScreen(thing.position), 15, null, ink.door);
  else if (room !== undefined && layout.rooms[room]) {
    pen.shape(layout.rooms[room].shape, matrixOf(layout.rooms[room].placement), { tint: "#ffffff0d", rim: ink.door });
  }
}

/**
 * @param {Pen} pen
 * @param {Readonly<State>} state
 */
function paintSelection(pen, { document: { layout }, selection }) {
  for (const room of selection.rooms.map((index) => layout.rooms[index])) {
    if (!room.shape) paintAbsent(pen, room, ink.chosen);
    pen.shape(room.shape, matrixOf(room.placement), { tint: `${ink.chosen}22`, rim: ink.chosen, width: 2 });
  }
  const knob = turnKnob(pen, layout, selection);
  if (!knob) return;
  pen.disc(knob, 11, ink.ground, ink.chosen);
  pen.icon("turnRight", knob, 14, ink.chosen);
}

/**
 * @param {Pen} pen
 * @param {Readonly<State>} state
 * @param {Sketch} sketch
 */
export function paintSketch(pen, state, { hover, held, landing, frame, marker }) {
  const { document, selection, ghost, carrying, preferences, proposal } = state;
  const { layout } = document;
  const afloat = { textured: preferences.textures, floor: ink.floor, width: 2, alpha: 1 };
  pen.clear();
  if (proposal) return;
  if (landing) {
    const [by, rim] = [matrixOf(landing.by), landing.joint ? ink.open : ink.chosen];
    for (const { shape, placement } of held.map((index) => layout.rooms[index])) {
      pen.shape(shape, by.multiply(matrixOf(placement)), { ...afloat, rim });
      if (held.length === 1) pen.dots(shape, by.multiply(matrixOf(placement)));
    }
    if (carrying) {
      pen.shape(carrying.shape, by, { ...afloat, rim, dashed: !landing.joint });
      pen.dots(carrying.shape, by);
    }
    const joint = doorwayAt(layout, landing.joint);
    if (joint) {
      pen.span(joint, ink.open, 5);
      pen.icon("done", pen.camera.toScreen(joint.position), 24, ink.open, ink.ground);
    }
    return;
  }
  if (hover) paintHover(pen, layout, hover);
  paintSelection(pen, state);
  if (ghost) {
    pen.shape(ghost.shape, matrixOf(ghost.placement), { ...afloat, tint: `${ink.open}26`, rim: ink.open, dashed: true });
    pen.dots(ghost.shape, matrixOf(ghost.placement));
  }
  for (const doorway of selection.doorways.map((ref) => doorwayAt(layout, ref))) if (doorway) pen.doorway(doorway, true);
  const chosen = marker ?? markerAt(layout, selection.marker);
  if (chosen) pen.marker(chosen, true);
  if (frame) pen.frame(frame[0], frame[1], ink.chosen);
}
