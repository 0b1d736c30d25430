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

/**
 * Points attributes at the records of the bound buffer.
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} sizes How many floats each attribute has.
 * @param {{location?: number, record?: number, instanced?: boolean}} [from] The first attribute and the first record.
 */
export function floatAttributes(gl, sizes, { location = 0, record = 0, instanced = false } = {}) {
  const stride = 4 * sizes.reduce((sum, size) => sum + size);
  let offset = record * stride;
  for (const [i, size] of sizes.entries()) {
    gl.enableVertexAttribArray(location + i);
    gl.vertexAttribPointer(location + i, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(location + i, Number(instanced));
    offset += 4 * size;
  }
}
