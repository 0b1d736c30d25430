// The canvas and its WebGL context, which the browser may refuse, take away and give back.

/** @import {Vec3} from "../core/types.js" */
/** @import {Lens} from "./lens.js" */
/** @import {Sketch} from "./sketch.js" */
/** @import {DrawItem, Lighting} from "./surfaces.js" */
import { fill, h } from "../ui/dom.js";
import { Assets } from "./assets.js";
import { Sketches } from "./sketch.js";
import { Surfaces } from "./surfaces.js";

/** @typedef {{lens: Lens, background: Vec3, items: DrawItem[], lighting: Lighting, sketches: Sketch[], through: boolean}} Frame */

/** If the browser has not given a context back by then, a new canvas is tried. */
const RETRY_MS = 4000;
/** A higher device pixel ratio costs much and shows no more. */
const MAX_PIXEL_RATIO = 2;

export class Screen {
  /** @type {"ready" | "lost" | "absent"} */
  status = "absent";
  /** @type {{gl: WebGL2RenderingContext, assets: Assets, surfaces: Surfaces, sketches: Sketches} | null} */
  #context = null;
  #host;
  #changed;
  #retry = 0;

  /**
   * @param {HTMLElement} host Holds the canvas, and nothing else.
   * @param {() => void} changed Hears of each change of status. A context that is ready anew has no assets.
   */
  constructor(host, changed) {
    this.#host = host;
    this.#changed = changed;
  }

  get assets() {
    return this.#context?.assets;
  }

  /** Starts with a new canvas. */
  open() {
    const canvas = h("canvas");
    fill(this.#host, canvas);
    const gl = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
    if (!gl) return this.#become("absent", null);
    canvas.addEventListener("webglcontextlost", (event) => {
      if (!canvas.isConnected) return;
      event.preventDefault(); // asks for it back
      this.#become("lost", null);
      this.#retry = setTimeout(() => this.open(), RETRY_MS);
    });
    canvas.addEventListener("webglcontextrestored", () => canvas.isConnected && this.#become("ready", gl));
    this.#become("ready", gl);
  }

  /**
   * @param {Screen["status"]} status
   * @param {WebGL2RenderingContext | null} gl
   */
  #become(status, gl) {
    clearTimeout(this.#retry);
    this.assets?.close();
    this.#context = null;
    if (gl) {
      const assets = new Assets(gl);
      this.#context = { gl, assets, surfaces: new Surfaces(gl, assets), sketches: new Sketches(gl) };
    }
    this.status = status;
    this.#changed();
  }

  /** @param {Frame} frame */
  draw({ lens, background, items, lighting, sketches, through }) {
    if (!this.#context) return;
    const { gl } = this.#context;
    const [width, height] = lens.size.map((side) => Math.round(side * Math.min(devicePixelRatio, MAX_PIXEL_RATIO)));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA); // shaders multiply by alpha, so a glow is one with none
    gl.clearColor(...background, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#context.surfaces.draw(items, lens, lighting);
    this.#context.sketches.draw(sketches, lens, through);
  }
}
