"""Builds the node trees that look.json describes."""

import hashlib
import json
from pathlib import Path
from typing import Any

import bpy

from .layout import arrange
from .nodes import Nodes, set_interface
from .owned import Json, Owned
from .sources import Sources

TABLE_WIDTH = 1024


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Trees:
    """A tree that the export has not changed is left as it is, with the artist's edits."""

    def __init__(self, groups: Json, folder: Path, owned: Owned, sources: Sources) -> None:
        self._described = groups
        self._folder = folder
        self._owned = owned
        self._sources = sources
        self._groups: dict[str, Any] = {}
        self._images: dict[tuple[str, bool], Any] = {}

    def group(self, key: str) -> Any:
        if key not in self._groups:
            described = self._described[key]
            tree = self._groups[key] = self._owned.new("node_groups", key, described["name"], described["type"])
            tree.description = described["help"]
            self.fill(tree, described)
        return self._groups[key]

    def fill(self, tree: Any, described: Json) -> None:
        blocks = [self._block_of(tree, node) for node in described["nodes"]]
        used = [(block["celsmith"], block.get("_celsmith_interface")) for block in blocks if block]
        fingerprint = _fingerprint(json.dumps([described, used]).encode())
        lacks_a_block = any(getattr(node, name, True) is None for node in tree.nodes for name in ("node_tree", "image"))
        if tree.get("_celsmith_fingerprint") == fingerprint and not lacks_a_block:
            return
        nodes = Nodes(tree)
        set_interface(tree, described["inputs"], described["outputs"])
        made: list[Any] = []
        for node, block in zip(described["nodes"], blocks, strict=True):
            new = self._make(nodes, node, block)
            new.label = node["label"]
            for socket, value in node["values"]:
                nodes.feed(new.inputs[socket], value)
            for socket, source, output in node["links"]:
                tree.links.new(made[source].outputs[output], new.inputs[socket])
            made.append(new)
        arrange(tree)
        tree["_celsmith_fingerprint"] = fingerprint

    def _block_of(self, tree: Any, node: Json) -> Any:
        settings = node["settings"]
        match node["type"]:
            case "group":
                return self.group(settings["key"])
            case "source":
                return self._sources.group(tree.bl_idname, settings["name"], settings["of"])
            case "image":
                return self._image(settings["file"], settings["isColor"])
            case "table":
                return self._table(settings["name"], settings["numbers"])
        return None

    def _make(self, nodes: Nodes, node: Json, block: Any) -> Any:
        settings = node["settings"]
        if node["type"] == "table":
            return nodes.node("CompositorNodeImage", image=block)
        if node["type"] == "image":
            sampling = {name: settings[name] for name in ("interpolation", "extension")}
            if nodes.tree.bl_idname == "GeometryNodeTree":
                return nodes.node("GeometryNodeImageTexture", block, **sampling)
            return nodes.node("ShaderNodeTexImage", image=block, **sampling)
        if block:
            return nodes.group(block)
        if node["type"] == "source":
            return self._sources.node(nodes, settings["name"])
        return nodes.node(node["type"], **settings)

    def _image(self, file: str, is_color: bool) -> Any:
        path = self._folder / file

        def load() -> Any:
            image = bpy.data.images.load(str(path))
            image.colorspace_settings.name = "sRGB" if is_color else "Non-Color"
            image.alpha_mode = "CHANNEL_PACKED"
            image.pack()
            return image

        if (file, is_color) not in self._images:
            key = f"{_fingerprint(path.read_bytes())} {is_color}"
            self._images[file, is_color] = self._owned.get("images", key, load)
        return self._images[file, is_color]

    def _table(self, name: str, numbers: list[float]) -> Any:
        def make() -> Any:
            row = 4 * TABLE_WIDTH
            rows = [numbers[start : start + row] for start in range(0, len(numbers), row)]
            image = bpy.data.images.new(name, TABLE_WIDTH, len(rows), alpha=True, float_buffer=True, is_data=True)
            image.alpha_mode = "CHANNEL_PACKED"
            image.pixels = [number for part in reversed(rows) for number in part + [0] * (row - len(part))]
            image.pack()
            return image

        return self._owned.get("images", _fingerprint(repr(numbers).encode()), make)
