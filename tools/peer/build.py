"""Makes a Blender file of the view that export.go describes. Arguments: VIEW.json VIEW.bin OUT.blend"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

Record = dict[str, Any]

# Firn has +Y up and -Z north; Blender has +Z up and +Y north.
BLENDER_FROM_FIRN = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))
# Radiance is in cd/m² in both, and then a lamp of one "watt" has 1/4π candela.
WATTS_PER_CANDELA = 4 * math.pi
# A spot's rim fades over this share of 1 - cos(half angle), to both sides.
SOFTNESS = 0.1
FARTHEST = 1e6  # m

description, arrays, target = sys.argv[sys.argv.index("--") + 1:]
view: Record = json.loads(Path(description).read_text())
blob = Path(arrays).read_bytes()


def unpack(span: list[int], dtype: str, columns: int = 1) -> np.ndarray:
    return np.frombuffer(blob[span[0]:span[0] + span[1]], dtype).reshape(-1, columns)


def make_image(name: str, bitmap: Record, floats: bool) -> bpy.types.Image:
    image = bpy.data.images.new(name, bitmap["width"], bitmap["height"], float_buffer=floats)
    pixels = unpack(bitmap["rgba"], "f4") if floats else unpack(bitmap["rgba"], "u1") / np.float32(255)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return image


def add_node(tree: bpy.types.NodeTree, kind: str, *inputs: Any, **settings: Any) -> bpy.types.Node:
    """Adds a node whose first inputs are sockets or constants."""
    node = tree.nodes.new("ShaderNode" + kind)
    for name, value in settings.items():
        setattr(node, name, value)
    for socket, source in zip(node.inputs, inputs):
        if isinstance(source, bpy.types.NodeSocket):
            tree.links.new(source, socket)
        else:
            socket.default_value = source
    return node


def new_material(name: str) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes.clear()
    # Glowing triangles would take half of all shadow rays, by area alone. Bounces find them with less noise.
    material.cycles.sample_as_light = False
    return material


def make_material(given: Record, textures: list[bpy.types.Image]) -> bpy.types.Material:
    material = new_material("material")
    tree = material.node_tree

    def times(a: Any, b: Any) -> bpy.types.NodeSocket:
        return add_node(tree, "VectorMath", a, b, operation="MULTIPLY").outputs[0]

    colour, glow = given["colour"], given["emission"]
    if given["texture"] >= 0:
        colour = times(add_node(tree, "TexImage", image=textures[given["texture"]]).outputs[0], colour)
    painted = add_node(tree, "VertexColor", layer_name="colour").outputs[0]
    shader = add_node(tree, "BsdfDiffuse", times(painted, colour)).outputs[0]
    if any(glow):
        front = add_node(tree, "Math", 1, add_node(tree, "NewGeometry").outputs["Backfacing"], operation="SUBTRACT")
        pattern = times(colour, glow) if given["texture"] >= 0 else (*glow, 1)
        shader = add_node(tree, "AddShader", shader, add_node(tree, "Emission", pattern, front.outputs[0]).outputs[0]).outputs[0]
    add_node(tree, "OutputMaterial", shader)
    return material


def make_mesh(given: Record, materials: list[bpy.types.Material]) -> bpy.types.Mesh:
    positions, triangles = unpack(given["positions"], "f4", 3), unpack(given["triangles"], "i4", 3)
    normals, uvs, slots = unpack(given["normals"], "f4", 3), unpack(given["uvs"], "f4", 2), unpack(given["slots"], "i4")
    mesh, count = bpy.data.meshes.new(given["name"]), len(triangles)
    mesh.vertices.add(len(positions))
    mesh.vertices.foreach_set("co", positions.ravel())
    mesh.loops.add(3 * count)
    mesh.loops.foreach_set("vertex_index", triangles.ravel())
    mesh.polygons.add(count)
    mesh.polygons.foreach_set("loop_start", np.arange(0, 3 * count, 3, dtype="i4"))
    mesh.polygons.foreach_set("loop_total", np.full(count, 3, "i4"))
    mesh.polygons.foreach_set("use_smooth", normals[triangles].any(axis=(1, 2)) if len(normals) else np.ones(count, bool))
    for index in given["materials"]:
        mesh.materials.append(materials[index])
    if len(slots):
        mesh.polygons.foreach_set("material_index", slots.ravel())
    if len(uvs):
        mesh.uv_layers.new().data.foreach_set("uv", uvs[triangles].ravel())
    colours = np.pad(unpack(given["colours"], "f4", 3), ((0, 0), (0, 1)), constant_values=1)
    mesh.color_attributes.new("colour", "FLOAT_COLOR", "POINT").data.foreach_set("color", colours.ravel())
    mesh.update(calc_edges=True)
    if normals.any():
        mesh.use_auto_smooth = True
        mesh.normals_split_custom_set_from_vertices(normals)
    return mesh


def place(name: str, data: Any, placement: Matrix) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    thing.matrix_world = BLENDER_FROM_FIRN @ placement
    bpy.context.scene.collection.objects.link(thing)
    return thing


def add_lamp(name: str, lamp: Record) -> None:
    spot, brightest, copies = any(lamp["Aim"]), max(lamp["Intensity"]), lamp["Copies"]
    light = bpy.data.lights.new(name, "SPOT" if spot else "POINT")
    light.color = [channel / brightest for channel in lamp["Intensity"]]
    light.energy, light.shadow_soft_size = WATTS_PER_CANDELA * brightest / copies, lamp["Radius"]
    # With this on, every bounce is tested against every lamp, and lamps this small gain nothing by it.
    light.cycles.use_multiple_importance_sampling = False
    placement = Matrix.Translation(lamp["Position"])
    if spot:
        cone = 1 - math.cos(math.radians(lamp["Angle"]) / 2)
        light.spot_size, light.spot_blend = 2 * math.acos(max(1 - cone * (1 + SOFTNESS), 0)), 2 * SOFTNESS / (1 + SOFTNESS)
        placement @= Vector(lamp["Aim"]).to_track_quat("-Z", "Y").to_matrix().to_4x4()
    for copy in range(copies):
        place(f"{name} {copy:05}", light, placement)


def add_camera(given: Record) -> None:
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.clip_start, camera.clip_end = "VERTICAL", 0.05, FARTHEST
    camera.angle_y = math.radians(given["FOV"])
    forward, up = Vector(given["Forward"]), Vector(given["Up"])
    bpy.context.scene.camera = place("camera", camera, Matrix((forward.cross(up), up, -forward)).transposed().to_4x4())


def add_sky() -> None:
    """Puts the sky on a box round the scene, because a ray that leaves the scene is tested against every lamp."""
    material = new_material("sky")
    tree = material.node_tree
    onward = add_node(tree, "VectorMath", add_node(tree, "NewGeometry").outputs["Incoming"], (-1, -1, -1), operation="MULTIPLY")
    maps = [add_node(tree, "TexEnvironment", onward.outputs[0], image=make_image(name, view[name], True)) for name in ("lit_sky", "seen_sky")]
    skies = [add_node(tree, "Emission", sky.outputs[0]).outputs[0] for sky in maps]
    add_node(tree, "OutputMaterial", add_node(tree, "MixShader", add_node(tree, "LightPath").outputs["Is Camera Ray"], *skies).outputs[0])
    bpy.ops.mesh.primitive_cube_add(size=FARTHEST)
    bpy.context.object.name = "sky"
    bpy.context.object.data.materials.append(material)


def configure() -> None:
    render, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    render.engine, render.resolution_percentage = "CYCLES", 100
    render.resolution_x, render.resolution_y = view["size"]
    cycles.max_bounces = cycles.diffuse_bounces = view["bounces"]
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_sky()
    textures = [make_image("texture", bitmap, False) for bitmap in view["textures"] or []]
    materials = [make_material(given, textures) for given in view["materials"]]
    meshes = [make_mesh(given, materials) for given in view["meshes"]]
    for i, given in enumerate(view["objects"]):
        mesh = meshes[given["mesh"]]
        thing = place(f"{i:07} {mesh.name}", mesh, Matrix(np.reshape(given["placement"], (4, 4)).T))
        if given.get("unshading"):
            thing.visible_shadow = False
    for i, lamp in enumerate(view["lamps"] or []):
        add_lamp(f"lamp {i:07}", lamp)
    add_camera(view["camera"])
    configure()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(target).resolve()))


main()
