"""Writes shapes, grouped into objects and materials and perhaps skinned to a skeleton, as binary glTF."""

import json
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from shapes import Shape, Vec, sub

# For each bone, its parent and its place. Parents come first.
Bones = dict[str, tuple[str | None, Vec]]
# Given an object and a point of it, the share of each bone that moves it.
Weigher = Callable[[str, Vec], dict[str, float]]


@dataclass(frozen=True)
class Material:
    name: str
    color: str
    metallic: float = 0
    roughness: float = 0.7
    stripes: tuple[str, ...] = ()  # Hex colours down the V axis, which become a texture.


def linear(color: str) -> list[float]:
    channels = [c / 255 for c in bytes.fromhex(color[1:])]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 5) for c in channels]


def striped_png(stripes: tuple[str, ...]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    width, height = 4, 512
    rows = b"".join(b"\0" + bytes.fromhex(stripes[y * len(stripes) // height][1:]) * width for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class Model:
    def __init__(self) -> None:
        self.objects: dict[str, dict[Material, Shape]] = {}
        self._lists: dict[str, list[Any]] = {}
        self._binary = b""

    def add(self, name: str, material: Material, *shapes: Shape) -> None:
        whole = self.objects.setdefault(name, {}).setdefault(material, Shape([], [], [], []))
        for shape in shapes:
            whole.indices += [index + len(whole.positions) for index in shape.indices]
            whole.positions += shape.positions
            whole.normals += shape.normals
            whole.uvs += shape.uvs

    def to_glb(self, root: str, skin: tuple[Bones, Weigher] | None = None) -> bytes:
        materials = dict.fromkeys(chain.from_iterable(self.objects.values()))
        numbers = {material: self._material(material) for material in materials}
        children = []
        for name, parts in self.objects.items():
            primitives = []
            for material, shape in parts.items():
                shares = [skin[1](name, position) for position in shape.positions] if skin else []
                primitives.append(
                    self._primitive(shape, shares, list(skin[0]) if skin else []) | {"material": numbers[material]}
                )
            mesh = self._append("meshes", {"primitives": primitives})
            children.append(self._append("nodes", {"name": name, "mesh": mesh} | ({"skin": 0} if skin else {})))
        if skin:
            children.append(self._skeleton(skin[0]))
        self._append("scenes", {"nodes": [self._append("nodes", {"name": root, "children": children})]})
        self._append("buffers", {"byteLength": len(self._binary)})
        text = json.dumps({"asset": {"version": "2.0"}, "scene": 0} | self._lists).encode()
        text += b" " * (-len(text) % 4)
        body = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self._binary), b"BIN")
            + self._binary
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _skeleton(self, bones: Bones) -> int:
        """Gives the node of the first bone."""
        nodes: dict[str, int] = {}
        for name, (parent, place) in bones.items():
            offset = sub(place, bones[parent][1]) if parent else place
            nodes[name] = self._append("nodes", {"name": f"bone_{name}", "translation": offset})
            if parent:
                self._lists["nodes"][nodes[parent]].setdefault("children", []).append(nodes[name])
        binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in bones.values()]
        self._append("skins", {"joints": list(nodes.values()), "inverseBindMatrices": self._accessor(binds, "f")})
        return min(nodes.values())

    def _append(self, key: str, item: dict[str, Any]) -> int:
        self._lists.setdefault(key, []).append(item)
        return len(self._lists[key]) - 1

    def _view(self, data: bytes) -> int:
        view = self._append("bufferViews", {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data)})
        self._binary += data + b"\0" * (-len(data) % 4)
        return view

    def _accessor(self, rows: list[Any], code: str) -> int:
        packed = [struct.pack(f"<{len(row)}{code}", *row) for row in rows]
        columns = list(zip(*(struct.unpack(f"<{len(rows[0])}{code}", row) for row in packed)))
        accessor = {
            "bufferView": self._view(b"".join(packed)),
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(columns), f"VEC{len(columns)}"),
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self._append("accessors", accessor)

    def _primitive(self, shape: Shape, shares: list[dict[str, float]], bones: list[str]) -> dict[str, Any]:
        joints = [([bones.index(bone) for bone in share] + [0, 0, 0])[:4] for share in shares]
        attributes = {
            "POSITION": self._accessor(shape.positions, "f"),
            "NORMAL": self._accessor(shape.normals, "f"),
        }
        if shape.uvs:
            attributes["TEXCOORD_0"] = self._accessor(shape.uvs, "f")
        if shares:
            attributes["JOINTS_0"] = self._accessor(joints, "B")
            attributes["WEIGHTS_0"] = self._accessor([[*share.values(), 0, 0, 0][:4] for share in shares], "f")
        return {"attributes": attributes, "indices": self._accessor([(index,) for index in shape.indices], "H")}

    def _material(self, material: Material) -> int:
        shading: dict[str, Any] = {
            "baseColorFactor": [*linear(material.color), 1],
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        }
        if material.stripes:
            image = {
                "name": material.name,
                "mimeType": "image/png",
                "bufferView": self._view(striped_png(material.stripes)),
            }
            shading["baseColorTexture"] = {"index": self._append("textures", {"source": self._append("images", image)})}
        return self._append("materials", {"name": material.name, "pbrMetallicRoughness": shading})
