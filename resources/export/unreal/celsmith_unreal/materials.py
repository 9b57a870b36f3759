"""Builds the textures, materials and material instances that look.json describes. What is up to date is left alone."""

from pathlib import Path
from typing import Any

import unreal

from .collection import open_collection
from .editor import (
    Description,
    Look,
    find_asset,
    mark_made_from,
    open_asset,
    set_properties,
    set_quietly,
    was_made_from,
)
from .graph import EDIT, Graph, Shared, buffer_name

OUTPUTS = unreal.MaterialProperty
FLOAT3 = unreal.CustomMaterialOutputType.CMOT_FLOAT3
FLOAT4 = unreal.CustomMaterialOutputType.CMOT_FLOAT4
# A change to these changes the graphs.
BUILDERS = ["celsmith_unreal/graph.py", "celsmith_unreal/materials.py"]
# The instance for a hull's slots that have no outline.
INVISIBLE = ""


def import_texture(look: Look, file: str, settings: Description) -> Any:
    name = "T_" + Path(file).stem
    fingerprint = look.fingerprint(settings, [file])
    if was_made_from(texture := find_asset(look.folder, name), fingerprint):
        return texture
    task = set_properties(
        unreal.AssetImportTask(),
        filename=str(look.home / file),
        destination_path=look.folder,
        destination_name=name,
        automated=True,
        replace_existing=True,
    )
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    if not task.get_objects():
        raise RuntimeError("Cannot import " + file)
    address = unreal.TextureAddress.TA_WRAP if settings["repeats"] else unreal.TextureAddress.TA_CLAMP
    texture = set_quietly(
        task.get_objects()[0],
        virtual_texture_streaming=False,
        # The importer takes a bluish image for a normal map, and flips it.
        flip_green_channel=False,
        srgb=settings["srgb"],
        address_x=address,
        address_y=address,
        filter=unreal.TextureFilter.TF_NEAREST if settings["nearest"] else unreal.TextureFilter.TF_TRILINEAR,
    )
    # The second is plain RGBA8, which the editor lists as UserInterface2D.
    forms = unreal.TextureCompressionSettings
    set_properties(texture, compression_settings=forms.TC_BC7 if settings["compresses"] else forms.TC_EDITOR_ICON)
    mark_made_from(texture, fingerprint)
    return texture


def open_shadow_map(look: Look) -> Any:
    target = open_asset(look.folder, "RT_shadow", unreal.TextureRenderTarget2D, unreal.TextureRenderTargetFactoryNew)
    size = look.json["shadow_map_size"]
    if target.get_editor_property("size_x") != size:
        set_properties(
            target,
            render_target_format=unreal.TextureRenderTargetFormat.RTF_R32F,
            # So far away that a level without the capture has no shadow.
            clear_color=unreal.LinearColor(1e9, 0, 0, 1),
            size_x=size,
            size_y=size,
        )
    return target


def build_surface(graph: Graph, about: Description) -> None:
    is_marked = "specular_mark" in about
    # A toon material is emissive but not unlit, since an unlit one writes no normal and no roughness for the chain.
    is_lit = about["kind"] == "lit" or is_marked
    models, passes, decals = unreal.MaterialShadingModel, unreal.MaterialTranslucencyPass, unreal.MaterialDecalResponse
    set_quietly(
        graph.material,
        blend_mode=getattr(unreal.BlendMode, "BLEND_" + about["blend"].upper()),
        shading_model=models.MSM_DEFAULT_LIT if is_lit else models.MSM_UNLIT,
        two_sided=about["two_sided"],
        translucency_pass=passes.MTP_BEFORE_DOF if about.get("precedes_chain") else passes.MTP_AFTER_DOF,
        material_decal_response=decals.MDR_NONE if is_marked else decals.MDR_COLOR_NORMAL_ROUGHNESS,
        used_with_skeletal_mesh=True,
        used_with_morph_targets=True,
    )
    pixel = graph.code(about["code"]["pixel"], FLOAT4)
    color = graph.channels(pixel, "rgb")
    graph.finish(color, OUTPUTS.MP_BASE_COLOR if about["kind"] == "lit" else OUTPUTS.MP_EMISSIVE_COLOR)
    if is_marked:
        if about["kind"] == "toon":
            graph.finish(graph.constant(0), OUTPUTS.MP_BASE_COLOR)
        graph.finish(graph.constant(about["specular_mark"]), OUTPUTS.MP_SPECULAR)
        help_text = "Tells the screen chain which mask and line style this part has."
        part = {"name": "id_as_roughness", "group": "model", "help": help_text, "range": [0, 1]}
        graph.finish(graph.parameter(part), OUTPUTS.MP_ROUGHNESS)
    if about["blend"] != "opaque":
        output = OUTPUTS.MP_OPACITY_MASK if about["blend"] == "masked" else OUTPUTS.MP_OPACITY
        graph.finish(graph.channels(pixel, "a"), output)
    if "offset" in about["code"]:
        graph.finish(graph.code(about["code"]["offset"], FLOAT3), OUTPUTS.MP_WORLD_POSITION_OFFSET)


def build_screen(graph: Graph, about: Description) -> None:
    is_buffer = "target" in about
    shrink = about.get("shrink", 1)
    set_quietly(
        graph.material,
        material_domain=unreal.MaterialDomain.MD_POST_PROCESS,
        # Before the level's translucency, and before anti-aliasing, while the picture still fits the depths.
        blendable_location=unreal.BlendableLocation.BL_SCENE_COLOR_BEFORE_DOF,
        blendable_priority=about["priority"],
        # The code scales colours itself, and must leave other numbers as they are.
        disable_pre_exposure_scale=True,
        blendable_output_alpha=is_buffer,
        user_scene_texture=buffer_name(graph.look, about["target"]) if is_buffer else "None",
        user_texture_divisor=unreal.IntPoint(shrink, shrink),
    )
    result = graph.code(about["code"]["pixel"], FLOAT4)
    graph.finish(graph.channels(result, "rgb"), OUTPUTS.MP_EMISSIVE_COLOR)
    if is_buffer:
        graph.finish(graph.channels(result, "a"), OUTPUTS.MP_OPACITY)


def build_invisible(graph: Graph, _about: Description) -> None:
    set_quietly(
        graph.material,
        blend_mode=unreal.BlendMode.BLEND_MASKED,
        shading_model=unreal.MaterialShadingModel.MSM_UNLIT,
        used_with_skeletal_mesh=True,
        used_with_morph_targets=True,
    )
    graph.finish(graph.constant(0), OUTPUTS.MP_OPACITY_MASK)


def build_material(look: Look, name: str, about: Description, instance: Description, shared: Shared) -> Any:
    material = open_asset(look.folder, name, unreal.Material, unreal.MaterialFactoryNew)
    fingerprint = look.fingerprint(about, BUILDERS + [code["file"] for code in about["code"].values()])
    if not was_made_from(material, fingerprint):
        # A run that fails half way must not pass for the one before it.
        mark_made_from(material, "")
        # One call skips some, since it removes them from the list that it is walking.
        for _ in range(EDIT.get_num_material_expressions(material)):
            EDIT.delete_all_material_expressions(material)
        set_quietly(material, material_domain=unreal.MaterialDomain.MD_SURFACE)
        build = {"screen": build_screen, "invisible": build_invisible}.get(about["kind"], build_surface)
        build(Graph(look, material, instance, shared), about)
        EDIT.recompile_material(material)
        mark_made_from(material, fingerprint)
    return material


def build_instance(look: Look, name: str, about: Description, parent: Any, textures: Description) -> Any:
    instance = open_asset(
        look.folder, "MI_" + name, unreal.MaterialInstanceConstant, unreal.MaterialInstanceConstantFactoryNew
    )
    fingerprint = look.fingerprint(about, [])
    if was_made_from(instance, fingerprint) and instance.get_editor_property("parent") == parent:
        return instance
    EDIT.set_material_instance_parent(instance, parent)
    for parameter, value in about["values"].items():
        if isinstance(value, list):
            EDIT.set_material_instance_vector_parameter_value(instance, parameter, unreal.LinearColor(*value, 1))
        else:
            EDIT.set_material_instance_scalar_parameter_value(instance, parameter, value)
    for parameter, file in about["textures"].items():
        EDIT.set_material_instance_texture_parameter_value(instance, parameter, textures[file])
    EDIT.update_material_instance(instance)
    mark_made_from(instance, fingerprint)
    return instance


def build_instances(look: Look) -> Description:
    """Gives every material instance, by its name in look.json. The collection must have been written."""
    textures = {file: import_texture(look, file, settings) for file, settings in look.json["textures"].items()}
    shared = Shared(open_collection(look), open_shadow_map(look), textures)
    instances = {INVISIBLE: build_material(look, "Invisible", {"kind": "invisible", "code": {}}, {}, shared)}
    parents: Description = {}
    for name, about in look.json["instances"].items():
        parent = about["parent"]
        if parent not in parents:
            parents[parent] = build_material(look, "M_" + parent, look.json["materials"][parent], about, shared)
        instances[name] = build_instance(look, name, about, parents[parent], textures)
    return instances
