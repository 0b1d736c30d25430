"""Bakes a scene that the benchmark wrote, as KotorBlender does, and saves the texels and the CPU time.

blender --background --threads 1 --python cycles.py -- SCENE.json SAMPLES RESULT.json
"""
import base64
import json
import math
import sys
import time

import bpy

scene_path, samples, result_path = sys.argv[sys.argv.index("--") + 1:]
with open(scene_path) as file:
    source = json.load(file)

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples = scene.cycles.seed = int(samples)
scene.cycles.diffuse_bounces = source["Bounces"]
scene.cycles.sample_clamp_indirect = 0
scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
lightmap = bpy.data.images.new("lightmap", source["Width"], source["Height"], alpha=True, float_buffer=True)
lightmap.pixels[:] = [0] * len(lightmap.pixels)


def material(of):
    """Diffuse and glowing in front, black behind, and cut out where alpha is under a half."""
    made = bpy.data.materials.new("material")
    made.use_nodes = True
    tree = made.node_tree
    tree.nodes.clear()

    def node(kind, *inputs, **settings):
        new = tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(new, name, value)
        for socket, value in zip(new.inputs, inputs):
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return new

    color, alpha = (1, 1, 1), None
    if of["Texture"]:
        width, height, pixels = (of["Texture"][key] for key in ("Width", "Height", "Pix"))
        image, bgra = bpy.data.images.new("texture", width, height, alpha=True), base64.b64decode(pixels)
        image.alpha_mode = "CHANNEL_PACKED"
        image.pixels[:] = [bgra[i + k] / 255 for i in range(0, len(bgra), 4) for k in (2, 1, 0, 3)]
        texture = node("TexImage", node("UVMap", uv_map="UV").outputs[0], image=image, interpolation="Closest")
        color, alpha = texture.outputs[0], texture.outputs[1] if min(bgra[3::4]) < 128 else None

    def tinted(by):
        return node("VectorMath", color, by, operation="MULTIPLY").outputs[0]

    shader = node("BsdfDiffuse", tinted(of["Diffuse"])).outputs[0]
    if any(of["Glow"]):
        shader = node("AddShader", shader, node("Emission", tinted(of["Glow"])).outputs[0]).outputs[0]
    shader = node("MixShader", node("NewGeometry").outputs["Backfacing"], shader).outputs[0]
    if alpha:
        hole = node("Math", alpha, 0.5, operation="LESS_THAN").outputs[0]
        shader = node("MixShader", hole, shader, node("BsdfTransparent").outputs[0]).outputs[0]
    node("OutputMaterial", shader)
    tree.nodes.active = node("TexImage", image=lightmap)
    return made


def add(meshes):
    """One object of all the meshes, since Blender sets up its scene anew for each that it bakes."""
    mesh = bpy.data.meshes.new("mesh")
    faces = [(i, [m["Vertices"][v] for v in face["Vertices"]]) for i, m in enumerate(meshes) for face in m["Faces"]]
    corners = [corner for _, face in faces for corner in face]
    mesh.from_pydata([c["Position"] for c in corners], [], [range(i, i + 3) for i in range(0, len(corners), 3)])
    for m in meshes:
        mesh.materials.append(material(m))
    mesh.polygons.foreach_set("material_index", [i for i, _ in faces])
    for name in ("LightmapUV", "UV"):
        mesh.uv_layers.new(name=name).data.foreach_set("uv", [x for c in corners for x in c[name]])
    made = bpy.data.objects.new("object", mesh)
    scene.collection.objects.link(made)
    return made


if source["Others"]:
    add(source["Others"])
lit = add(source["Meshes"])
lit.select_set(True)
bpy.context.view_layer.objects.active = lit
for lamp in source["Lamps"]:
    light, peak = bpy.data.lights.new("lamp", "POINT"), max(lamp["Color"])
    light.color = [c / peak for c in lamp["Color"]]
    light.energy, light.shadow_soft_size = 4 * math.pi**2 * peak, lamp["Size"]
    holder = bpy.data.objects.new("lamp", light)
    holder.location = lamp["Position"]
    scene.collection.objects.link(holder)

start = time.process_time()
bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, margin=0, use_clear=False, uv_layer="LightmapUV")
seconds = time.process_time() - start
with open(result_path, "w") as file:
    json.dump({"Seconds": seconds, "Texels": lightmap.pixels[:]}, file)
