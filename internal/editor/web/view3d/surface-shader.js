// How a surface looks: its texture times its lightmap and glow, as in the game.

import { Attributes } from "./gl.js";

/** What an instance is shown as, besides itself. */
export const Tint = { none: 0, selected: 1, proposed: 2, unseen: 3 };

/** Which of a part's pixels a pass draws. A translucent part takes two: its opaque pixels, and then the rest. */
export const Pass = { opaque: 0, cutout: 1, opaquePixels: 2, translucentPixels: 3, additive: 4 };

/** Where a surface gets its light. */
export const Light = { sun: 0, lightmap: 1, full: 2 };

export const vertexAttributes = new Attributes([3, 2, 2]);
export const placementAttributes = new Attributes([4, 3, 3], { location: 3, instanced: true });

const vertex = `
layout(location = 0) in vec3 point;
layout(location = 1) in vec2 textureAt;
layout(location = 2) in vec2 lightmapAt;
layout(location = 3) in vec4 axes;
layout(location = 4) in vec3 origin;
layout(location = 5) in vec3 showing; // the cut, the cut of a door's leaves, and the tint
uniform vec4 material[3];
out vec3 fromEye;
out vec4 uv;
out float belowCut;
flat out int tint;

void main() {
  vec3 turned = vec3(axes.xy * point.x + axes.zw * point.y, point.z);
  bool leaf = material[2].z > 0.5;
  fromEye = turned + (origin - eye);
  uv = vec4(textureAt, lightmapAt);
  belowCut = (leaf ? showing.y : showing.x) - origin.z - turned.z;
  tint = int(showing.z);
  gl_Position = lens * vec4(fromEye, 1);
}`;

const fragment = `
uniform sampler2D diffuse, lightmap;
uniform vec4 material[3]; // colour and alpha; glow; the pass, the light and whether it is a leaf
uniform vec3 fogColour, accent;
uniform vec2 fogRange;
uniform bool bright, rimmed;
in vec3 fromEye;
in vec4 uv;
in float belowCut;
flat in int tint;
out vec4 colour;

const vec3 sun = normalize(vec3(0.3, 0.5, 0.8));
const float solid = 0.96;

void main() {
  int pass = int(material[2].x), source = int(material[2].y);
  // Derivatives must be taken before any pixel is discarded.
  vec4 base = texture(diffuse, uv.xy).bgra * material[0];
  vec3 baked = texture(lightmap, uv.zw).bgr;
  vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  float rim = 1.5 * fwidth(belowCut);
  if (belowCut < 0.0
    || pass == ${Pass.cutout} && base.a < 0.5
    || pass == ${Pass.opaquePixels} && base.a < solid
    || pass == ${Pass.translucentPixels} && (base.a >= solid || base.a < 0.004)) discard;

  vec3 light = source == ${Light.full} ? vec3(1) : source == ${Light.lightmap} ? baked : vec3(0.5 + 0.22 * dot(normal, sun));
  light = min(light + material[1].rgb, 1.0);
  vec3 rgb = base.rgb * light;
  if (bright && source != ${Light.full}) {
    rgb = base.rgb * (light + 0.27) / 1.27;
    rgb *= 1.0 + 2.0 * pow(1.0 - max(rgb.r, max(rgb.g, rgb.b)), 3.0); // the dark gains most
  }
  float fog = fogRange.y > 0.0 ? clamp((length(fromEye) - fogRange.x) / max(fogRange.y - fogRange.x, 0.01), 0.0, 1.0) : 0.0;
  if (pass == ${Pass.additive}) {
    colour = vec4(rgb * base.a * (1.0 - fog) * (tint == ${Tint.unseen} ? 0.1 : 1.0), 0);
    return;
  }
  rgb = mix(rgb, fogColour, fog);

  bool onRim = rimmed && belowCut < rim;
  float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0));
  if (tint == ${Tint.selected}) rgb = onRim ? accent : mix(rgb, accent, 0.22);
  else if (tint == ${Tint.proposed}) rgb = onRim ? accent : mix(rgb, accent, 0.1 + 0.14 * stripe);
  else if (tint == ${Tint.unseen}) rgb = vec3(0.06 + 0.2 * dot(rgb, vec3(0.33))) + vec3(0.1, 0.02, 0.04) * stripe;
  else if (onRim) rgb = vec3(0.78, 0.8, 0.84);
  colour = pass == ${Pass.translucentPixels} ? vec4(rgb * base.a, base.a) : vec4(rgb, 1);
}`;

export const surfaceShader = { vertex, fragment };
