"""Reads the meshes of model.glb, and finds where another mesh lies on them."""

import itertools
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Matrix
from mathutils.kdtree import KDTree

from .spaces import TO_Z_UP

Array = Any
COLUMNS = ("POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_5")


class ModelFile:
    """Knows only what Celsmith writes: one buffer, and no strides."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self._json = json.loads(data[20 : 20 + length])
        self._buffer = memoryview(data)[28 + length :]
        self._primitives = {
            self._json["materials"][primitive["material"]]["name"]: primitive
            for mesh in self._json.get("meshes", [])
            for primitive in mesh["primitives"]
        }

    def with_an_empty_first_clip(self) -> bytes:
        """Blender's importer plays the first clip, which would overwrite the look's pose."""
        clips = [{"name": "celsmith_pose", "channels": [], "samplers": []}, *self._json.get("animations", [])]
        text = json.dumps(self._json | {"animations": clips}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._buffer), b"BIN") + self._buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _accessor(self, index: int) -> Array:
        accessor = self._json["accessors"][index]
        view = self._json["bufferViews"][accessor["bufferView"]]
        start = view.get("byteOffset", 0)
        kind = "<u4" if accessor["componentType"] == 5125 else "<f4"
        return np.frombuffer(self._buffer[start : start + view["byteLength"]], kind).reshape(accessor["count"], -1)

    def joined(self, placeholders: list[str]) -> dict[str, Array]:
        """The columns of those draws as one mesh, with its `triangles`, and for each of them its `part`."""
        parts: dict[str, list[Array]] = {name: [] for name in (*COLUMNS, "triangles", "part")}
        for number, placeholder in enumerate(placeholders):
            primitive = self._primitives[placeholder]
            triangles = self._accessor(primitive["indices"]).reshape(-1, 3)
            parts["triangles"].append(triangles + sum(map(len, parts["POSITION"])))
            parts["part"].append(np.full(len(triangles), number))
            for name in COLUMNS:
                parts[name].append(self._accessor(primitive["attributes"][name]))
        return {name: np.concatenate(arrays) for name, arrays in parts.items()}


class Nearest:
    def __init__(self, points: Array) -> None:
        self._tree = KDTree(len(points))
        for index, point in enumerate(points.tolist()):
            self._tree.insert(point, index)
        self._tree.balance()

    def to(self, points: Array) -> Array:
        return np.array([self._tree.find(point)[1] for point in points.tolist()], dtype=int)


def transformed(matrix: Matrix, points: Array) -> Array:
    numbers = np.array(matrix)
    return points @ numbers[:3, :3].T + numbers[:3, 3]


def size_of(points: Array) -> float:
    return max(float(np.linalg.norm(np.ptp(points, axis=0))), 1e-12)


def _quarter_turns() -> Iterator[Matrix]:
    for axes, signs in itertools.product(itertools.permutations(range(3)), itertools.product((1, -1), repeat=3)):
        turn = Matrix((np.eye(3)[list(axes)] * signs).tolist())
        if turn.determinant() > 0:
            yield turn.to_4x4()


def fit(theirs: Array, their_world: Matrix, ours: Array, our_world: Matrix, nearest: Nearest) -> tuple[Matrix, float]:
    """From their mesh's space to ours, and the mean distance that is left, as a share of its size.

    Importers and exporters turn and scale vertices in their own ways, so the likely ways are tried in turn.
    """
    to_y_up = TO_Z_UP.inverted()
    likely = [to_y_up, to_y_up @ their_world, our_world.inverted_safe() @ to_y_up @ their_world, *_quarter_turns()]

    def into_bounds(start: Matrix) -> Matrix:
        moved = transformed(start, theirs)
        scale = size_of(ours) / size_of(moved)
        shift = (ours.min(0) + ours.max(0) - scale * (moved.min(0) + moved.max(0))) / 2
        return Matrix.Translation(shift) @ Matrix.Scale(scale, 4) @ start

    sample = theirs[:: len(theirs) // 200 + 1]
    size = size_of(ours)
    best, least = to_y_up, float("inf")
    for candidate in itertools.chain(likely, map(into_bounds, likely)):
        points = transformed(candidate, sample)
        error = float(np.linalg.norm(points - ours[nearest.to(points)], axis=1).mean()) / size
        # A symmetrical mesh fits several ways about as well.
        if error < 0.6 * least:
            best, least = candidate, error
        if least < 1e-5:
            break
    return best, least


def face_keys(corners: Array, size: float) -> Array:
    """A point for each triangle, a little in front of it, so that the two sides of a sheet are told apart."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    return corners.mean(1) + normals / lengths * size * 1e-4
