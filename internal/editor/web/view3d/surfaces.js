// Draws the map's surfaces. All placements of a shape share each call, but for translucent parts, which are sorted.

/** @import {Fog, Instance, Vec3} from "../core/types.js" */
/** @import {Assets, Part, Shape} from "./assets.js" */
/** @import {Lens} from "./lens.js" */
import { link } from "./gl.js";
import { distance } from "./lens.js";
import { Light, Pass, placementAttributes, surfaceShader } from "./surface-shader.js";

/** @typedef {{instance: Instance, cut: number, leafCut: number, tint: number}} DrawItem An instance as it shows now. */
/** @typedef {{fog: Fog | null, bright: boolean, rimmed: boolean, accent: Vec3}} Lighting */

/**
 * DrawItems that one call can draw.
 * @typedef {object} Batch
 * @property {Shape} shape
 * @property {WebGLVertexArrayObject} vertexArray
 * @property {boolean} mirrored
 * @property {boolean} sky
 * @property {DrawItem[]} items
 * @property {number} record The first item's, in the buffer of placements.
 */

/**
 * Returns where a point of a shape lies in the world.
 * @type {(instance: Instance, point: Vec3) => Vec3}
 */
const placed = ({ axes, origin }, [x, y, z]) => [
  origin[0] + axes[0] * x + axes[2] * y,
  origin[1] + axes[1] * x + axes[3] * y,
  origin[2] + z,
];

export class Surfaces {
  #gl;
  #assets;
  #program;
  #placements;
  /** Stands in for a texture that is absent or on its way. */
  #grey;
  /** @type {(WebGLTexture | null)[]} What each texture unit holds. */
  #bound = [];
  #unit = -1;
  /** @type {{materialKey: string, pass: number, light: number} | null} What the program was last given. */
  #material = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Assets} assets
   */
  constructor(gl, assets) {
    this.#gl = gl;
    this.#assets = assets;
    this.#program = link(gl, surfaceShader, ["material", "lightmap", "fogColour", "fogRange", "accent", "bright", "rimmed"]);
    this.#placements = gl.createBuffer();
    this.#grey = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#grey);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array([158, 153, 153, 255]));

    // A lightmap is an atlas, whose patches would bleed into each other in a mipmap.
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.bindSampler(1, sampler);
  }

  /**
   * @param {DrawItem[]} items
   * @param {Lens} lens
   * @param {Lighting} lighting
   */
  draw(items, lens, lighting) {
    const gl = this.#gl;
    const { uniforms } = this.#program;
    this.#program.use(lens);
    gl.uniform1i(uniforms.lightmap, 1);
    gl.uniform1i(uniforms.bright, Number(lighting.bright));
    gl.uniform1i(uniforms.rimmed, Number(lighting.rimmed));
    gl.uniform3fv(uniforms.accent, lighting.accent);
    gl.uniform3fv(uniforms.fogColour, lighting.fog?.color ?? [0, 0, 0]);
    this.#bound = []; // loading binds textures too
    const batches = this.#batches(items);

    gl.enable(gl.CULL_FACE);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    this.#drawAll(batches, lighting, { opaque: Pass.opaque, cutout: Pass.cutout, translucent: Pass.opaquePixels });
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.#drawTranslucent(batches, lens, lighting);
    this.#drawAll(batches, lighting, { additive: Pass.additive });
  }

  /**
   * Gathers items by shape, and sends their placements.
   * @param {DrawItem[]} items
   */
  #batches(items) {
    /** @type {Map<string, Batch>} */
    const batches = new Map();
    for (const item of items) {
      const { axes, kind } = item.instance;
      const id = this.#assets.shapeFor(item.instance);
      const shape = this.#assets.shapes.get(id);
      const vertexArray = shape && this.#assets.buffers.get(shape.buffers)?.vertexArray;
      if (!shape || !vertexArray) continue;
      const [mirrored, sky] = [axes[0] * axes[3] < axes[1] * axes[2], kind === "sky"];
      const key = `${id} ${mirrored} ${sky}`;
      const batch = batches.get(key) ?? { shape, vertexArray, mirrored, sky, items: [], record: 0 };
      batches.set(key, batch);
      batch.items.push(item);
    }
    /** @type {number[]} */
    const floats = [];
    let record = 0;
    for (const batch of batches.values()) {
      batch.record = record;
      record += batch.items.length;
      for (const { instance, cut, leafCut, tint } of batch.items)
        floats.push(...instance.axes, ...instance.origin, cut, leafCut, tint);
    }
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#placements);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, new Float32Array(floats), this.#gl.STREAM_DRAW);
    return [...batches.values()];
  }

  /** @param {Part} part */
  #blendOf(part) {
    const blend = this.#assets.textures.get(part.texture)?.blend ?? "opaque";
    return part.alpha < 1 && blend !== "additive" ? "translucent" : blend;
  }

  /**
   * Draws the parts whose blend has a pass here, in no order.
   * @param {Batch[]} batches
   * @param {Lighting} lighting
   * @param {Record<string, number | undefined>} passes
   */
  #drawAll(batches, lighting, passes) {
    for (const batch of batches) {
      let begun = false;
      for (const part of batch.shape.parts) {
        const pass = passes[this.#blendOf(part)];
        if (pass === undefined) continue;
        if (!begun) this.#begin(batch, batch.record, lighting);
        begun = true;
        this.#drawPart(batch, part, pass, batch.items.length);
      }
    }
  }

  /**
   * Draws what can be seen through, from far to near.
   * @param {Batch[]} batches
   * @param {Lens} lens
   * @param {Lighting} lighting
   */
  #drawTranslucent(batches, lens, lighting) {
    const panes = batches.flatMap((batch) =>
      batch.shape.parts
        .filter((part) => this.#blendOf(part) === "translucent")
        .flatMap((part) =>
          batch.items.map(({ instance }, i) => {
            const depth = batch.sky ? Number.MAX_VALUE : distance(lens.eye, placed(instance, part.middle));
            return { batch, part, record: batch.record + i, depth };
          }),
        ),
    );
    let begun = -1;
    for (const { batch, part, record } of panes.sort((a, b) => b.depth - a.depth)) {
      if (record !== begun) this.#begin(batch, record, lighting);
      begun = record;
      this.#drawPart(batch, part, Pass.translucentPixels, 1);
    }
  }

  /**
   * @param {Batch} batch
   * @param {number} record
   * @param {Lighting} lighting
   */
  #begin({ vertexArray, mirrored, sky }, record, { fog }) {
    const gl = this.#gl;
    gl.bindVertexArray(vertexArray);
    placementAttributes.point(gl, record);
    gl.frontFace(mirrored ? gl.CW : gl.CCW);
    gl.uniform2fv(this.#program.uniforms.fogRange, fog && !sky ? [fog.near, fog.far] : [0, 0]);
  }

  /**
   * @param {Batch} batch
   * @param {Part} part
   * @param {number} pass
   * @param {number} count
   */
  #drawPart({ sky }, part, pass, count) {
    const gl = this.#gl;
    const lightmap = this.#assets.textures.get(part.lightmap);
    const lit = lightmap ? Light.lightmap : Light.sun;
    this.#bind(0, this.#assets.textures.get(part.texture)?.texture ?? this.#grey);
    this.#bind(1, lightmap?.texture ?? this.#bound[1] ?? this.#grey);
    const light = sky || pass === Pass.additive ? Light.full : lit;
    const last = this.#material;
    if (last?.materialKey !== part.materialKey || last.pass !== pass || last.light !== light) {
      this.#material = { materialKey: part.materialKey, pass, light };
      gl.uniform4fv(this.#program.uniforms.material, [
        ...part.colour,
        part.alpha,
        ...part.glow,
        0,
        pass,
        light,
        Number(part.leaf),
        0,
      ]);
    }
    gl.drawElementsInstanced(gl.TRIANGLES, part.indices, gl.UNSIGNED_INT, part.offset, count);
  }

  /**
   * @param {number} unit
   * @param {WebGLTexture} texture
   */
  #bind(unit, texture) {
    if (this.#bound[unit] === texture) return;
    this.#bound[unit] = texture;
    if (this.#unit !== unit) this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#unit = unit;
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
  }
}
