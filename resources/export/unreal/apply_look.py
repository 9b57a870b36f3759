"""Builds a Celsmith look in the open level. Run it from the Unreal editor: Tools > Execute Python Script.

With actors selected, it dresses those; with none, it imports model.glb.
"""

import json
import math
import runpy
from pathlib import Path
from typing import Any

import unreal

HERE = Path(__file__).resolve().parent
# Not imported, since the editor would keep the module of whichever look was applied first.
MATERIALS = runpy.run_path(str(HERE / "celsmith_materials.py"))
set_properties = MATERIALS["set_properties"]
ACTORS = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
Description = dict[str, Any]


def plain(name: object) -> str:
    """The importer replaces some characters in names."""
    return "".join(letter for letter in str(name) if letter.isalnum())


def spawn(kind: Any, label: str, tag: str, position: list[float], forward: list[float]) -> Any:
    rotation = unreal.MathLibrary.make_rot_from_x(unreal.Vector(*forward))
    actor = ACTORS.spawn_actor_from_class(kind, unreal.Vector(*position), rotation)
    actor.set_actor_label(label)
    return set_properties(actor, tags=[tag])


def switch_off_nanite(mesh: Any) -> None:
    """Newer importers switch it on, and it cannot draw translucent materials."""
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    settings = editor.get_nanite_settings(mesh)
    if settings.get_editor_property("enabled"):
        editor.set_nanite_settings(mesh, set_properties(settings, enabled=False), True)


def import_model(folder: str, tag: str) -> list[Any]:
    before = set(ACTORS.get_all_level_actors())
    manager = unreal.InterchangeManager.get_interchange_manager_scripted()
    source = unreal.InterchangeManager.create_source_data(str(HERE / "model.glb"))
    if not manager.import_scene(
        folder + "/Model", source, set_properties(unreal.ImportAssetParameters(), is_automated=True)
    ):
        raise RuntimeError("Cannot import model.glb")
    actors = [set_properties(actor, tags=[tag]) for actor in ACTORS.get_all_level_actors() if actor not in before]
    for actor in actors:
        if isinstance(actor, unreal.StaticMeshActor):
            switch_off_nanite(actor.static_mesh_component.static_mesh)
    return actors


def add_hull(actor: Any, mesh: Any, hulls: list[Any], tag: str) -> None:
    """A second copy of the mesh, which follows the first."""
    if isinstance(mesh, unreal.SkeletalMeshComponent):
        copy = spawn(unreal.SkeletalMeshActor, actor.get_actor_label() + " hull", tag, [0, 0, 0], [1, 0, 0])
        shell = copy.skeletal_mesh_component
        shell.set_skeletal_mesh_asset(mesh.get_skeletal_mesh_asset())
        shell.set_leader_pose_component(mesh)
    else:
        copy = spawn(unreal.StaticMeshActor, actor.get_actor_label() + " hull", tag, [0, 0, 0], [1, 0, 0])
        shell = copy.static_mesh_component
        shell.set_static_mesh(mesh.static_mesh)
    shell.set_mobility(unreal.ComponentMobility.MOVABLE)
    shell.set_cast_shadow(False)
    shell.set_collision_profile_name("NoCollision")
    for slot, hull in enumerate(hulls):
        shell.set_material(slot, hull)
    snap = unreal.AttachmentRule.SNAP_TO_TARGET
    copy.attach_to_component(mesh, "", snap, snap, snap, False)


def dress(actor: Any, look: Description, instances: Description, invisible: Any, tag: str) -> None:
    replacements = {plain(name): instance for name, instance in look.get("replacements", {}).items()}
    stencils = {plain(name): value for name, value in look.get("stencils", {}).items()}
    label = plain(actor.get_actor_label())
    for mesh in actor.get_components_by_class(unreal.MeshComponent):
        names = [replacements.get(plain(slot)) for slot in mesh.get_material_slot_names()]
        for slot, name in enumerate(names):
            if name is not None:
                mesh.set_material(slot, instances[name])
        mesh.set_render_custom_depth(True)
        mesh.set_custom_depth_stencil_value(stencils.get(label, stencils.get(label.removesuffix("mesh"), 1)))
        hulls = [instances.get(look.get("hulls", {}).get(name)) for name in names]
        if any(hulls):
            add_hull(actor, mesh, [hull or invisible for hull in hulls], tag)


def add_light(about: Description, is_key: bool, tag: str) -> None:
    kind = {"sun": unreal.DirectionalLight, "point": unreal.PointLight, "spot": unreal.SpotLight}[about["kind"]]
    light = spawn(kind, about["name"], tag, about["position"], about["forward"]).light_component
    light.set_mobility(unreal.ComponentMobility.MOVABLE)
    light.set_light_color(unreal.LinearColor(*about["color"], 1))
    light.set_cast_shadows(about["shadows"])
    if about["kind"] == "sun":
        set_properties(light, atmosphere_sun_light=is_key)
    else:
        set_properties(
            light, use_inverse_squared_falloff=False, light_falloff_exponent=2.0, attenuation_radius=about["range"]
        )
    if about["kind"] == "spot":
        inner = about["half_angle"] * (1 - about["softness"])
        set_properties(light, outer_cone_angle=about["half_angle"], inner_cone_angle=inner)
    # At this strength a matte surface shows its own colour.
    light.set_intensity(about["intensity"] * math.pi)


def add_camera(about: Description, tag: str) -> None:
    camera = spawn(unreal.CameraActor, "Celsmith camera", tag, about["eye"], about["forward"]).camera_component
    set_properties(camera, field_of_view=about["horizontal_fov"], aspect_ratio=about["aspect"])
    if about["ortho_width"] > 0:
        set_properties(
            camera, projection_mode=unreal.CameraProjectionMode.ORTHOGRAPHIC, ortho_width=about["ortho_width"]
        )


def add_volume(materials: list[Any], tag: str) -> None:
    """Holds the screen chain, and switches off what would change the picked colours."""
    volume = spawn(unreal.PostProcessVolume, "Celsmith look", tag, [0, 0, 0], [1, 0, 0])
    settings = volume.get_editor_property("settings")
    neutral = {
        "auto_exposure_method": unreal.AutoExposureMethod.AEM_MANUAL,
        "auto_exposure_apply_physical_camera_exposure": False,
        "auto_exposure_bias": 0.0,
        "tone_curve_amount": 0.0,
        "expand_gamut": 0.0,
        "blue_correction": 0.0,
        "local_exposure_highlight_contrast_scale": 1.0,
        "local_exposure_shadow_contrast_scale": 1.0,
        "bloom_intensity": 0.0,
        "vignette_intensity": 0.0,
    }
    set_properties(settings, **neutral, **{"override_" + name: True for name in neutral})
    blendables = [set_properties(unreal.WeightedBlendable(), weight=1.0, object=it) for it in materials]
    set_properties(settings, weighted_blendables=set_properties(unreal.WeightedBlendables(), array=blendables))
    set_properties(volume, settings=settings, unbound=True)


def main() -> None:
    look = json.loads((HERE / "look.json").read_text(encoding="utf-8"))
    folder = "/Game/Celsmith/" + look["name"]
    tag = "Celsmith " + look["name"]
    model_tag = tag + " model"
    instances = MATERIALS["build_instances"](look, folder)
    invisible = MATERIALS["invisible_material"](folder)
    selected = [actor for actor in ACTORS.get_selected_level_actors() if not actor.actor_has_tag(tag)]

    # The rig and hulls of an earlier run make way; its model stays.
    for actor in ACTORS.get_all_level_actors():
        if actor.actor_has_tag(tag):
            ACTORS.destroy_actor(actor)
    earlier = [actor for actor in ACTORS.get_all_level_actors() if actor.actor_has_tag(model_tag)]
    for actor in selected or earlier or import_model(folder, model_tag):
        dress(actor, look, instances, invisible, tag)

    key = next((light for light in look["lights"] if light["kind"] == "sun"), None)
    for light in look["lights"]:
        add_light(light, light is key, tag)
    add_camera(look["camera"], tag)
    add_volume([instances[name] for name in look["screen"]], tag)
    # Spawning selects, and the next run would dress whatever came last.
    ACTORS.set_selected_level_actors(selected)
    unreal.EditorAssetLibrary.save_directory(folder)


if __name__ == "__main__":
    main()
