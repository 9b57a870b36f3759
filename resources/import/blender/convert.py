"""Run inside Blender: turns a .blend, USD or Alembic file into a GLB. core/import/blender_import.cpp is the other end.

Its argument is a request, as JSON. It answers in lines of JSON that start with MARK.
"""

import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

import bpy

sys.path.insert(0, str(Path(__file__).parent))

import glb_edits
import limits
import materials
import shape_keys
import visibility

MARK = "celsmith:"
OLDEST_BLENDER = (4, 2)
FIRST_WITHOUT_INTERNAL_RENDERER = (2, 80)


def say(**message: object) -> None:
    print(f"\n{MARK}{json.dumps(message)}", flush=True)


def end_with_parent() -> None:
    def wait() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def require_built_in(option: str, name: str) -> None:
    if not getattr(bpy.app.build_options, option):
        raise ValueError(
            f"this Blender was built without {name}, as those of some Linux distributions are; "
            "use one from blender.org, or export the model as glTF or FBX"
        )


def load(path: str, kind: str) -> None:
    if kind == "blend":
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
        return
    bpy.data.batch_remove(bpy.data.objects[:] + bpy.data.materials[:])
    if kind == "usd":
        require_built_in("usd", "USD")
        outcome = bpy.ops.wm.usd_import(filepath=path)
    else:
        require_built_in("alembic", "Alembic")
        outcome = bpy.ops.wm.alembic_import(filepath=path, as_background_job=False)
    if "FINISHED" not in outcome:
        raise ValueError("Blender cannot import it")


def choose_scene(name: str) -> None:
    # The extension's file holds another scene too if a driver reads that.
    sent = next((scene for scene in bpy.data.scenes if "celsmith_sent" in scene), None)
    if chosen := sent or bpy.data.scenes.get(name):
        bpy.context.window.scene = chosen
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def take_off_look() -> None:
    """A look that was applied in Blender is not part of the model."""
    for item in bpy.data.objects:
        for modifier in item.modifiers:
            if modifier.type == "NODES" and modifier.node_group and materials.OF_LOOK in modifier.node_group:
                modifier.show_viewport = False
    bpy.data.batch_remove([it for it in bpy.data.objects if materials.OF_LOOK in it])


def path_of(block: Any) -> str:
    return os.path.normpath(str(bpy.path.abspath(block.filepath, library=block.library)))


def find_notes() -> list[str]:
    notes = [f'the linked file "{path_of(it)}" is missing' for it in bpy.data.libraries if it.is_missing]
    if bpy.app.autoexec_fail:
        notes.append("its scripts, and its drivers that need Python, are not run")
    for item in bpy.context.view_layer.objects:
        if item.type in {"CURVES", "GREASEPENCIL", "POINTCLOUD", "VOLUME"}:
            notes.append("hair curves, Grease Pencil, point clouds and volumes are not shown")
        if any(it.type in {"MESH_SEQUENCE_CACHE", "CLOTH", "SOFT_BODY"} for it in item.modifiers):
            notes.append("vertex caches and simulations are shown at one frame")
    return notes


def export(path: str, kind: str) -> None:
    scene = bpy.context.scene
    # Sampling long clips is not a hang.
    bpy.app.handlers.frame_change_post.append(lambda *_: say(done=0.7))
    bpy.ops.export_scene.gltf(
        filepath=path,
        export_format="GLB",
        use_active_scene=True,
        use_visible=True,
        export_apply=True,
        export_gn_mesh=True,
        export_cameras=True,
        export_lights=True,
        # USD and Alembic move objects by constraints, along one timeline.
        export_animation_mode="ACTIONS" if kind == "blend" else "SCENE",
        export_anim_scene_split_object=False,
        export_anim_slide_to_zero=True,
        export_current_frame=not any(it.type == "ARMATURE" for it in scene.objects),
        export_all_vertex_colors=False,
    )


def convert(request: dict[str, Any]) -> dict[str, object]:
    if bpy.app.version < OLDEST_BLENDER:
        raise ValueError(f"it needs Blender 4.2 or later, and this is {bpy.app.version_string}")
    # Celsmith removes this folder, however Blender ends.
    bpy.context.preferences.filepaths.temporary_directory = str(Path(__file__).parent)
    limits.limit_memory([request["path"]])
    load(request["path"], request["kind"])
    say(done=0.3)
    choose_scene(request["scene"])
    take_off_look()
    images = {image: path_of(image) for image in materials.external_images()}
    files = [*images.values(), *(path_of(it) for it in (*bpy.data.libraries, *bpy.data.cache_files))]
    limits.limit_memory([request["path"], *files])
    has_lost_textures = bpy.data.version < FIRST_WITHOUT_INTERNAL_RENDERER and materials.has_only_legacy_textures()

    hidden = visibility.reveal_all()
    limits.check_size(request["most_triangles"], request["most_objects"])
    notes = find_notes()
    notes += shape_keys.apply_modifiers(lambda share: say(done=0.35 + 0.25 * share))
    notes += materials.simplify_all()
    missing = materials.stand_in_for({image: path for image, path in images.items() if not os.path.isfile(path)})
    say(done=0.6)
    export(request["output"], request["kind"])

    units = bpy.context.scene.unit_settings
    with glb_edits.editing(Path(request["output"])) as gltf:
        glb_edits.hide(gltf, hidden)
        glb_edits.refer_to_files(gltf, missing)
        glb_edits.scale(gltf, 1 if units.system == "NONE" else units.scale_length)
    return {
        "files": files,
        "notes": list(dict.fromkeys(notes)),
        "scenes": [scene.name for scene in bpy.data.scenes if not scene.library],
        "has_lost_textures": has_lost_textures,
    }


def main() -> None:
    end_with_parent()
    say(done=0.15)
    request = json.loads(Path(sys.argv[-1]).read_text(encoding="utf-8"))
    try:
        say(result=convert(request))
    except MemoryError:
        say(failure="Blender needs more memory for it than the limit")
    except Exception as error:  # noqa: BLE001 - whatever Blender raises is the cause for the user
        # An operator's error may be a whole traceback.
        lines = [line for line in str(error).splitlines() if line and not line.startswith("Location:")]
        say(failure=(lines or [repr(error)])[-1].removeprefix("Error: "))


if __name__ == "__main__":
    main()
