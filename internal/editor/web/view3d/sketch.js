// Lines and flat faces that are drawn over the map. WebGL's own lines are one pixel wide, so each is a quad.

/** @import {Lens} from "./lens.js" */
import { Attributes, link } from "./gl.js";

/** @typedef {{colour: number[], width: number}} Pen The colour has red, green, blue and alpha. The width is in pixels. */

/** What is to be drawn, apart from any WebGL context. */
export class Sketch {
  /** @type {number[]} */
  lines = [];
  /** @type {number[]} */
  faces = [];

  /**
   * Draws a line, or a dot if its ends are the same.
   * @param {number[]} from
   * @param {number[]} to
   * @param {Pen} pen
   */
  line(from, to, { colour, width }) {
    this.lines.push(...from, ...to, ...colour, width);
  }

  /**
   * @param {number[][]} points
   * @param {Pen} pen
   */
  path(points, pen) {
    for (let i = 1; i < points.length; i++) this.line(points[i - 1], points[i], pen);
  }

  /**
   * @param {number[][]} corners
   * @param {number[]} colour
   */
  face(corners, colour) {
    for (const corner of corners) this.faces.push(...corner, ...colour);
  }
}

// Sliding a point towards the eye leaves it at its pixel, and in front of the floor that it lies on.
const PROJECT = `
vec4 project(vec3 point) { return lens * vec4((point + vec3(0, 0, 0.03) - eye) * 0.992, 1); }
flat out vec4 ink;
`;

const lineAttributes = new Attributes([3, 3, 4, 1], { instanced: true });
const lineShader = {
  vertex: `${PROJECT}
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 pen;
layout(location = 3) in float width;
uniform vec2 size;
uniform float near, strength;
uniform bool casing;

void main() {
  vec4 a = project(from), b = project(to);
  if (a.w < near && b.w < near || casing && width < 2.0) {
    gl_Position = vec4(2, 2, 2, 1);
    return;
  }
  if (a.w < near) a = mix(a, b, (near - a.w) / (b.w - a.w));
  if (b.w < near) b = mix(b, a, (near - b.w) / (a.w - b.w));
  vec2 run = (b.xy / b.w - a.xy / a.w) * size;
  vec2 ahead = length(run) > 0.01 ? normalize(run) : normalize(vec2(1, 1));
  bool atEnd = gl_VertexID >= 2;
  vec2 corner = (atEnd ? ahead : -ahead) + vec2(-ahead.y, ahead.x) * (gl_VertexID % 2 == 0 ? 1.0 : -1.0);
  gl_Position = atEnd ? b : a;
  gl_Position.xy += corner * (casing ? width + 2.0 : width) / size * gl_Position.w;
  ink = vec4(casing ? vec3(0.04) : pen.rgb, 1) * pen.a * strength;
}`,
  fragment: "flat in vec4 ink; out vec4 colour; void main() { colour = ink; }",
};

const faceAttributes = new Attributes([3, 4]);
const faceShader = {
  vertex: `${PROJECT}
layout(location = 0) in vec3 point;
layout(location = 1) in vec4 pen;

void main() {
  gl_Position = project(point);
  ink = vec4(pen.rgb, 1) * pen.a;
}`,
  fragment: lineShader.fragment,
};

/** @typedef {{buffer: WebGLBuffer, vertexArray: WebGLVertexArrayObject, count: number}} Records */

/** Lines show faintly through what hides them, and a dark casing sets them off from a light floor. */
const strokes = [
  { hidden: true, casing: false, strength: 0.35 },
  { hidden: false, casing: true, strength: 0.75 },
  { hidden: false, casing: false, strength: 1 },
];

export class Sketches {
  #gl;
  #lines;
  #faces;
  /** @type {Map<Sketch, {lines: Records, faces: Records}>} Those of the last frame, which are not sent again. */
  #sent = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#lines = link(gl, lineShader, ["strength", "size", "near", "casing"]);
    this.#faces = link(gl, faceShader, []);
  }

  /**
   * @param {Sketch[]} sketches None may change once it has been drawn.
   * @param {Lens} lens
   * @param {boolean} through Whether lines also show, faintly, behind walls.
   */
  draw(sketches, lens, through) {
    const gl = this.#gl;
    const sent = this.#update(sketches);
    gl.disable(gl.CULL_FACE);
    this.#faces.use(lens);
    for (const { faces } of sent) {
      gl.bindVertexArray(faces.vertexArray);
      if (faces.count > 0) gl.drawArrays(gl.TRIANGLES, 0, faces.count);
    }

    const { uniforms } = this.#lines;
    this.#lines.use(lens);
    gl.uniform2fv(uniforms.size, lens.size);
    gl.uniform1f(uniforms.near, lens.near * 1.01);
    for (const { hidden, casing, strength } of strokes) {
      if (hidden && !through) continue;
      gl.depthFunc(hidden ? gl.GREATER : gl.LEQUAL);
      gl.uniform1f(uniforms.strength, strength);
      gl.uniform1i(uniforms.casing, Number(casing));
      for (const { lines } of sent) {
        gl.bindVertexArray(lines.vertexArray);
        if (lines.count > 0) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, lines.count);
      }
    }
  }

  /** @param {Sketch[]} sketches */
  #update(sketches) {
    for (const [sketch, { lines, faces }] of this.#sent) {
      if (sketches.includes(sketch)) continue;
      this.#sent.delete(sketch);
      for (const { buffer, vertexArray } of [lines, faces]) {
        this.#gl.deleteBuffer(buffer);
        this.#gl.deleteVertexArray(vertexArray);
      }
    }
    return sketches.map((sketch) => {
      const sent = this.#sent.get(sketch) ?? {
        lines: this.#send(sketch.lines, lineAttributes),
        faces: this.#send(sketch.faces, faceAttributes),
      };
      this.#sent.set(sketch, sent);
      return sent;
    });
  }

  /**
   * @param {number[]} floats
   * @param {Attributes} attributes
   * @returns {Records}
   */
  #send(floats, attributes) {
    const gl = this.#gl;
    const [buffer, vertexArray] = [gl.createBuffer(), gl.createVertexArray()];
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), gl.STATIC_DRAW);
    attributes.enable(gl);
    attributes.point(gl);
    return { buffer, vertexArray, count: (4 * floats.length) / attributes.bytes };
  }
}
