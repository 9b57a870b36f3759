"""Adds the libraries, plugins, software driver, fonts and licences of a conda environment to an installed Celsmith.

Arguments: the environment, one that holds the Japanese font, and the folder that `cmake --install` filled.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqwayland.so",
    "platforms/libqvkkhrdisplay.so",
    "platformthemes/*",
    "platforminputcontexts/*",
    "imageformats/*",
    "iconengines/*",
    "xcbglintegrations/*",
    "wayland-*-integration/*",
    "wayland-decoration-client/*",
    "wayland-graphics-integration-client/*",
]
# No library names these: they are opened while the program runs.
OPENED_LIBRARIES = ["lib/libvulkan.so.1", "lib/libvulkan_lvp.so"]
FONTS = ["fonts/DejaVuSans.ttf", "fonts/Ubuntu-R.ttf", "fonts/Ubuntu-B.ttf"]
JAPANESE_FONT = "fonts/NotoSansCJKjp-VF.ttf"
# Their code is in the program, though none of their files is.
HEADER_LIBRARIES = {"glm", "nlohmann_json", "draco", "fmt"}


def libraries_needed(binaries: list[Path], environment: Path) -> set[Path]:
    listing = subprocess.run(
        ["ldd", *binaries],
        env={"LD_LIBRARY_PATH": str(environment / "lib")},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    paths = (Path(path) for path in re.findall(r"=> (/.*) \(0x", listing))
    return {environment / "lib" / path.name for path in paths if path.resolve().is_relative_to(environment)}


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, destination)


def relocate(library: Path, environment: Path) -> None:
    """conda writes the environment's path into a library, as the place of such data as the compose key's tables.

    This points them at the system's own. Strings are padded, so that nothing in the file moves.
    """
    prefix = bytes(environment)

    def moved(string: re.Match[bytes]) -> bytes:
        return string[0].replace(prefix, b"/usr").ljust(len(string[0]), b"\0")

    library.write_bytes(re.sub(re.escape(prefix) + rb"[^\0]*", moved, library.read_bytes()))


def copy_licences(files: set[Path], environment: Path, folder: Path) -> str:
    """Gives a line for each package."""
    shipped = {str(file.resolve().relative_to(environment)) for file in files}
    lines = []
    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if package["name"] in HEADER_LIBRARIES or shipped.intersection(package["files"]):
            lines.append(f"{package['name']} {package['version']}: {package['license']}\n")
            texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
            if texts.is_dir():
                shutil.copytree(texts, folder / package["name"])
    return "".join(lines)


def main(environment: Path, font_environment: Path, root: Path) -> None:
    plugins = [file for pattern in PLUGINS for file in (environment / "lib/qt6/plugins").glob(pattern)]
    opened = plugins + [environment / name for name in OPENED_LIBRARIES]
    libraries = libraries_needed([*(root / "bin").glob("celsmith*"), *opened], environment).union(opened)
    for file in libraries:
        copy(file, root / file.relative_to(environment))
        relocate(root / file.relative_to(environment), environment)
    (root / "bin/qt.conf").write_text("[Paths]\nPrefix=..\nPlugins=lib/qt6/plugins\n")

    data = root / "share/celsmith"
    fonts = {environment / name for name in FONTS}
    japanese = font_environment / JAPANESE_FONT
    for font in [*fonts, japanese]:
        copy(font, data / "fonts" / font.name)
    copy(Path(__file__).with_name("fonts.conf"), data / "fonts.conf")
    shutil.copytree(environment / "share/X11/xkb", data / "xkb")
    driver = json.loads(next((environment / "share/vulkan/icd.d").glob("lvp_icd.*.json")).read_text())
    driver["ICD"]["library_path"] = "../../lib/libvulkan_lvp.so"
    (data / "software_vulkan.json").write_text(json.dumps(driver, indent=2))
    keyboard = (environment / "share/X11/xkb/rules/evdev").resolve()
    licences = root / "share/licenses"
    (licences / "THIRD-PARTY.txt").write_text(
        "These are conda-forge's builds. Each one's recipe, at github.com/conda-forge, names its source.\n\n"
        + copy_licences(libraries | fonts | {keyboard}, environment, licences)
        + copy_licences({japanese}, font_environment, licences)
    )


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
