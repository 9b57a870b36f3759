"""Gives Blender a Celsmith look. README.md says how to run it."""

import importlib
import sys
from pathlib import Path

PACKAGE = "celsmith_look"


def build(is_new_scene: bool | None = None) -> list[str]:
    """Imports the modules beside this file, and forgets them again, since another export has its own."""
    script = Path(__file__).resolve()
    wrote_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(script.parent))
    try:
        return list(importlib.import_module(PACKAGE + ".look").apply(script, is_new_scene))
    finally:
        sys.dont_write_bytecode = wrote_no_bytecode
        sys.path.remove(str(script.parent))
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]


if __name__ == "__main__":
    notices = build()
