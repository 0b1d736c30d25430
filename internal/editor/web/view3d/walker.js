// The camera that walks. Keys say where it tries to go, and the server where that ends.

/** @import {WalkStart} from "../core/store.js" */
/** @import {LayoutView, Stance, Vec2, Vec3} from "../core/types.js" */
/** @import {Shown} from "./shown.js" */
import { clamp, heading, matrixOf } from "../core/geometry.js";
import { findRoom } from "../core/layout.js";
import { EYE_HEIGHT } from "../core/walker-pose.js";
import { redraw } from "./frames.js";
import { along, axesOf, between, distance, Lens } from "./lens.js";
import { ask } from "./shown.js";

const [WALK, RUN] = [3.5, 8]; // metres a second
const TURN = 110; // degrees a second
/** After a stall, the walker goes no further than in so many seconds. */
const LONGEST_TICK = 0.25;
/** The seconds in which a door opens. */
const DOOR_SECONDS = 0.3;

/**
 * What each key does while it is held. Keys go by their place, so other keyboards have the same four.
 * @type {Record<string, {ahead?: number, right?: number, left?: number, up?: number}>}
 */
const bindings = {
  KeyW: { ahead: 1 },
  KeyS: { ahead: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  ArrowUp: { ahead: 1 },
  ArrowDown: { ahead: -1 },
  ArrowLeft: { left: 1 },
  ArrowRight: { left: -1 },
  PageUp: { up: 1 },
  PageDown: { up: -1 },
};

export class Walker {
  /** @type {Stance | null} Null until the server has found a floor. */
  stance = null;
  /** @type {Map<number, number>} How far each door is open, from 0 to 1, by its instance. */
  doors = new Map();
  running = false;

  #facing;
  #pitch = 0;
  /** @type {Vec3} Trails the stance a little, which hides the wait for the server. */
  #feet = [0, 0, 0];
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Vec3} The move that the server has yet to hear of. */
  #unsent = [0, 0, 0];
  /** The scene that the stance is in, or 0 while it is sought. */
  #scene = 0;
  /** @type {LayoutView | null} The layout that the stance is in. */
  #layout = null;
  #stands = 0;
  #asking = false;
  #clock = performance.now();

  /** @param {number} facing */
  constructor(facing) {
    this.#facing = facing;
  }

  /** Whether it has found its floor in the latest scene. */
  get isPlaced() {
    return this.#scene !== 0;
  }

  /** Where the walker is and the way it faces, once it stands. */
  get pose() {
    return this.stance && { position: this.stance.spot.at, facing: this.#facing, pitch: this.#pitch };
  }

  /**
   * Returns the walker's place and facing in a later layout: it moves with its room.
   * @param {LayoutView} layout
   */
  #carried(layout) {
    const { stance } = this;
    const [before, after] = [this.#layout ?? layout, layout].map((each) => findRoom(each, stance?.room)?.placement);
    if (!stance || !before || !after) return { start: { at: stance?.spot.at }, facing: this.#facing };
    const [move, [x, y, z]] = [matrixOf(after).multiply(matrixOf(before).inverse()), stance.spot.at];
    const [at, ahead] = [[0, 0], axesOf(this.#facing, 0).ahead].map(([dx, dy]) => move.transformPoint({ x: x + dx, y: y + dy }));
    /** @type {WalkStart} */
    const start = { at: [at.x, at.y, z + after.position[2] - before.position[2]], room: stance.room };
    return { start, facing: heading([at.x, at.y], [ahead.x, ahead.y]) };
  }

  /**
   * Finds a floor in a scene: where the walker already is, or else at the start. Reports whether there is one.
   * @param {Shown} shown
   * @param {WalkStart} start
   */
  async stand({ scene, layout }, start) {
    this.#scene = 0;
    const [carried, asked] = [this.stance && this.#carried(layout), ++this.#stands];
    const stance = await ask(scene.id, "stand", carried?.start ?? start);
    if (asked !== this.#stands) return true; // a later scene has come
    if (!stance) return false;
    this.#facing = stance.facing ?? this.#carried(layout).facing;
    [this.stance, this.#scene, this.#layout, this.#feet] = [stance, scene.id, layout, stance.spot.at];
    this.doors = new Map(stance.open.map((door) => [door, 1]));
    redraw();
    return true;
  }

  /**
   * Takes note of a key, and reports whether it is one of the walker's.
   * @param {string} code
   * @param {boolean} down
   */
  press(code, down) {
    if (!(code in bindings)) return false;
    this.advance(); // so that a tap between two frames counts for as long as it took
    if (down) this.#held.add(code);
    else this.#held.delete(code);
    redraw();
    return true;
  }

  /** Lets go of all keys, whose release would not be heard. */
  halt() {
    this.#held.clear();
  }

  /**
   * @param {number} left Degrees.
   * @param {number} up
   */
  turn(left, up) {
    this.#facing += left;
    this.#pitch = clamp(this.#pitch + up, -85, 85);
    redraw();
  }

  /** Brings the walker up to the present, and asks for another frame while anything moves. */
  advance() {
    const now = performance.now();
    const seconds = Math.min(LONGEST_TICK, (now - this.#clock) / 1000);
    this.#clock = now;
    if (!this.stance) return;
    if (this.#held.size > 0) this.#steer(seconds);
    this.#send();
    const { spot, open } = this.stance;
    this.#feet = along(this.#feet, between(this.#feet, spot.at), 1 - Math.exp(-25 * seconds));
    if (distance(this.#feet, spot.at) > 0.001) redraw();
    for (const door of new Set([...open, ...this.doors.keys()])) {
      const share = clamp((this.doors.get(door) ?? 0) + (open.includes(door) ? seconds : -seconds) / DOOR_SECONDS, 0, 1);
      if (share > 0 || open.includes(door)) this.doors.set(door, share);
      else this.doors.delete(door);
      if (share !== Number(open.includes(door))) redraw();
    }
  }

  /** @param {number} seconds */
  #steer(seconds) {
    /** @param {"ahead" | "right" | "left" | "up"} way */
    const amount = (way) => Math.sign([...this.#held].reduce((sum, code) => sum + (bindings[code][way] ?? 0), 0));
    this.turn(amount("left") * TURN * seconds, amount("up") * TURN * seconds);
    const { ahead, right } = axesOf(this.#facing, 0);
    const metres = ((this.running ? RUN : WALK) * seconds) / (Math.hypot(amount("ahead"), amount("right")) || 1);
    const move = along(along(this.#unsent, ahead, amount("ahead") * metres), right, amount("right") * metres);
    if (Math.hypot(...move) <= RUN * LONGEST_TICK * 2) this.#unsent = move;
  }

  /** Has one step under way at a time, since each starts where the last has ended. */
  async #send() {
    const [scene, [x, y]] = [this.#scene, this.#unsent];
    if (this.#asking || !scene || (x === 0 && y === 0)) return;
    [this.#asking, this.#unsent] = [true, [0, 0, 0]];
    try {
      const stance = await ask(scene, "step", { from: this.stance?.spot, move: [x, y] });
      if (stance && scene === this.#scene) this.stance = stance;
    } finally {
      this.#asking = false;
      redraw();
    }
  }

  /** @param {Vec2} size */
  lens(size) {
    // A narrow pane gets a taller view, so that one still sees to the sides.
    const view = { near: 0.12, tall: clamp((0.85 * size[1]) / size[0], 0.55, 1) };
    return new Lens(along(this.#feet, [0, 0, 1], EYE_HEIGHT), axesOf(this.#facing, this.#pitch), view, size);
  }
}
