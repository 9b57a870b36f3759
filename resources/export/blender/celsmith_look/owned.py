"""The data blocks that one export has made in a file, which its next run finds again."""

from collections.abc import Callable
from typing import Any

import bpy

MARK = "celsmith"
# Each kind comes before those that it uses.
KINDS = ("objects", "lights", "cameras", "collections", "worlds", "materials", "node_groups", "images")

Json = dict[str, Any]


class Owned:
    """Blocks are known by a mark, so the artist may rename them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._blocks: dict[tuple[str, str], Any] = {}
        self._used: set[tuple[str, str]] = set()
        for kind in KINDS:
            for block in getattr(bpy.data, kind):
                if block.library is None and self.owns(block):
                    self._blocks.setdefault((kind, block[MARK][len(name) + 1 :]), block)

    def owns(self, block: Any) -> bool:
        return block is not None and str(block.get(MARK)).startswith(self.name + "/")

    def find(self, kind: str, key: str) -> Any:
        self._used.add((kind, key))
        return self._blocks.get((kind, key))

    def get(self, kind: str, key: str, make: Callable[[], Any]) -> Any:
        if self.find(kind, key) is None:
            self._blocks[kind, key] = make()
            self._blocks[kind, key][MARK] = f"{self.name}/{key}"
        return self._blocks[kind, key]

    def new(self, kind: str, key: str, *arguments: Any) -> Any:
        """As `get`, by the `new` of that kind."""
        return self.get(kind, key, lambda: getattr(bpy.data, kind).new(*arguments))

    def remove_stale(self) -> None:
        """Removes the lights that the look has lost, and whatever else of ours nothing uses any more."""
        stale = {entry: block for entry, block in self._blocks.items() if entry not in self._used}
        while unused := [entry for entry, block in stale.items() if entry[0] == "objects" or block.users == 0]:
            bpy.data.batch_remove([stale.pop(entry) for entry in unused])


def set_changed(block: Any, **values: Any) -> None:
    """Sets those properties that the last export gave another value. The rest stay as the artist has them."""
    for name, value in values.items():
        text = repr([tuple(row) for row in value] if name.startswith("matrix") else value)
        if block.get(f"_{MARK}_{name}") != text:
            block[f"_{MARK}_{name}"] = text
            setattr(block, name, value)
