"""Applies a look: to a new scene, to the objects of the open one, or over what an earlier run left."""

import json
import sys
from pathlib import Path
from typing import Any

import bpy

from . import stage
from .dressing import SOURCE, Dressed, dress, list_materials, match_objects
from .geometry import ModelFile
from .modifier import Modifiers
from .owned import MARK, Json, Owned, set_changed
from .rig import Rig
from .screen import apply_chain
from .sources import Sources
from .trees import Trees


def _is_started_for(script: Path) -> bool:
    """Whether Blender was started only to run the script, and still shows the scene that it starts with."""
    flags = ("-P", "--python")
    named = [Path(path).resolve() for flag, path in zip(sys.argv, sys.argv[1:], strict=False) if flag in flags]
    names = {it.name for it in bpy.context.scene.objects}
    return script in named and not bpy.data.filepath and names <= {"Camera", "Cube", "Light"}


def _material(name: str, described: Json, graph: Json, source: str, owned: Owned, trees: Trees) -> Any:
    material = owned.new("materials", f"material/{name}", name)
    material[SOURCE] = source
    set_changed(
        material,
        surface_render_method="BLENDED" if described["blends"] else "DITHERED",
        use_transparency_overlap=not described["writesDepth"],
        use_backface_culling=graph is not described["surface"] or not described["isTwoSided"],
    )
    trees.fill(material.node_tree, graph)
    return material


def _materials(look: Json, dressed: list[Dressed], owned: Owned, trees: Trees) -> dict[int, tuple[Any, Any]]:
    """Those that the objects need, each with its hull's or None."""
    sources = {look["draws"][i]["material"]: look["draws"][i]["ownMaterial"] for it in dressed for i in it.draws}
    made = {}
    for index, source in sources.items():
        described = look["materials"][index]
        twins = sum(other["name"] == described["name"] for other in look["materials"][:index])
        name = described["name"] + (f" {twins + 1}" if twins else "")
        hull = described["hull"]
        made[index] = (
            _material(name, described, described["surface"], source, owned, trees),
            hull and _material(name + " (hull)", described, hull["surface"], source, owned, trees),
        )
    return made


def _find_objects(look: Json, model: ModelFile, collection: Any, is_our_scene: bool) -> list[tuple[Any, list[int]]]:
    """Brings the model if the scene has none of it, and a ground if the scene is ours."""
    names = {draw["object"] for draw in look["draws"]}
    found = {look["draws"][draws[0]]["object"] for _, draws in match_objects(look)}
    wanted = set() if found - {""} else names - {""}
    if is_our_scene and "" in names - found:
        wanted.add("")
    if "" not in names:
        bpy.data.batch_remove([it for it in collection.objects if SOURCE in it and not it[SOURCE]["object"]])
    if wanted:
        stage.import_model(look, model, collection, wanted)
    return match_objects(look)


def _take_from_other_exports(target: Any, owned: Owned) -> None:
    """An object wears one look, so it leaves the light of another's probes."""
    for collection in target.users_collection:
        if "/linking/receivers" in str(collection.get(MARK)) and not owned.owns(collection):
            collection.objects.unlink(target)
            # A light that is linked to nothing shines on everything.
            for probe in [] if collection.objects else bpy.data.objects:
                if probe.light_linking.receiver_collection == collection:
                    probe.hide_viewport = probe.hide_render = True


def _undress_lost(owned: Owned, dressed: list[Dressed]) -> None:
    """Objects that the look no longer names go back to their own materials."""
    kept = {it.object for it in dressed}
    for target in bpy.context.scene.objects:
        for modifier in [] if target in kept else list(target.modifiers):
            if modifier.type == "NODES" and owned.owns(modifier.node_group):
                target.modifiers.remove(modifier)


def _advice() -> list[str]:
    scene = bpy.context.scene
    advice = {
        "The look needs EEVEE as the render engine": scene.render.engine != "BLENDER_EEVEE",
        "The look shows its own colours with the view transform Standard": scene.view_settings.view_transform
        != "Standard",
    }
    return [text for text, is_due in advice.items() if is_due]


def apply(script: Path, is_new_scene: bool | None) -> list[str]:
    """Gives what the artist should know, and prints it."""
    if bpy.app.version < (5, 2):
        raise RuntimeError(f"A Celsmith look needs Blender 5.2 or later, and this is {bpy.app.version_string}")
    folder = script.parent
    look = json.loads((folder / "look.json").read_text(encoding="utf-8"))
    model = ModelFile(folder / "model.glb")
    scene = bpy.context.scene
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    if is_new_scene is None:
        is_new_scene = _is_started_for(script)
    if is_new_scene:
        stage.begin_scene()

    owned = Owned(look["id"])
    is_our_scene = is_new_scene or owned.owns(scene.world)
    collection = owned.new("collections", "collection", f"Celsmith {look['name']}")
    if collection not in scene.collection.children_recursive:
        scene.collection.children.link(collection)
    if scene.camera is None or owned.find("objects", "camera"):
        stage.place_camera(look, owned, collection)

    notices = _advice()
    bpy.context.view_layer.update()
    matches = _find_objects(look, model, collection, is_our_scene)
    dressed = [dress(target, draws, look, model, notices) for target, draws in matches]
    sources = Sources(owned, Rig(look, owned, collection, dressed))
    trees = Trees(look["groups"], folder, owned, sources)
    materials = _materials(look, dressed, owned, trees)
    modifiers = Modifiers(look, owned, trees, sources)
    for it in dressed:
        pairs = [materials[look["draws"][index]["material"]] for index in it.draws]
        list_materials(it, [surface for surface, _ in pairs], [hull for _, hull in pairs if hull])
        modifiers.apply(it, materials)
        _take_from_other_exports(it.object, owned)
    _undress_lost(owned, dressed)
    if is_our_scene:
        stage.update_scene(look, owned, trees)
    apply_chain(look["chain"], owned, trees, is_our_scene, notices)
    stage.remove_placeholders(look)
    owned.remove_stale()
    bpy.context.view_layer.update()
    for notice in notices:
        print("Celsmith:", notice)
    return notices
