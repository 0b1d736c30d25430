// The plan is two canvases. The map is drawn only when it or the camera changes, and what follows the
// pointer goes on a layer above it, so a drag costs the same in any map.

/** @import {State} from "../core/store.js" */
/** @import {Landing, LayoutView, Marker, Problem, RoomView, Vec2} from "../core/types.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Target} from "./pick.js" */
import { matrixOf, middle, touch } from "../core/geometry.js";
import { findDoorway, findMarker, findRoom, findRooms, isShown, roomsInvolved } from "../core/layout.js";
import { shapeOf } from "../core/shapes.js";
import { tools } from "../core/tools.js";
import { walkerPose } from "../core/walker-pose.js";
import { paintCorners, paintMarker } from "../objects/outlines.js";
import { ink } from "./pen.js";
import { turnKnob } from "./pick.js";

/** More signs than this would bury the map. Errors come first. */
const MOST_MARKED = 200;

/**
 * What the pointer is doing.
 * @typedef {object} Sketch
 * @property {Target | null} hover
 * @property {number[]} held The rooms that are being moved.
 * @property {Landing | null} landing Where they, or the room that is carried, would go.
 * @property {[Vec2, Vec2] | null} frame The pixels that a box selection spans.
 * @property {MarkerSketch | null} marker One that is being placed or moved.
 * @property {(pen: Pen) => void} [paint] Whatever else a tool's gesture shows.
 */

/** @typedef {import("../objects/shapes.js").Posed} MarkerSketch */

/** @typedef {(pen: Pen, shown: {rooms: RoomView[], markers: Marker[]}, state: Readonly<State>) => void} Layer */

/** @type {Layer[]} */
const layers = [];

/** @param {Layer} layer Draws over the floors and under the marks, whenever the map is drawn. */
export const addLayer = (layer) => layers.push(layer);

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
 * @param {RoomView} room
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
export function paintMap(pen, state, held) {
  const { document, proposal, heights, preferences } = state;
  const { layout } = proposal ?? document;
  const { seen, scale } = pen.camera;
  pen.clear();
  const step = readableStep(preferences.gridStep, scale, 16);
  paintGrid(pen, step, ink.grid);
  paintGrid(pen, step * 10, ink.axis);

  const lifted = new Set(held);
  /** @param {RoomView | undefined} room */
  const isDrawn = (room) => room !== undefined && isShown(room, heights) && !lifted.has(room.id);
  // A bridge lies over what it crosses.
  const inView = layout.rooms.filter(({ box }) => touch(box, seen)).sort((a, b) => a.floor - b.floor);
  for (const room of inView) if (!isDrawn(room)) pen.shape(room.shape, matrixOf(room.placement), { rim: ink.rim, alpha: 0.25 });
  const [rooms, markers] = [inView.filter(isDrawn), layout.markers.filter(({ room }) => isDrawn(findRoom(layout, room)))];
  // In a map that is new as a whole, there is nothing to tell apart.
  const added = new Set(proposal && proposal.added.length < layout.rooms.length ? proposal.added : []);
  const usual = { textured: preferences.textures, floor: ink.floor, rim: `${ink.rim}99`, alpha: added.size > 0 ? 0.6 : 1 };
  const proposed = { ...usual, tint: `${ink.open}24`, rim: ink.open, width: 1.5, alpha: 1, dashed: true };
  for (const room of rooms) {
    if (!room.shape) paintAbsent(pen, room, ink.fault);
    pen.shape(room.shape, matrixOf(room.placement), added.has(room.id) ? proposed : usual);
  }
  for (const layer of layers) layer(pen, { rooms, markers }, state);
  for (const room of rooms) paintNumber(pen, room);
  for (const doorway of rooms.flatMap(({ doorways }) => doorways)) {
    pen.doorway(doorway.joined && lifted.has(doorway.joined.room) ? { ...doorway, joined: undefined } : doorway);
  }
  for (const marker of markers) paintMarker(pen, marker);
  for (const problem of (proposal?.problems ?? state.problems.list).slice(0, MOST_MARKED).toReversed()) {
    if (problem.finding.severity !== "note" && roomsInvolved(layout, problem.select).some(isDrawn))
      paintProblem(pen, layout, problem);
  }
}

/**
 * Draws the number by which messages know a room, where there is space for it.
 * @param {Pen} pen
 * @param {RoomView} room
 */
function paintNumber(pen, { box: [low, high], shape, placement, number }) {
  const [x, y] = shapeOf(shape)?.middle ?? [];
  if (x === undefined || Math.max(high[0] - low[0], high[1] - low[1]) * pen.camera.scale < 44) return;
  const at = matrixOf(placement).transformPoint({ x, y });
  pen.badge(String(number), pen.camera.toScreen([at.x, at.y]));
}

/**
 * Outlines the rooms to change, and puts a sign at the place.
 * @param {Pen} pen
 * @param {LayoutView} layout
 * @param {Problem} problem
 */
function paintProblem(pen, layout, { finding, select }) {
  const [sign, colour] = /** @type {["error" | "warning", string]} */ (
    finding.severity === "error" ? ["error", ink.fault] : ["warning", ink.near]
  );
  const rooms = findRooms(layout, select.rooms);
  // Warnings about a spot are common in a game's own rooms, and must not colour the whole map.
  const isError = finding.severity === "error";
  if (isError || !finding.at || finding.target?.kind === "room") {
    for (const { shape, placement } of rooms)
      pen.shape(shape, matrixOf(placement), { tint: isError ? `${colour}1f` : undefined, rim: colour, width: 1.5 });
  }
  const [doorway, marker] = [findDoorway(layout, select.doorways[0]), findMarker(layout, select.marker)];
  if (doorway?.near) return; // it has its sign
  const [x, y] = doorway ? pen.handleOf(doorway) : pen.camera.toScreen(marker?.position ?? finding.at ?? middle(rooms[0].box));
  const aside = doorway || marker ? 13 : 0; // so that its handle stays in sight
  pen.icon(sign, [x + aside, y - aside], aside ? 17 : 22, colour, ink.ground);
}

/**
 * @param {Pen} pen
 * @param {LayoutView} layout
 * @param {Target} target
 */
function paintHover(pen, layout, { room, doorway, marker }) {
  const [open, thing, floor] = [findDoorway(layout, doorway), findMarker(layout, marker), findRoom(layout, room)];
  if (open) pen.disc(pen.handleOf(open), pen.radius + 4, null, ink.door);
  else if (thing) pen.disc(pen.camera.toScreen(thing.position), 15, null, ink.door);
  else if (floor) pen.shape(floor.shape, matrixOf(floor.placement), { tint: "#ffffff0d", rim: ink.door });
}

/**
 * @param {Pen} pen
 * @param {Readonly<State>} state
 */
function paintSelection(pen, { document: { layout }, selection }) {
  for (const room of findRooms(layout, selection.rooms)) {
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
export function paintSketch(pen, state, { hover, held, landing, frame, marker, paint }) {
  const { document, selection, ghost, carrying, preferences, proposal } = state;
  const { layout } = document;
  const movingStyle = { textured: preferences.textures, floor: ink.floor, width: 2, alpha: 1 };
  pen.clear();
  if (proposal) return;
  if (landing) {
    const [by, rim] = [matrixOf(landing.by), landing.joint ? ink.open : ink.chosen];
    for (const { shape, placement } of findRooms(layout, held)) {
      pen.shape(shape, by.multiply(matrixOf(placement)), { ...movingStyle, rim });
      if (held.length === 1) pen.dots(shape, by.multiply(matrixOf(placement)));
    }
    if (carrying) {
      pen.shape(carrying.shape, by, { ...movingStyle, rim, dashed: !landing.joint });
      pen.dots(carrying.shape, by);
    }
    const joint = findDoorway(layout, landing.joint);
    if (joint) {
      pen.span(joint, ink.open, 5);
      pen.icon("done", pen.camera.toScreen(joint.position), 24, ink.open, ink.ground);
    }
    return;
  }
  if (hover) paintHover(pen, layout, hover);
  paintSelection(pen, state);
  if (ghost) {
    pen.shape(ghost.shape, matrixOf(ghost.placement), { ...movingStyle, tint: `${ink.open}26`, rim: ink.open, dashed: true });
    pen.dots(ghost.shape, matrixOf(ghost.placement));
  }
  for (const doorway of selection.doorways.map((ref) => findDoorway(layout, ref))) if (doorway) pen.doorway(doorway, true);
  const chosen = marker ?? findMarker(layout, selection.marker);
  if (chosen) paintMarker(pen, chosen, true);
  paintCorners(pen, state.corners);
  if (frame) pen.frame(frame[0], frame[1], ink.chosen);
  tools.get(state.tool)?.paint?.(pen);
  paint?.(pen);
  if (walkerPose.now) pen.walker(walkerPose.now);
}
