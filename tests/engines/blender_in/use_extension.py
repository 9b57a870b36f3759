"""Run in Blender, with the extension installed: uses it as an artist would. A failed assertion is the test's failure.

Arguments: the step, the Celsmith program, and a folder to work in.
"""

import sys
import time
from pathlib import Path
from typing import Any

import bpy

STEP, PROGRAM, FOLDER = sys.argv[-3], sys.argv[-2], Path(sys.argv[-1])
NAME = 'Hero "1" $(x)'


def refusal_of(command: Any, **options: str) -> str:
    try:
        command(**options)
    except RuntimeError as error:
        return str(error)
    return ""


def drawn(item: Any) -> tuple[int, set[str]]:
    """Its faces as they are rendered, and their materials."""
    mesh = item.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return len(mesh.polygons), {mesh.materials[face.material_index].name for face in mesh.polygons}


def send() -> None:
    """PROGRAM only notes each of its starts, and stays."""
    starts = FOLDER / "starts"
    assert bpy.ops.celsmith.send_selection() == {"FINISHED"}
    hero.modifiers.new("Row", "ARRAY")
    assert bpy.ops.celsmith.send_selection() == {"FINISHED"}
    while not starts.exists():
        time.sleep(0.05)
    assert len(bpy.data.scenes) == 1
    (window,) = sys.modules["bl_ext.user_default.celsmith.link"].windows.values()
    window.terminate()


def apply() -> None:
    assert "no-such-look" in refusal_of(bpy.ops.celsmith.apply_look, filepath="no-such-look")
    assert drawn(hero) == (6, {"Material"})
    assert bpy.ops.celsmith.apply_look(filepath=str(FOLDER / "hero.look.json")) == {"FINISHED"}
    faces, materials = drawn(hero)
    assert faces == 12 and "Material" not in materials, (faces, materials)
    assert not bpy.data.objects["Prop"].modifiers

    # The update goes to the same objects, whatever is selected now. This version has no hull.
    count = len(bpy.data.objects)
    bpy.ops.object.select_all(action="INVERT")
    (FOLDER / "bare.look.json").replace(FOLDER / "hero.look.json")
    assert bpy.ops.celsmith.apply_look() == {"FINISHED"}
    assert drawn(hero)[0] == 6 and drawn(hero)[1] < materials, drawn(hero)
    assert len(hero.modifiers) == 1 and len(bpy.data.objects) == count
    assert bpy.ops.celsmith.apply_look(filepath="basic") == {"FINISHED"}
    bpy.ops.wm.save_mainfile()


hero = bpy.data.objects["Cube"]
hero.name = NAME
bpy.ops.mesh.primitive_plane_add(location=(5, 0, 0))
bpy.context.object.name = "Prop"
hero.parent = bpy.context.object if STEP == "send" else None
bpy.ops.object.select_all(action="DESELECT")
hero.select_set(True)
preferences = bpy.context.preferences.addons["bl_ext.user_default.celsmith"].preferences
preferences.program = PROGRAM
assert "Save the .blend" in refusal_of(bpy.ops.celsmith.send_selection)
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "my shot.blend"))
preferences.program = str(FOLDER / "nothing")
assert "preferences" in refusal_of(bpy.ops.celsmith.send_selection)
preferences.program = PROGRAM
{"send": send, "apply": apply}[STEP]()
