// The plan's marks. Each state of a doorway has a form of its own, so that colour is never the only sign.

/** @import {RoomImage} from "../core/shapes.js" */
/** @import {DoorwayView, Marker, Vec2} from "../core/types.js" */
/** @import {IconName} from "../ui/icons.js" */
/** @import {Camera} from "./camera.js" */
import { clamp, radians } from "../core/geometry.js";
import { imageOf, shapeOf } from "../core/shapes.js";
import { paths } from "../ui/icons.js";

export const ink = {
  ground: "#0d1015",
  grid: "#151a22",
  axis: "#1f2733",
  floor: "#2b3442",
  rim: "#76839a",
  door: "#d5dce8",
  open: "#5fd4b1",
  near: "#f2b95c",
  exit: "#c5a3ff",
  entry: "#ffe08a",
  chosen: "#7ab8ff",
  fault: "#ff8585",
};

/** The radius in pixels of what can be clicked. */
export const HANDLE = 9;

/** Images of rooms are toned down, so that the marks on them stand out. */
const IMAGE_STRENGTH = 0.74;

/** @typedef {{floor?: string, tint?: string, rim?: string, width?: number, alpha?: number, dashed?: boolean}} FloorStyle */

let labelFont = "";

/** Draws on a canvas through a camera. */
export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  clear() {
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = "round";
  }

  /**
   * @param {number} id
   * @param {DOMMatrix} placement
   * @param {FloorStyle & {textured?: boolean}} style
   */
  shape(id, placement, style) {
    const shape = shapeOf(id);
    // The image is asked for only now, so that outlines come first.
    if (shape) this.floor(shape.path, style.textured ? imageOf(id) : null, placement, style);
  }

  /**
   * @param {Path2D} path
   * @param {RoomImage | null} textures
   * @param {DOMMatrix} placement
   * @param {FloorStyle} style
   */
  floor(path, textures, placement, { floor, tint, rim, width = 1, alpha = 1, dashed }) {
    const { context, camera } = this;
    context.save();
    context.setTransform(camera.matrix.multiply(placement));
    context.globalAlpha = alpha;
    if (textures) {
      const { image, left, bottom, right, top } = textures;
      context.scale(1, -1);
      context.globalAlpha = alpha * IMAGE_STRENGTH;
      context.drawImage(image, left, -top, right - left, top - bottom);
      context.globalAlpha = alpha;
      context.scale(1, -1);
    }
    for (const colour of [!textures && floor, tint]) {
      if (!colour) continue;
      context.fillStyle = colour;
      context.fill(path);
    }
    if (rim) {
      Object.assign(context, { strokeStyle: rim, lineWidth: width / camera.scale });
      if (dashed) context.setLineDash([6 / camera.scale, 4 / camera.scale]);
      context.stroke(path);
    }
    context.restore();
  }

  /**
   * Marks the doorways of a shape that is not in the map.
   * @param {number} id
   * @param {DOMMatrix} placement
   */
  dots(id, placement) {
    for (const { position } of shapeOf(id)?.doorways ?? []) {
      const { x, y } = placement.transformPoint({ x: position[0], y: position[1] });
      this.disc(this.camera.toScreen([x, y]), 3.5, ink.open, ink.ground);
    }
  }

  /**
   * @param {Vec2[]} pixels
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  line(pixels, colour, width, dashes = []) {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of pixels) context.lineTo(x, y);
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dashes);
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * @param {Vec2} a
   * @param {Vec2} b
   * @param {string} colour
   */
  frame(a, b, colour) {
    this.context.fillStyle = `${colour}14`;
    this.context.fillRect(a[0], a[1], b[0] - a[0], b[1] - a[1]);
    this.line([a, [b[0], a[1]], b, [a[0], b[1]], a], colour, 1, [5, 4]);
  }

  /**
   * @param {Vec2} pixel
   * @param {number} radius
   * @param {string | null} inside
   * @param {string} rim
   */
  disc([x, y], radius, inside, rim) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: inside ?? "transparent", strokeStyle: rim, lineWidth: radius < 4 ? 1 : 1.5 });
    context.fill();
    context.stroke();
  }

  /**
   * @param {IconName} name
   * @param {Vec2} pixel
   * @param {number} size
   * @param {string} colour
   * @param {string} [inside]
   */
  icon(name, [x, y], size, colour, inside = "transparent") {
    const { context } = this;
    const path = new Path2D(paths[name]);
    context.save();
    context.translate(x - size / 2, y - size / 2);
    context.scale(size / 20, size / 20);
    Object.assign(context, { strokeStyle: colour, fillStyle: inside, lineWidth: 30 / size, lineCap: "round" });
    context.fill(path);
    context.stroke(path);
    context.restore();
  }

  /**
   * @param {string} words
   * @param {Vec2} pixel
   * @param {string} colour
   */
  label(words, [x, y], colour) {
    labelFont ||= `600 11px ${getComputedStyle(document.body).fontFamily}`;
    Object.assign(this.context, { font: labelFont, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    this.context.fillText(words, x, y);
  }

  /**
   * Draws a short text on a dark ground.
   * @param {string} words
   * @param {Vec2} pixel
   */
  badge(words, [x, y]) {
    const width = 8 + 6.5 * words.length;
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - 8, width, 15, 4);
    this.context.fillStyle = `${ink.ground}b3`;
    this.context.fill();
    this.label(words, [x, y], ink.door);
  }

  /**
   * Returns the pixel so many pixels from a point, along a heading.
   * @param {number[]} point
   * @param {number} heading
   * @param {number} pixels
   * @returns {Vec2}
   */
  beyond(point, heading, pixels) {
    const [x, y] = this.camera.toScreen(point);
    return [x + Math.cos(radians(heading)) * pixels, y - Math.sin(radians(heading)) * pixels];
  }

  /** Handles shrink in a far view, where they would bury the rooms. */
  get radius() {
    return clamp(this.camera.scale * 1.8, 2, HANDLE);
  }

  /** @param {DoorwayView} doorway */
  handleOf({ position, heading, joined, near }) {
    // Outside a doorway that nearly meets another lies that other's room.
    return this.beyond(position, heading, joined ? 0 : near ? -HANDLE - 4 : this.radius * 1.45);
  }

  /**
   * @param {Pick<DoorwayView, "position" | "heading" | "width">} doorway
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  span({ position, heading, width: metres }, colour, width, dashes) {
    const ends = [90, -90].map((turn) => this.beyond(position, heading + turn, (metres / 2) * this.camera.scale));
    if (width > 1) this.line(ends, ink.ground, width + 2);
    this.line(ends, colour, width, dashes);
  }

  /**
   * @param {DoorwayView} doorway
   * @param {boolean} [chosen]
   */
  doorway(doorway, chosen = false) {
    const { joined, near, setting } = doorway;
    const [at, radius] = [this.handleOf(doorway), chosen ? HANDLE : this.radius];
    const colour = chosen ? ink.chosen : joined ? ink.door : setting.exit ? ink.exit : near ? ink.near : ink.open;
    this.span(doorway, colour, chosen ? 4 : Math.max(radius / 3, 1), joined && setting.no_door ? [2, 4] : []);
    if (near && !setting.exit) {
      this.icon("warning", at, 2 * HANDLE + 4, colour, ink.ground);
    } else if (!joined || setting.locked) {
      this.disc(at, radius, chosen ? colour : ink.ground, colour);
      const sign = setting.exit ? "exit" : setting.locked ? "lock" : "plus";
      if (radius > 5) this.icon(sign, at, radius * 1.5, chosen ? ink.ground : colour);
    }
  }

  /** @param {Pick<Marker, "kind" | "position" | "facing">} marker A lamp shines every way, and has no knob to turn it. */
  knobOf({ kind, position, facing }) {
    return kind === "lamp" ? null : this.beyond(position, facing, 36);
  }

  /**
   * @param {Pick<Marker, "kind" | "position" | "facing">} marker
   * @param {boolean} [chosen]
   */
  marker(marker, chosen = false) {
    const { kind, position, facing } = marker;
    const [at, radius] = [this.camera.toScreen(position), kind === "entry" || chosen ? HANDLE + 2 : this.radius + 2];
    const colour = chosen ? ink.chosen : kind === "entry" ? ink.entry : ink.door;
    const knob = this.knobOf(marker);
    if (knob) {
      if (chosen) this.knob(at, knob);
      const nose = [-32, 0, 32].map((turn) => this.beyond(position, facing + turn, turn ? radius : radius + 6));
      this.line(nose, colour, 2);
    }
    this.disc(at, radius, ink.ground, colour);
    if (radius > 7) this.icon(Object.hasOwn(paths, kind) ? /** @type {IconName} */ (kind) : "help", at, radius * 1.35, colour);
  }

  /** @param {Pick<Marker, "position" | "facing">} walker Drawn with its field of view. */
  walker({ position, facing }) {
    const { context } = this;
    const at = this.camera.toScreen(position);
    context.beginPath();
    context.moveTo(...at);
    context.arc(...at, 34, -radians(facing + 40), -radians(facing - 40));
    context.fillStyle = `${ink.chosen}66`;
    context.fill();
    this.disc(at, 6, ink.chosen, ink.ground);
  }

  /**
   * @param {Vec2} from
   * @param {Vec2} at
   */
  knob(from, at) {
    this.line([from, at], ink.chosen, 1);
    this.disc(at, 5, ink.ground, ink.chosen);
  }
}
