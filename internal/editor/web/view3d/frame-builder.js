// Decides what a frame holds. Nothing here touches WebGL.

/** @import {State} from "../core/store.js" */
/** @import {Instance} from "../core/types.js" */
/** @import {Lens} from "./lens.js" */
/** @import {Frame} from "./screen.js" */
/** @import {Shown} from "./shown.js" */
/** @import {Sketch} from "./sketch.js" */
/** @import {DrawItem} from "./surfaces.js" */
/** @import {Walker} from "./walker.js" */
import { findRoom, isShown } from "../core/layout.js";
import { currentRoom } from "../core/selection.js";
import { nothing } from "../core/store.js";
import { tools } from "../core/tools.js";
import { ink } from "../plan/pen.js";
import { gestureSketch, markSketch, outlineSketch, pathSketch, rgb, toolSketch, walkmeshSketch } from "./marks.js";
import { cameraInUse, held } from "./objects.js";
import { Tint } from "./surface-shader.js";

/** A cut at this height takes nothing away. */
const UNCUT = 1e6;

/**
 * Returns a function that makes a sketch anew only when one of its arguments is another.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Sketch} make
 */
function memoized(make) {
  /** @type {{given: Arguments, sketch: Sketch} | null} */
  let last = null;
  return (/** @type {Arguments} */ ...given) => {
    if (!last || last.given.some((value, i) => value !== given[i])) last = { given, sketch: make(...given) };
    return last.sketch;
  };
}

const sketchOf = {
  walkmesh: memoized(walkmeshSketch),
  paths: memoized(pathSketch),
  outlines: memoized(outlineSketch),
  marks: memoized(markSketch),
  gesture: memoized(gestureSketch),
  tool: memoized(toolSketch),
};

/** The map as it is being looked at. */
export class FrameBuilder {
  /**
   * @param {Shown} shown
   * @param {Readonly<State>} state
   * @param {Walker | null} walker Null while orbiting.
   */
  constructor(shown, state, walker) {
    this.shown = shown;
    this.space = state.space;
    this.walker = walker;
    this.cutAway = state.space.cutAway && !walker && !cameraInUse(state);
    this.hasMarks = !walker && !cameraInUse(state);
    this.corners = state.corners;
    this.toolLines = tools.get(state.tool)?.lines?.();
    this.heights = walker ? null : state.heights;
    // The selection is of the map, and a walker is to see what a player will.
    this.selection = walker || state.proposal ? nothing : state.selection;
    /** A room whose look is being chosen must show it. */
    this.untinted = state.surface?.room;
    const room = walker ? walker.stance?.room : currentRoom({ ...state, selection: this.selection })?.id;
    /** The room that the walker is in, or else the selected one. */
    this.room = findRoom(shown.layout, room)?.id;

    const sight = this.room !== undefined && (walker || state.space.sight) ? shown.overlay("sight") : null;
    /** The rooms that the game draws from that one, where that matters and is known. */
    this.seen = sight && this.room !== undefined ? new Set([this.room, ...(sight.rooms[this.room] ?? [])]) : null;
  }

  /** @param {Instance} instance */
  #isUnseen({ rooms }) {
    return this.seen !== null && rooms.length > 0 && !rooms.some((room) => this.seen?.has(room));
  }

  /** @param {Instance} instance */
  hides(instance) {
    const { kind, rooms } = instance;
    if (this.cutAway && (kind === "sky" || kind === "scenery")) return true;
    if (rooms.length > 0 && !rooms.some((room) => isShown(findRoom(this.shown.layout, room), this.heights))) return true;
    return !this.space.sight && this.#isUnseen(instance);
  }

  /**
   * @param {Lens} lens
   * @returns {Frame}
   */
  frame(lens) {
    const fog = this.walker ? this.shown.scene.fog : null;
    return {
      lens,
      background: fog?.color ?? (this.walker ? [0, 0, 0] : rgb(ink.ground)),
      lighting: { fog, bright: this.space.bright, rimmed: this.cutAway, accent: rgb(ink.chosen) },
      items: this.#items(lens),
      sketches: this.#sketches(),
      through: !this.walker,
    };
  }

  /** @param {Lens} lens */
  #items(lens) {
    const selected = new Set(this.selection.rooms);
    /** @type {DrawItem[]} */
    const items = [];
    for (const [i, instance] of this.shown.scene.instances.entries()) {
      if (!lens.sees(instance.box) || this.hides(instance)) continue;
      const { box, rooms, kind } = instance;
      const cut = this.cutAway ? instance.cut : UNCUT;
      const open = this.walker?.doors.get(i) ?? 0;
      const leafCut = open === 0 ? cut : open === 1 ? -UNCUT : box[1][2] + (box[0][2] - box[1][2]) * open;
      let tint = Tint.none;
      if (this.#isUnseen(instance)) tint = Tint.unseen;
      else if (kind !== "door" && selected.has(rooms[0]) && rooms[0] !== this.untinted) tint = Tint.selected;
      else if (!this.walker && this.shown.proposed.has(rooms[0])) tint = Tint.proposed;
      items.push({ instance, cut, leafCut, tint });
    }
    return items;
  }

  #sketches() {
    const { shown, space, heights } = this;
    const walkmesh = space.walkmesh && shown.overlay("walkmesh");
    const paths = space.paths && shown.overlay("paths");
    const { rooms } = this.selection;
    const outlines = rooms.length > 0 && shown.overlay("walkmesh", { rooms });
    return [
      walkmesh && sketchOf.walkmesh(walkmesh, shown.layout, heights),
      paths && sketchOf.paths(paths, shown.layout, heights),
      outlines && sketchOf.outlines(outlines, shown.layout, heights),
      this.hasMarks && sketchOf.marks(shown.layout, this.selection, heights),
      this.hasMarks && sketchOf.gesture(held.marker, this.corners),
      this.hasMarks && this.toolLines && sketchOf.tool(this.toolLines),
    ].flatMap((sketch) => sketch || []);
  }
}
