// The little that all drawing with WebGL shares.

/** @import {Lens} from "./lens.js" */

/** Every shader starts with this. Points are taken relative to the eye, which keeps far-off maps steady. */
const PRELUDE = `#version 300 es
precision highp float;
uniform mat4 lens;
uniform vec3 eye;
`;

/**
 * Links a program, and finds its uniforms.
 * @template {string} Name
 * @param {WebGL2RenderingContext} gl
 * @param {{vertex: string, fragment: string}} source
 * @param {Name[]} names
 */
export function link(gl, source, names) {
  const program = gl.createProgram();
  const stages = /** @type {const} */ ([
    [gl.VERTEX_SHADER, source.vertex],
    [gl.FRAGMENT_SHADER, source.fragment],
  ]);
  for (const [type, text] of stages) {
    const shader = gl.createShader(type);
    if (!shader) continue; // the context is lost
    gl.shaderSource(shader, PRELUDE + text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(`the graphics driver refuses a shader: ${gl.getProgramInfoLog(program)} ${logs?.join(" ")}`);
  }
  const found = [...names, "lens", "eye"].map((name) => [name, gl.getUniformLocation(program, name)]);
  const uniforms = /** @type {Record<Name | "lens" | "eye", WebGLUniformLocation | null>} */ (Object.fromEntries(found));
  return {
    uniforms,
    /** @param {Lens} lens */
    use(lens) {
      gl.useProgram(program);
      gl.uniformMatrix4fv(uniforms.lens, false, lens.matrix());
      gl.uniform3fv(uniforms.eye, lens.eye);
    },
  };
}

/** Attributes that lie together in the records of a buffer, and are all floats. */
export class Attributes {
  /**
   * @param {number[]} sizes How many floats each has.
   * @param {{location?: number, instanced?: boolean}} [use] The location is the first one's.
   */
  constructor(sizes, { location = 0, instanced = false } = {}) {
    this.sizes = sizes;
    this.location = location;
    this.instanced = instanced;
    /** The length of a record. */
    this.bytes = 4 * sizes.reduce((sum, size) => sum + size);
  }

  /**
   * Switches them on in the bound vertex array.
   * @param {WebGL2RenderingContext} gl
   */
  enable(gl) {
    for (const i of this.sizes.keys()) {
      gl.enableVertexAttribArray(this.location + i);
      gl.vertexAttribDivisor(this.location + i, Number(this.instanced));
    }
  }

  /**
   * Points them at the bound buffer, from one of its records on.
   * @param {WebGL2RenderingContext} gl
   */
  point(gl, record = 0) {
    let offset = record * this.bytes;
    for (const [i, size] of this.sizes.entries()) {
      gl.vertexAttribPointer(this.location + i, size, gl.FLOAT, false, this.bytes, offset);
      offset += 4 * size;
    }
  }
}
