"""Imports the models, and gives any mesh in the level its materials, its hull and its head."""

from pathlib import Path
from typing import Any

import unreal

from .collection import open_collection
from .editor import (
    ACTORS,
    ASSETS,
    Description,
    Look,
    add_tag,
    make_movable,
    mark_made_from,
    move,
    set_properties,
    spawn,
    was_made_from,
)
from .graph import HEAD_DATA
from .materials import INVISIBLE

# The roles of a hull's actor, and of an actor of the user's own that has been dressed.
HULL = "hull"
DRESSED = "model"


def role_of(model: Description) -> str:
    return "placed " + Path(model["file"]).stem


def plain(name: object) -> str:
    """The importer replaces some characters in names."""
    return "".join(letter for letter in str(name) if letter.isalnum())


def parts_of(look: Look, slots: Description, slot_names: list[Any]) -> list[Description]:
    """For each slot, the names of its `surface` and `hull`, where it has them."""
    by_plain_name = {plain(name): it for name, it in slots.items()}
    found = [slots.get(str(name)) or by_plain_name.get(plain(name)) for name in slot_names]
    return [it[look.variant_index] if it else {} for it in found]


def slots_of_all(look: Look) -> Description:
    """Where two models share a name, it is the subject's."""
    return {name: it for model in reversed(look.json["models"]) for name, it in model["slots"].items()}


def meshes_of(actor: Any) -> list[Any]:
    kinds = (unreal.StaticMeshComponent, unreal.SkeletalMeshComponent)
    return [it for it in actor.get_components_by_class(unreal.MeshComponent) if isinstance(it, kinds)]


def can_dress(look: Look, actor: Any) -> bool:
    """Whether it is the user's own, and has a material slot that the look knows."""
    top = actor
    while top is not None:
        if any(top.actor_has_tag(look.tag(role)) for role in [HULL, *map(role_of, look.json["models"])]):
            return False
        top = top.get_attach_parent_actor()
    return any(any(parts_of(look, slots_of_all(look), it.get_material_slot_names())) for it in meshes_of(actor))


def assets_pipeline() -> Any:
    pipeline = unreal.InterchangeGenericAssetsPipeline()
    set_properties(
        pipeline.get_editor_property("common_meshes_properties"),
        # The bands follow the artist's normals.
        recompute_normals=False,
        recompute_tangents=False,
        use_high_precision_tangent_basis=True,
        use_full_precision_u_vs=True,
        vertex_color_import_option=unreal.InterchangeVertexColorImportOption.IVCIO_REPLACE,
        bake_meshes=False,
    )
    set_properties(
        pipeline.get_editor_property("common_skeletal_meshes_and_animations_properties"), use_t0_as_ref_pose=True
    )
    # Nanite draws no translucent material, and lightmap UVs would take the place of the second set.
    set_properties(pipeline.get_editor_property("mesh_pipeline"), build_nanite=False, generate_lightmap_u_vs=False)
    return pipeline


def import_model(look: Look, model: Description, with_actors: bool) -> None:
    pipelines = [assets_pipeline(), *([unreal.InterchangeGenericLevelPipeline()] if with_actors else [])]
    parameters = set_properties(
        unreal.ImportAssetParameters(),
        is_automated=True,
        replace_existing=True,
        override_pipelines=[unreal.SoftObjectPath(it.get_path_name()) for it in pipelines],
    )
    manager = unreal.InterchangeManager.get_interchange_manager_scripted()
    source = unreal.InterchangeManager.create_source_data(str(look.home / model["file"]))
    run_import = manager.import_scene if with_actors else manager.import_asset
    if not run_import(folder_of(look, model), source, parameters):
        raise RuntimeError("Cannot import " + model["file"])
    mark_made_from(open_collection(look), look.fingerprint(None, [model["file"]]), role_of(model))


def folder_of(look: Look, model: Description) -> str:
    return f"{look.folder}/Models/{Path(model['file']).stem}"


def place_model(look: Look, model: Description) -> None:
    """Its actors stand under one root, which can be moved and copied."""
    before = set(ACTORS.get_all_level_actors())
    import_model(look, model, with_actors=True)
    imported = [actor for actor in ACTORS.get_all_level_actors() if actor not in before]
    root = spawn(unreal.TargetPoint, Path(model["file"]).stem, look.tag(role_of(model)))
    keep = unreal.AttachmentRule.KEEP_RELATIVE
    for actor in [root, *imported]:
        make_movable(actor)
    for actor in imported:
        if actor.get_attach_parent_actor() is None and not actor.attach_to_actor(root, "", keep, keep, keep, False):
            raise RuntimeError(f"Cannot attach {actor.get_actor_label()}")
    move(root, model)


def dress_assets(look: Look, model: Description, instances: Description) -> None:
    """So that a mesh that is dragged into a level, or spawned by the game, has the look."""
    for path in ASSETS.list_assets(folder_of(look, model)):
        mesh = ASSETS.load_asset(path)
        if isinstance(mesh, (unreal.StaticMesh, unreal.SkeletalMesh)):
            listed_as = "static_materials" if isinstance(mesh, unreal.StaticMesh) else "materials"
            slots = [it.copy() for it in mesh.get_editor_property(listed_as)]
            names = [it.get_editor_property("material_slot_name") for it in slots]
            has_changed = False
            for slot, part in zip(slots, parts_of(look, model["slots"], names), strict=True):
                if part and slot.get_editor_property("material_interface") != instances[part["surface"]]:
                    set_properties(slot, material_interface=instances[part["surface"]])
                    has_changed = True
            if has_changed:
                mesh.set_editor_property(listed_as, slots)


def find_hull(look: Look, mesh: Any) -> Any:
    for actor in mesh.get_owner().get_attached_actors():
        if actor.actor_has_tag(look.tag(HULL)) and meshes_of(actor)[0].get_attach_parent() == mesh:
            return actor
    return None


def dress_hull(look: Look, mesh: Any, materials: list[Any]) -> Any:
    """A second copy of the mesh, which follows the first."""
    is_skinned = isinstance(mesh, unreal.SkeletalMeshComponent)
    actor = find_hull(look, mesh)
    if actor is None:
        kind = unreal.SkeletalMeshActor if is_skinned else unreal.StaticMeshActor
        actor = spawn(kind, mesh.get_owner().get_actor_label() + " hull", look.tag(HULL))
        make_movable(actor)
        snap = unreal.AttachmentRule.SNAP_TO_TARGET
        if not actor.attach_to_component(mesh, "", snap, snap, snap, False):
            raise RuntimeError(f"Cannot attach {actor.get_actor_label()}")
    hull = meshes_of(actor)[0]
    if is_skinned:
        hull.set_skeletal_mesh_asset(mesh.get_skeletal_mesh_asset())
        hull.set_leader_pose_component(mesh)
    else:
        hull.set_static_mesh(mesh.get_editor_property("static_mesh"))
    hull.set_cast_shadow(False)
    hull.set_visible_in_ray_tracing(False)
    hull.set_collision_profile_name("NoCollision")
    for slot, material in enumerate(materials):
        hull.set_material(slot, material)
    return hull


def dress(look: Look, mesh: Any, slots: Description, instances: Description) -> list[Any]:
    """Gives the components that now have our materials."""
    parts = parts_of(look, slots, mesh.get_material_slot_names())
    for slot, part in enumerate(parts):
        if part:
            mesh.set_material(slot, instances[part["surface"]])
    if any("hull" in part for part in parts):
        return [mesh, dress_hull(look, mesh, [instances[part.get("hull", INVISIBLE)] for part in parts])]
    if hull := find_hull(look, mesh):
        ACTORS.destroy_actor(hull)
    return [mesh] if any(parts) else []


def give_head(mesh: Any, head: Description, root: Any) -> None:
    """In the mesh's own space, so that it moves with it."""

    def in_mesh(point: list[float]) -> Any:
        in_world = unreal.MathLibrary.transform_location(root.get_actor_transform(), unreal.Vector(*point))
        return unreal.MathLibrary.inverse_transform_location(mesh.get_world_transform(), in_world)

    for name, index in HEAD_DATA.items():
        value = in_mesh(head[name]) if name == "head_bone_centre" else in_mesh(head[name]) - in_mesh([0, 0, 0])
        mesh.set_default_custom_primitive_data_vector3(index, value)


def dress_placed(look: Look, root: Any, model: Description, instances: Description) -> None:
    actors = [it for it in root.get_attached_actors(True, True) if not it.actor_has_tag(look.tag(HULL))]
    dressed = [
        it for actor in actors for mesh in meshes_of(actor) for it in dress(look, mesh, model["slots"], instances)
    ]
    if not dressed:
        unreal.log_warning(f"No mesh under {root.get_actor_label()} has a material slot that the look knows.")
    for mesh in dressed:
        give_head(mesh, model["head"], root)


def update_models(look: Look, instances: Description, own_actors: list[Any], may_place: bool) -> None:
    """Dresses `own_actors`, and all that an earlier run dressed or placed."""
    for actor in own_actors:
        add_tag(actor, look.tag(DRESSED))
    dressed = look.actors(DRESSED)
    for actor in dressed:
        for mesh in meshes_of(actor):
            dress(look, mesh, slots_of_all(look), instances)
    for model in look.json["models"]:
        if may_place and not dressed and not look.actors(role_of(model)):
            place_model(look, model)
        if ASSETS.does_directory_exist(folder_of(look, model)):
            if not was_made_from(open_collection(look), look.fingerprint(None, [model["file"]]), role_of(model)):
                import_model(look, model, with_actors=False)
            dress_assets(look, model, instances)
        for root in look.actors(role_of(model)):
            dress_placed(look, root, model, instances)
