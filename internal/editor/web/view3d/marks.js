// What is drawn over the map: the overlays, and the editor's own marks in the colours that the plan gives them.

/** @import {State} from "../core/store.js" */
/** @import {Box, DoorwayView, LayoutView, Marker, Paths, Vec3, Walkmesh} from "../core/types.js" */
/** @import {Pen} from "./sketch.js" */
import { radians } from "../core/geometry.js";
import { findDoorway, findMarker, findRoom, isShown } from "../core/layout.js";
import { cornersOf, eyeOf, inkOf, spawnsOf } from "../objects/shapes.js";
import { ink } from "../plan/pen.js";
import { along, axesOf } from "./lens.js";
import { Sketch } from "./sketch.js";

/** @param {string} hex Such as "#7ab8ff". */
export const rgb = (hex) => /** @type {Vec3} */ ([1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255));

/** @type {(hex: string, width: number, alpha?: number) => Pen} */
const pen = (hex, width, alpha = 1) => ({ colour: [...rgb(hex), alpha], width });

/** @type {(point: Vec3, metres: number) => Vec3} */
const above = (point, metres) => along(point, [0, 0, 1], metres);

/**
 * Yields so many points at a time from a list of coordinates.
 * @param {number[]} coordinates
 * @param {number} count
 */
function* groups(coordinates, count) {
  for (let at = 0; at < coordinates.length; at += 3 * count) {
    yield Array.from({ length: count }, (_, i) => coordinates.slice(at + 3 * i, at + 3 * i + 3));
  }
}

/** @type {(walkmesh: Walkmesh, layout: LayoutView, heights: State["heights"]) => Walkmesh["rooms"][number][]} */
const floorsShown = ({ rooms }, layout, heights) =>
  Object.entries(rooms).flatMap(([room, floor]) => (isShown(findRoom(layout, Number(room)), heights) ? [floor] : []));

/**
 * Returns the outlines of selected rooms.
 * @param {Walkmesh} walkmesh
 * @param {LayoutView} layout
 * @param {State["heights"]} heights
 */
export function outlineSketch(walkmesh, layout, heights) {
  const sketch = new Sketch();
  const line = pen(ink.chosen, 3);
  for (const { walls, links } of floorsShown(walkmesh, layout, heights)) {
    for (const ends of groups([...walls, ...links], 2)) sketch.path(ends, line);
  }
  return sketch;
}

/**
 * @param {Walkmesh} walkmesh
 * @param {LayoutView} layout
 * @param {State["heights"]} heights
 */
export function walkmeshSketch(walkmesh, layout, heights) {
  const sketch = new Sketch();
  const [floor, edge, wall, link] = [pen(ink.open, 0, 0.2), pen(ink.open, 1, 0.45), pen(ink.open, 2), pen(ink.entry, 6)];
  for (const { faces, walls, links } of floorsShown(walkmesh, layout, heights)) {
    for (const corners of groups(faces, 3)) {
      sketch.face(corners, floor.colour);
      sketch.path([...corners, corners[0]], edge);
    }
    for (const ends of groups(walls, 2)) sketch.path(ends, wall);
    for (const ends of groups(links, 2)) sketch.path(ends, link);
  }
  return sketch;
}

/**
 * @param {Paths} paths
 * @param {LayoutView} layout
 * @param {State["heights"]} heights
 */
export function pathSketch({ points, rooms, links }, layout, heights) {
  const sketch = new Sketch();
  const shown = rooms.map((room) => isShown(findRoom(layout, room), heights));
  const [line, dot] = [pen(ink.exit, 2), pen(ink.exit, 7)];
  for (const [a, b] of links) if (shown[a] && shown[b]) sketch.line(points[a], points[b], line);
  for (const point of points.filter((_, i) => shown[i])) sketch.line(point, point, dot);
  return sketch;
}

/**
 * Returns the top of a marker's pin, by which it is picked.
 * @param {Marker} marker
 */
export const headOf = (marker) =>
  marker.kind === "camera" ? eyeOf(marker).eye : above(marker.position, marker.kind === "lamp" ? 0 : 1.3);

/**
 * Returns the tip of a marker's arrow, by which it is turned.
 * @param {Marker} marker
 */
export const tipOf = ({ position, facing }) => along(position, axesOf(facing, 0).ahead, 0.9);

/**
 * Draws a trigger's or an encounter's outline and spawn points.
 * @param {Sketch} sketch
 * @param {Marker} marker
 * @param {Pen} line
 */
function drawOutline(sketch, marker, line) {
  const corners = cornersOf(marker).map((corner) => above(corner, 0.05));
  sketch.path([...corners, ...corners.slice(0, 1)], line);
  for (const spawn of spawnsOf(marker)) sketch.path([marker.position, spawn, above(spawn, 1.3)], line);
}

/**
 * Draws the pyramid that a camera sees.
 * @param {Sketch} sketch
 * @param {Marker} marker
 * @param {Pen} line
 */
function drawCamera(sketch, marker, line) {
  const { eye, rise, fieldOfView } = eyeOf(marker);
  const [{ ahead, right, up }, half] = [axesOf(marker.facing, rise), Math.tan(radians(fieldOfView / 2))];
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => along(along(along(eye, ahead, 1), right, (x * half * 4) / 3), up, y * half));
  sketch.path([...corners, corners[0]], line);
  for (const corner of corners) sketch.line(eye, corner, line);
}

/**
 * Draws a pin with an arrow on the floor. The entry point's has a flag.
 * @param {Sketch} sketch
 * @param {Marker} marker
 * @param {boolean} chosen
 */
function drawMarker(sketch, marker, chosen) {
  const { kind, position, facing } = marker;
  const colour = chosen ? ink.chosen : kind === "entry" ? ink.entry : ink.door;
  const line = pen(colour, chosen ? 3 : 2);
  const { ahead, right } = axesOf(facing, 0);
  const [head, tip, neck] = [headOf(marker), tipOf(marker), along(position, ahead, 0.6)];
  if (kind !== "lamp") {
    sketch.path([head, position, tip], line);
    sketch.path([along(neck, right, -0.25), tip, along(neck, right, 0.25)], line);
  }
  sketch.line(head, head, pen(colour, chosen ? 11 : 7));
  if (kind === "camera") drawCamera(sketch, marker, line);
  if (marker.object?.outline) drawOutline(sketch, marker, chosen ? line : pen(ink[inkOf(marker)], 2));
  if (kind === "entry") sketch.face([head, along(above(head, -0.25), ahead, 0.7), above(head, -0.5)], line.colour);
}

/** The height in metres of the frame in a selected doorway. */
const FRAME = 2;

/**
 * Draws a crossed box, in place of a room whose kit is absent.
 * @param {Sketch} sketch
 * @param {Box} box
 * @param {Pen} line
 */
function drawPlaceholder(sketch, [[west, south, z], [east, north]], line) {
  const [a, b, c, d] = [
    [west, south, z],
    [east, south, z],
    [east, north, z],
    [west, north, z],
  ];
  sketch.path([a, b, c, d, a, c], line);
  sketch.line(b, d, line);
}

/**
 * @param {Sketch} sketch
 * @param {DoorwayView} doorway
 */
function drawDoorway(sketch, { position, heading, width }) {
  const [a, b] = [-0.5, 0.5].map((side) => along(position, axesOf(heading, 0).right, side * width));
  sketch.path([a, b, above(b, FRAME), above(a, FRAME), a], pen(ink.chosen, 3));
}

/**
 * Returns the marks of objects, of selected doorways, and of rooms whose kit is absent.
 * @param {LayoutView} layout
 * @param {State["selection"]} selection
 * @param {State["heights"]} heights
 */
export function markSketch(layout, selection, heights) {
  const sketch = new Sketch();
  for (const room of layout.rooms) {
    if (!room.shape && isShown(room, heights))
      drawPlaceholder(sketch, room.box, pen(selection.rooms.includes(room.id) ? ink.chosen : ink.fault, 2));
  }
  for (const doorway of selection.doorways.map((ref) => findDoorway(layout, ref))) if (doorway) drawDoorway(sketch, doorway);
  const chosen = findMarker(layout, selection.marker);
  for (const marker of layout.markers)
    if (isShown(findRoom(layout, marker.room), heights)) drawMarker(sketch, marker, marker === chosen);
  return sketch;
}

/**
 * Returns the marks of a marker that is being moved, and of an outline that is being drawn.
 * @param {Marker | null} marker
 * @param {Vec3[]} corners
 */
export function gestureSketch(marker, corners) {
  const sketch = new Sketch();
  if (marker) drawMarker(sketch, marker, true);
  sketch.path(corners, pen(ink.chosen, 3));
  for (const corner of corners) sketch.line(corner, corner, pen(ink.chosen, 9));
  return sketch;
}

/** @param {Vec3[][]} lines Where the tool in use can be used. */
export function toolSketch(lines) {
  const sketch = new Sketch();
  for (const line of lines) sketch.path(line, pen(ink.open, 4));
  return sketch;
}
