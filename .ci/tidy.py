"""Runs clang-tidy on each of our translation units, unless it has passed with the same sources, flags and rules.

Arguments: the build folder, which must be up to date, and a folder for what has passed.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# What is generated, and the benchmark's second copy of the tests' support code.
SKIPPED = re.compile(r"cmake_pch|qrc_|mocs_compilation|benchmark\.dir/Unity/unity_tests_support")


def own_sources(build: Path, output: str) -> list[Path]:
    target = os.path.relpath(build / output, build)
    listing = subprocess.run(["ninja", "-C", build, "-t", "deps", target], capture_output=True, text=True, check=True)
    paths = (build / line.strip() for line in listing.stdout.splitlines() if line.startswith(" "))
    sources = {path.resolve() for path in paths}
    return sorted(path for path in sources if path.is_relative_to(ROOT) and not path.is_relative_to(build))


def passes(unit: dict[str, str], build: Path, passed: Path) -> bool:
    sources = own_sources(build, unit["output"])
    if not sources:
        raise SystemExit(f"ninja knows no sources of {unit['output']}")
    digest = hashlib.sha256(unit["command"].replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", ROOT / "environment.yml", *sources]:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    stamp = passed / digest.hexdigest()
    if not stamp.exists():
        rules = f"--config-file={ROOT / '.clang-tidy'}"
        tidy = subprocess.run(
            ["clang-tidy", "--quiet", rules, "-p", build, unit["file"]], capture_output=True, text=True, check=False
        )
        if tidy.returncode != 0:
            print(tidy.stdout or tidy.stderr, flush=True)
            return False
        stamp.touch()
    return True


def main(build: Path, passed: Path) -> int:
    passed.mkdir(parents=True, exist_ok=True)
    units = json.loads((build / "compile_commands.json").read_text())
    ours = [unit for unit in units if not SKIPPED.search(unit["file"])]
    # Or else several of the calls below may each try to.
    subprocess.run(["ninja", "-C", build, "-t", "recompact"], check=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, build, passed), ours))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
