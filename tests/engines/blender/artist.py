"""What an artist might do round an export's script. A test adds this to the end of build.py."""

import functools  # noqa: F401
import math
from pathlib import Path
from typing import Any

import bpy


def move_light_and_lay_floor(build: Any, is_new_scene: bool) -> None:
    build(is_new_scene)
    key = bpy.data.objects["key"]
    key.rotation_euler = (0, math.pi / 4, 0)
    key.data.color = (1, 0.527, 0.216)
    key.data.energy = math.pi
    bpy.data.objects.remove(bpy.data.objects["floor"])
    bpy.ops.mesh.primitive_plane_add(size=5, location=(0, 0, -1))
    matte = bpy.data.materials.new("matte")
    shading = matte.node_tree.nodes["Principled BSDF"].inputs
    shading["Base Color"].default_value = (0.8, 0.5, 0.3, 1)
    shading["Specular IOR Level"].default_value = 0
    bpy.context.object.data.materials.append(matte)


def dress_own_import(build: Any, is_new_scene: bool) -> None:
    # The first run is for the camera and the world.
    build(is_new_scene)
    bpy.data.batch_remove([it for it in bpy.data.objects if it.type in ("MESH", "ARMATURE", "EMPTY")])
    bpy.ops.import_scene.gltf(filepath=str(Path(__file__).parent / "own.glb"), disable_bone_shape=True)
    for item in bpy.data.objects:
        if item.type == "ARMATURE":
            item.data.pose_position = "REST"
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 1))
    bpy.context.object.data.energy = 20
    build(False)
    assert not any("celsmith_source" in it for it in bpy.data.objects if it.name != "Ground")
