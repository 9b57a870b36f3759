"""Finds the scene's objects by name, and marks on their meshes what Celsmith knows of each face and corner."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .geometry import Array, ModelFile, Nearest, face_keys, fit, size_of, transformed
from .owned import Json
from .spaces import matrix_of

# On a mesh of the export's own model, the object that it was there; on one of our materials, the model's material.
SOURCE = "celsmith_source"
PART = "celsmith_part"


@dataclass
class Dressed:
    object: Any
    model: int
    draws: list[int]  # Its faces are numbered from 1 in this order, and 0 where they keep the artist's material.
    to_ours: Matrix
    is_whole: bool


def unnumbered(name: str) -> str:
    return re.sub(r"\.\d{3,}$", "", name)


def _fits(material: Any, draw: Json) -> bool:
    if material is None:
        return False
    names = (material.get(SOURCE), material.name, unnumbered(material.name))
    return draw["ownMaterial"] in names or draw["placeholder"] in names


def match_objects(look: Json) -> list[tuple[Any, list[int]]]:
    """The scene's meshes that the look has draws for. A numbered copy counts if it has one of the materials."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for index, draw in enumerate(look["draws"]):
        by_name[draw["object"]].append(index)
    for index, draw in enumerate(look["draws"]):
        owners = by_name[draw["ownObject"]]
        if not owners or look["draws"][owners[0]]["object"] == draw["object"] != draw["ownObject"]:
            owners.append(index)
    matches = []
    for candidate in bpy.context.scene.objects:
        if candidate.type != "MESH" or not candidate.data.polygons or not candidate.data.is_editable:
            continue
        if SOURCE in candidate:
            is_of_this_export = candidate[SOURCE]["export"] == look["id"]
            draws = by_name.get(candidate[SOURCE]["object"], []) if is_of_this_export else []
        elif not (draws := by_name.get(candidate.name, [])):
            draws = by_name.get(unnumbered(candidate.name), [])
            if not any(_fits(slot.material, look["draws"][i]) for slot in candidate.material_slots for i in draws):
                continue
        if draws:
            matches.append((candidate, draws))
    return matches


def _column(items: Any, name: str, width: int = 1, kind: Any = np.int32) -> Array:
    numbers = np.empty(len(items) * width, kind)
    items.foreach_get(name, numbers)
    return numbers.reshape(-1, width) if width > 1 else numbers


def _store(mesh: Any, name: str, domain: str, values: Array | None) -> None:
    if name in mesh.attributes:
        mesh.attributes.remove(mesh.attributes[name])
    if values is None:
        return
    if values.ndim == 2:
        padded = np.pad(values, ((0, 0), (0, 3 - values.shape[1]))).astype(np.float32)
        mesh.attributes.new(name, "FLOAT_VECTOR", domain).data.foreach_set("vector", padded.ravel())
    else:
        mesh.attributes.new(name, "FLOAT", domain).data.foreach_set("value", values.astype(np.float32))


def _parts_of_slots(target: Any, draws: list[Json]) -> list[list[int]]:
    """For each slot, the parts that its faces may be. If the look knows none of the materials, any."""
    parts = [[i for i, draw in enumerate(draws) if _fits(slot.material, draw)] for slot in target.material_slots]
    used = np.unique(_column(target.data.polygons, "material_index"))
    unclaimed = [i for i in range(len(draws)) if not any(i in parts[slot] for slot in used if slot < len(parts))]
    for own, slot in zip(parts, target.material_slots, strict=True):
        # A material that was renamed stands for what no other claims. On our own model, the artist has added it.
        if not own and not (SOURCE in target and slot.material):
            own += unclaimed
    return parts or [unclaimed]


def dress(target: Any, indices: list[int], look: Json, model: ModelFile, notices: list[str]) -> Dressed:
    mesh = target.data
    draws = [look["draws"][index] for index in indices]
    ours = model.joined([draw["placeholder"] for draw in draws])
    points, size = ours["POSITION"], size_of(ours["POSITION"])
    nearest_point = Nearest(points)
    theirs = _column(mesh.vertices, "co", 3, np.float32)
    to_ours, error = fit(theirs, target.matrix_world, points, matrix_of(draws[0]["toWorld"]), nearest_point)
    if error > 0.05 and len({draw["ownMaterial"] for draw in draws}) < len(draws):
        notices.append(f"{target.name} is not shaped as it was in Celsmith, so its parts may lie wrongly")
    at_corners = transformed(to_ours, theirs)[_column(mesh.loops, "vertex_index")]

    loops = _column(mesh.loop_triangles, "loops", 3)
    slots = _parts_of_slots(target, draws)
    slot_of = np.minimum(_column(mesh.loop_triangles, "material_index"), len(slots) - 1)
    twins = np.full(len(loops), -1)
    for slot in np.unique(slot_of):
        if len(candidates := np.flatnonzero(np.isin(ours["part"], slots[slot]))):
            nearest_face = Nearest(face_keys(points[ours["triangles"][candidates]], size))
            twins[slot_of == slot] = candidates[nearest_face.to(face_keys(at_corners[loops[slot_of == slot]], size))]
    parts = np.zeros(len(mesh.polygons))
    parts[_column(mesh.loop_triangles, "polygon_index")] = np.where(twins < 0, 0, ours["part"][twins] + 1)
    _store(mesh, PART, "FACE", parts)

    # Each corner takes the nearest vertex of its twin; or where a modifier has made other faces, of all.
    choices = ours["triangles"][twins]
    apart = np.linalg.norm(at_corners[loops][:, :, None] - points[choices][:, None], axis=3)
    vertices = np.zeros(len(mesh.loops), int)
    vertices[loops] = np.take_along_axis(choices, apart.argmin(2), 1)
    astray = np.linalg.norm(points[vertices] - at_corners, axis=1) > 1e-4 * size
    vertices[astray] = nearest_point.to(at_corners[astray])

    unit = np.full((len(vertices), 1), abs(to_ours.determinant()) ** (-1 / 3))
    # Colours are kept as what they lack of white, since a missing attribute reads as zero.
    lack = 1 - ours["COLOR_0"][vertices]
    for name, values in {
        "celsmith_sheet": np.hstack([ours["TEXCOORD_5"][vertices], unit]),
        "celsmith_stain": lack[:, :3],
        "celsmith_fade": lack[:, 3],
        "celsmith_first_uv": ours["TEXCOORD_0"][vertices],
        "celsmith_second_uv": ours["TEXCOORD_1"][vertices],
        "celsmith_rest": at_corners * draws[0]["scale"],
        "celsmith_rest_normal": ours["NORMAL"][vertices],
    }.items():
        _store(mesh, name, "CORNER", values if name in look["attributes"] and values.any() else None)
    if not parts.all():
        notices.append(f"{target.name} has a material that the look does not know, so it takes no cast shadows")
    return Dressed(target, draws[0]["model"], indices, to_ours, bool(parts.all()))


def list_materials(dressed: Dressed, surfaces: list[Any], hulls: list[Any]) -> None:
    """Puts our materials in slots, where the shader editor finds them. The artist's keep their slots and faces."""
    mesh = dressed.object.data
    wanted = list(dict.fromkeys(surfaces + hulls))
    if SOURCE in dressed.object and dressed.is_whole:
        parts = _column(mesh.attributes[PART].data, "value", kind=np.float32).astype(int)
        mesh.materials.clear()
        slots = np.array([wanted.index(surface) for surface in surfaces], np.int32)[parts - 1]
        for material in wanted:
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", slots)
        return
    if not mesh.materials:
        mesh.materials.append(None)
    used = set(_column(mesh.polygons, "material_index"))
    for slot, material in reversed(list(enumerate(mesh.materials))):
        if slot not in used and material and SOURCE in material and material not in wanted:
            mesh.materials.pop(index=slot)
    for material in wanted:
        if material not in mesh.materials[:]:
            mesh.materials.append(material)
