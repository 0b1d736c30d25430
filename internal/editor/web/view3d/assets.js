// Shapes, their buffers and textures on the graphics card. Each is fetched once, by the hash of its content.

/** @import {BuffersHeader, Finding, Instance, PartHeader, ShapeHeader, TextureHeader} from "../core/types.js" */
import { api, isRefusal } from "../core/api.js";
import { redraw } from "./frames.js";
import { placementAttributes, vertexAttributes } from "./surface-shader.js";

/**
 * The offset is in bytes, into the shape's indices. Parts of one material differ only in their textures.
 * @typedef {PartHeader & {offset: number, materialKey: string}} Part
 */
/** @typedef {{buffers: string, parts: Part[], textures: string[]}} Shape */
/** @typedef {{vertexArray: WebGLVertexArrayObject, vertices: WebGLBuffer, indices: WebGLBuffer}} Buffers */
/** @typedef {{texture: WebGLTexture, blend: string}} Texture */

/** A browser opens six connections to a server. The rest are left for edits, news and thumbnails. */
const MOST_REQUESTS = 2;
/** So many are asked for at once. The server sends those that fit in a few megabytes. */
const BATCH = 256;
/** So many shapes are kept after they have left the scene, for undo and for proposals. */
const SPARE_SHAPES = 48;
/** Uploads give way to input after so many milliseconds. */
const UPLOAD_SLICE_MS = 6;
/** What has come is shown at this pace, so that drawing does not starve loading. */
const SHOW_MS = 200;

/**
 * Yields the header and the body of each chunk of an answer.
 * @param {ArrayBuffer} buffer
 * @returns {Generator<[any, Uint8Array]>}
 */
function* chunks(buffer) {
  const view = new DataView(buffer);
  for (let at = 0; at < buffer.byteLength; ) {
    const [header, body] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    yield [
      JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, at + 8, header))),
      new Uint8Array(buffer, at + 8 + header, body),
    ];
    at += 8 + header + body;
  }
}

export class Assets {
  /** @type {Map<string, Shape>} The least lately wanted come first. */
  shapes = new Map();
  /** @type {Map<string, Buffers>} All looks of a room share them. */
  buffers = new Map();
  /** @type {Map<string, Texture>} */
  textures = new Map();
  /** @type {Finding[]} Why textures of the scene could not be read. */
  faults = [];

  #gl;
  #anisotropy;
  /** @type {string[]} The shapes of the scene, the most urgent first. */
  #wanted = [];
  /** @type {Set<string>} What is on its way. */
  #coming = new Set();
  /** @type {Set<string>} What was asked for and did not come. The next scene tries again. */
  #failed = new Set();
  /** @type {Map<Instance, string>} The scene's instances, with the shape that showed in their place before. */
  #before = new Map();
  #requests = 0;
  #showing = 0;
  #closed = false;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
  }

  get isLoading() {
    return this.#requests > 0;
  }

  /**
   * Fetches what these instances lack, in their order, and lets go of what has long been out of use.
   * @param {Instance[]} instances
   */
  want(instances) {
    /** @param {Instance} instance */
    const place = ({ kind, box, axes }) => `${kind} ${box} ${axes}`;
    const showing = new Map([...this.#before.keys()].map((instance) => [place(instance), this.shapeFor(instance)]));
    this.#before = new Map(instances.map((instance) => [instance, showing.get(place(instance)) ?? instance.shape]));
    this.#wanted = [...new Set(instances.map(({ shape }) => shape))].filter(Boolean);
    this.#failed.clear();
    this.faults = [];
    this.#evict();
    this.#fetchMore();
  }

  /**
   * Returns the id of the shape to draw. A room keeps its old light until all of its new has come.
   * @param {Instance} instance
   */
  shapeFor(instance) {
    const before = this.#before.get(instance) ?? instance.shape;
    if (before === instance.shape || !this.shapes.has(before)) return instance.shape;
    const { buffers = "", textures = [] } = this.shapes.get(instance.shape) ?? {};
    const isHere = this.buffers.has(buffers) && textures.every((id) => this.textures.has(id) || this.#failed.has(id));
    return isHere ? instance.shape : before;
  }

  /** Stops fetching, once the context is lost. */
  close() {
    this.#closed = true;
  }

  #evict() {
    let spare = this.shapes.size;
    for (const id of this.#wanted) {
      const shape = this.shapes.get(id);
      if (!shape) continue;
      this.shapes.delete(id);
      this.shapes.set(id, shape);
      spare--;
    }
    if (spare <= SPARE_SHAPES) return;
    // What is on the screen until its successor has come must stay.
    const showing = new Set(this.#before.values());
    const unused = [...this.shapes.keys()].slice(0, spare - SPARE_SHAPES).filter((id) => !showing.has(id));
    for (const id of unused) this.shapes.delete(id);
    const used = new Set([...this.shapes.values()].flatMap((shape) => [shape.buffers, ...shape.textures]));
    for (const [id, { vertexArray, vertices, indices }] of this.buffers) {
      if (used.has(id)) continue;
      this.#gl.deleteVertexArray(vertexArray);
      for (const buffer of [vertices, indices]) this.#gl.deleteBuffer(buffer);
      this.buffers.delete(id);
    }
    for (const [id, { texture }] of this.textures) {
      if (used.has(id)) continue;
      this.#gl.deleteTexture(texture);
      this.textures.delete(id);
    }
  }

  /** Textures come last, so that the whole map shows early, if only in grey. */
  #fetchMore() {
    const shapes = this.#wanted.flatMap((id) => this.shapes.get(id) ?? []);
    const named = /** @type {const} */ ([
      ["shapes", this.#wanted],
      ["buffers", shapes.map((shape) => shape.buffers)],
      ["textures", shapes.flatMap((shape) => shape.textures)],
    ]);
    for (const [kind, ids] of named) {
      const lacking = [...new Set(ids)].filter((id) => !this[kind].has(id) && !this.#coming.has(id) && !this.#failed.has(id));
      while (lacking.length > 0 && !this.#closed && this.#requests < MOST_REQUESTS) this.#fetch(kind, lacking.splice(0, BATCH));
    }
  }

  /**
   * @param {"shapes" | "buffers" | "textures"} kind
   * @param {string[]} ids
   */
  async #fetch(kind, ids) {
    this.#requests++;
    for (const id of ids) this.#coming.add(id);
    try {
      if (kind === "shapes") for (const shape of await api.call("3d/shapes", ids)) shape && this.#addShape(shape);
      else await this.#upload(kind, await api.post(`3d/${kind}`, ids));
    } catch (error) {
      if (!isRefusal(error, "unreachable")) throw error;
    } finally {
      this.#requests--;
      // An answer with something in it may have been full.
      const noneCame = !ids.some((id) => this[kind].has(id) || this.#failed.has(id));
      for (const id of ids) {
        this.#coming.delete(id);
        if (noneCame) this.#failed.add(id);
      }
      this.#fetchMore();
      this.#show();
    }
  }

  /**
   * @param {"buffers" | "textures"} kind
   * @param {Response} answer
   */
  async #upload(kind, answer) {
    const buffer = await answer.arrayBuffer().catch(() => new ArrayBuffer(0)); // the server has gone, as a banner says
    let turn = performance.now();
    for (const [header, body] of chunks(buffer)) {
      if (this.#closed) return;
      if (header.fault) {
        this.faults.push(header.fault);
        this.#failed.add(header.id);
      } else if (kind === "buffers") this.#addBuffers(header, body);
      else this.#addTexture(header, body);
      if (performance.now() - turn < UPLOAD_SLICE_MS) continue;
      await new Promise((resume) => setTimeout(resume));
      turn = performance.now();
    }
  }

  #show() {
    if (!this.isLoading) return redraw();
    this.#showing ||= setTimeout(() => {
      this.#showing = 0;
      redraw();
    }, SHOW_MS);
  }

  /**
   * @param {BuffersHeader} header
   * @param {Uint8Array} body
   */
  #addBuffers(header, body) {
    const gl = this.#gl;
    const [vertexArray, vertices, indices] = [gl.createVertexArray(), gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.bufferData(gl.ARRAY_BUFFER, body.subarray(0, header.vertices * vertexAttributes.bytes), gl.STATIC_DRAW);
    vertexAttributes.enable(gl);
    vertexAttributes.point(gl);
    placementAttributes.enable(gl);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, body.subarray(header.vertices * vertexAttributes.bytes), gl.STATIC_DRAW);
    gl.bindVertexArray(null);
    this.buffers.set(header.id, { vertexArray, vertices, indices });
  }

  /** @param {ShapeHeader} header */
  #addShape(header) {
    let end = 0;
    const parts = header.parts.map((part) => {
      const offset = end;
      end += 4 * part.indices;
      return { ...part, offset, materialKey: String([part.colour, part.alpha, part.glow, part.leaf]) };
    });
    // Neighbours that are alike save changes of state.
    /** @param {Part} part */
    const order = (part) => `${part.materialKey} ${part.lightmap} ${part.texture}`;
    parts.sort((a, b) => (order(a) < order(b) ? -1 : 1));
    const textures = [...new Set(parts.flatMap((part) => [part.texture, part.lightmap]))].filter(Boolean);
    this.shapes.set(header.id, { buffers: header.buffers, parts, textures });
  }

  /**
   * @param {TextureHeader} header
   * @param {Uint8Array} pixels
   */
  #addTexture({ id, width, height, blend }, pixels) {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    if (this.#anisotropy) gl.texParameterf(gl.TEXTURE_2D, this.#anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 4);
    this.textures.set(id, { texture, blend });
  }
}
