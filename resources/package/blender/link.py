"""What passes between Blender and Celsmith: a .blend of some objects one way, and an export the other."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path
from typing import Any

import bpy

# On the objects that were sent, and on the scene that holds them there. resources/import/blender reads the second.
SENT = "celsmith_sent"

windows: dict[Path, subprocess.Popen[bytes]] = {}


class Refusal(Exception):
    """Its text is for the artist."""


def find_program(named: str) -> str:
    if program := shutil.which(named or "celsmith"):
        return program
    raise Refusal(f"{named or 'Celsmith'} was not found: name the program in this extension's preferences")


def environment() -> dict[str, str]:
    """Celsmith reads the file through the Blender that wrote it."""
    return {"CELSMITH_BLENDER": bpy.app.binary_path, **os.environ}


def selection_of(context: Any) -> set[Any]:
    """An armature or an empty stands for all that shows under it."""
    chosen = set(context.selected_objects)
    holders = [it for it in chosen if it.type in {"ARMATURE", "EMPTY"}]
    return chosen | {child for it in holders for child in it.children_recursive if child.visible_get()}


def sent_objects(context: Any) -> set[Any]:
    return {it for it in context.scene.objects if SENT in it}


def supports_of(objects: set[Any]) -> set[Any]:
    """The armatures and parents that place them."""
    found = {holder for it in objects for holder in (it.parent, it.find_armature()) if holder} - objects
    return found | supports_of(objects | found) if found else found


def model_path() -> Path:
    if not bpy.data.filepath:
        raise Refusal("Save the .blend file first: what goes to Celsmith is kept beside it")
    own = Path(bpy.data.filepath)
    return own.with_suffix(".celsmith") / own.name


def write_model(context: Any, objects: set[Any]) -> Path:
    if not objects:
        raise Refusal("Select some objects first")
    path = model_path()
    path.parent.mkdir(exist_ok=True)
    for item in context.scene.objects:
        if item.mode == "EDIT":
            item.update_from_editmode()
        if item in objects:
            item[SENT] = True
        elif SENT in item:
            del item[SENT]

    own, scene = context.scene, bpy.data.scenes.new("Selection")
    try:
        scene[SENT] = True
        scene.unit_settings.system = own.unit_settings.system
        scene.unit_settings.scale_length = own.unit_settings.scale_length
        scene.render.fps, scene.render.fps_base = own.render.fps, own.render.fps_base
        scene.frame_start, scene.frame_end, scene.frame_current = own.frame_start, own.frame_end, own.frame_current
        supports = supports_of(objects)
        for item in objects | supports:
            scene.collection.objects.link(item)
        scene.view_layers[0].update()
        for item in supports:
            item.hide_set(True, view_layer=scene.view_layers[0])
        clips = bpy.data.actions if any(it.type == "ARMATURE" for it in scene.objects) else []
        bpy.data.libraries.write(str(path), {scene, *clips}, path_remap="RELATIVE_ALL", fake_user=True)
    finally:
        bpy.data.scenes.remove(scene)
    return path


def show(program: str, model: Path) -> None:
    """A window that has the model open reloads it by itself."""
    if model not in windows or windows[model].poll() is not None:
        windows[model] = subprocess.Popen([program, model], env=environment(), start_new_session=True)


def apply_look(program: str, model: Path, look: str) -> list[str]:
    """Gives what the artist should know."""
    if not look:
        raise Refusal("Choose a look first")
    folder = model.parent / model.stem
    export = subprocess.run(
        [program, "export", model, f"--look={look}", "--to", "blender", "-o", folder],
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if export.returncode != 0:
        raise Refusal(export.stderr.strip() or f"Celsmith ended with status {export.returncode}")
    print(export.stdout)
    built = runpy.run_path(str(folder / "build.py"), run_name="__main__")
    return [*export.stderr.splitlines(), *built.get("notices", [])]
