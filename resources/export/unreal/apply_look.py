"""Builds a Celsmith look in the Unreal editor. README.md tells how to run it."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    # The editor would keep the modules of whichever look was applied first.
    for name in [name for name in sys.modules if name.partition(".")[0] == "celsmith_unreal"]:
        del sys.modules[name]
    sys.path.insert(0, str(HERE))
    try:
        from celsmith_unreal.command import run
    finally:
        sys.path.remove(str(HERE))
    run(HERE, sys.argv[1:])


if __name__ == "__main__":
    main()
