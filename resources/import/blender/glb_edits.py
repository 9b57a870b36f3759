"""Adds to a GLB what Blender's exporter has no option for."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Gltf = dict[str, Any]
HEADER = struct.Struct("<4sIII4s")


@contextmanager
def editing(path: Path) -> Iterator[Gltf]:
    with path.open("rb") as file:
        magic, version, _, length, kind = HEADER.unpack(file.read(HEADER.size))
        gltf = json.loads(file.read(length))
        binary = file.read()
    yield gltf
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    with path.open("wb") as file:
        file.write(HEADER.pack(magic, version, HEADER.size + len(text) + len(binary), len(text), kind) + text)
        file.write(binary)


def hide(gltf: Gltf, names: set[str]) -> None:
    """In glTF a node hides its children too, and in Blender it does not."""
    nodes = gltf.get("nodes", [])

    def meshes_under(node: Gltf) -> Iterator[Gltf]:
        for child in (nodes[index] for index in node.get("children", [])):
            yield from [child] if "mesh" in child else []
            yield from meshes_under(child)

    for node in nodes:
        if "mesh" not in node or node.get("name") not in names:
            continue
        if all(it.get("name") in names for it in meshes_under(node)):
            node.setdefault("extensions", {})["KHR_node_visibility"] = {"visible": False}
        else:
            for key in ("mesh", "skin", "weights"):
                node.pop(key, None)


def refer_to_files(gltf: Gltf, paths: dict[str, str]) -> None:
    """Celsmith then searches for each, and offers to relink it."""
    for image in gltf.get("images", []):
        if path := paths.get(image.get("name")):
            image.clear()
            image["uri"] = path


def scale(gltf: Gltf, metres_in_unit: float) -> None:
    if metres_in_unit != 1 and "nodes" in gltf:
        scene = gltf["scenes"][0]
        gltf["nodes"].append({"name": "ROOT", "scale": [metres_in_unit] * 3, "children": scene.get("nodes", [])})
        scene["nodes"] = [len(gltf["nodes"]) - 1]
