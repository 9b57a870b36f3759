"""Applies the modifiers of meshes that have shape keys, which Blender and its glTF exporter cannot do."""

from collections.abc import Callable
from functools import partial
from typing import Any

import bmesh
import bpy
import numpy

# These may give as many vertices for each shape, but not the same ones.
RENUMBERING = {"BOOLEAN", "DECIMATE", "REMESH"}


def modifiers_to_apply(item: Any) -> list[Any]:
    return [it for it in item.modifiers if it.show_viewport and it.type != "ARMATURE"]


def values_of(items: Any, name: str, width: int, kind: type) -> Any:
    values: Any = numpy.empty(len(items) * width, dtype=kind)
    items.foreach_get(name, values)
    return values


def evaluated_shape(item: Any, index: int) -> Any:
    item.active_shape_key_index = index
    item.data.update_tag()
    graph = bpy.context.evaluated_depsgraph_get()
    return bpy.data.meshes.new_from_object(item.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph)


def replace_geometry(mesh: Any, source: Any) -> None:
    """The mesh keeps its keys, and so their actions and drivers."""
    geometry = bmesh.new()
    geometry.from_mesh(source)
    geometry.to_mesh(mesh)
    geometry.free()
    for material in source.materials[len(mesh.materials) :]:
        mesh.materials.append(material and material.original)


def apply_to(item: Any, report: Callable[[], None]) -> list[str]:
    """Gives the names of the shapes that are lost."""
    item.data = item.data.copy()
    applied = modifiers_to_apply(item)
    skins = [it for it in item.modifiers if it.show_viewport and it.type == "ARMATURE"]
    for skin in skins:
        skin.show_viewport = False
    item.show_only_shape_key = True
    keys = item.data.shape_keys.key_blocks
    basis = evaluated_shape(item, 0)
    renumbers = any(it.type in RENUMBERING for it in applied)

    def layout_of(mesh: Any) -> tuple[int, bytes]:
        return len(mesh.vertices), values_of(mesh.loops, "vertex_index", 1, numpy.int32).tobytes() if renumbers else b""

    places = {}
    for index, key in enumerate(keys):
        shape = evaluated_shape(item, index)
        if layout_of(shape) == layout_of(basis):
            places[key.name] = values_of(shape.vertices, "co", 3, numpy.float32)
        bpy.data.meshes.remove(shape)
        report()

    item.show_only_shape_key = False
    item.active_shape_key_index = 0
    replace_geometry(item.data, basis)
    at_rest = values_of(basis.vertices, "co", 3, numpy.float32)
    for key in keys:
        key.data.foreach_set("co", places.get(key.name, at_rest))
        key.vertex_group = ""
    for modifier in applied:
        modifier.show_viewport = False
    for skin in skins:
        skin.show_viewport = True
    return [key.name for key in keys if key.name not in places]


def apply_modifiers(report: Callable[[float], None]) -> list[str]:
    """Gives notes for the user."""
    graph = bpy.context.evaluated_depsgraph_get()
    drawn = dict.fromkeys(it.object.original for it in graph.object_instances)
    items = [it for it in drawn if it.type == "MESH" and it.data.shape_keys and modifiers_to_apply(it)]
    # A modifier may follow another mesh, which must be at rest too.
    posed = [it for it in bpy.data.armatures if it.pose_position == "POSE"]
    for armature in posed:
        armature.pose_position = "REST"
    notes = []
    for index, item in enumerate(items):
        if lost := apply_to(item, partial(report, index / len(items))):
            names = ", ".join(lost)
            notes.append(f'these shapes do nothing, since the modifiers of "{item.name}" change their faces: {names}')
    for armature in posed:
        armature.pose_position = "POSE"
    return notes
