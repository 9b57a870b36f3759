"""Builds the textures, materials and material instances that look.json describes."""

from pathlib import Path
from typing import Any

import unreal

HERE = Path(__file__).resolve().parent
EDIT = unreal.MaterialEditingLibrary
Description = dict[str, Any]


def set_properties(target: Any, **values: Any) -> Any:
    for name, value in values.items():
        target.set_editor_property(name, value)
    return target


def asset_name(prefix: str, name: str) -> str:
    return prefix + name.replace("-", "_")


def open_asset(folder: str, name: str, kind: Any, factory: Any) -> Any:
    """The asset that an earlier run made, so that references to it hold; or else a new one."""
    path = f"{folder}/{name}"
    if unreal.EditorAssetLibrary.does_asset_exist(path):
        return unreal.EditorAssetLibrary.load_asset(path)
    return unreal.AssetToolsHelpers.get_asset_tools().create_asset(name, folder, kind, factory)


def empty_material(folder: str, name: str) -> Any:
    material = open_asset(folder, asset_name("M_", name), unreal.Material, unreal.MaterialFactoryNew())
    # One call skips some, since it removes them from the list that it is walking.
    for _ in range(EDIT.get_num_material_expressions(material)):
        EDIT.delete_all_material_expressions(material)
    return material


def invisible_material(folder: str) -> Any:
    material = set_properties(
        empty_material(folder + "/Shared", "invisible"),
        blend_mode=unreal.BlendMode.BLEND_MASKED,
        shading_model=unreal.MaterialShadingModel.MSM_UNLIT,
        used_with_skeletal_mesh=True,
        used_with_morph_targets=True,
    )
    zero = EDIT.create_material_expression(material, unreal.MaterialExpressionConstant, -400, 0)
    EDIT.connect_material_property(zero, "", unreal.MaterialProperty.MP_OPACITY_MASK)
    EDIT.recompile_material(material)
    return material


def import_texture(folder: str, file: str, settings: Description) -> Any:
    task = set_properties(
        unreal.AssetImportTask(),
        filename=str(HERE / file),
        destination_path=folder,
        destination_name=asset_name("T_", Path(file).stem),
        automated=True,
        replace_existing=True,
    )
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    address = unreal.TextureAddress.TA_WRAP if settings["repeats"] else unreal.TextureAddress.TA_CLAMP
    return set_properties(
        # Some versions of the importer ignore the name that was asked for.
        task.get_objects()[0],
        virtual_texture_streaming=False,
        compression_settings=unreal.TextureCompressionSettings.TC_BC7,
        srgb=settings["srgb"],
        address_x=address,
        address_y=address,
        filter=unreal.TextureFilter.TF_NEAREST if settings["nearest"] else unreal.TextureFilter.TF_TRILINEAR,
    )


class Graph:
    """The expressions of one material. Its parameters start with the values of `instance`."""

    def __init__(self, material: Any, instance: Description, textures: Description) -> None:
        self.material = material
        self.instance = instance
        self.textures = textures
        self.count = 0

    def add(self, kind: Any, column: int = 3, **values: Any) -> Any:
        self.count += 1
        expression = EDIT.create_material_expression(self.material, kind, -400 * column, 110 * self.count)
        return set_properties(expression, **values)

    def connect(self, source: Any, output: str, target: Any, name: str) -> None:
        if not EDIT.connect_material_expressions(source, output, target, name):
            raise RuntimeError(f"Cannot wire {name} in {self.material.get_name()}")

    def finish(self, source: Any, target: Any) -> None:
        EDIT.connect_material_property(source, "", target)

    def parameter(self, name: str, about: Description) -> Any:
        named = {"parameter_name": name, "group": about["group"], "desc": about.get("help", "")}
        if about["type"] == "texture":
            kinds = unreal.MaterialSamplerType
            return self.add(
                unreal.MaterialExpressionTextureObjectParameter,
                texture=self.textures[self.instance["textures"][name]],
                sampler_type=kinds.SAMPLERTYPE_COLOR if about["srgb"] else kinds.SAMPLERTYPE_LINEAR_COLOR,
                **named,
            )
        value = self.instance["values"][name]
        if about["type"] == "vector":
            return self.add(
                unreal.MaterialExpressionVectorParameter, default_value=unreal.LinearColor(*value, 1), **named
            )
        low, high = about["range"]
        return self.add(
            unreal.MaterialExpressionScalarParameter, default_value=value, slider_min=low, slider_max=high, **named
        )

    def custom(self, code: Description, inputs: dict[str, tuple[Any, str]], output_type: Any) -> Any:
        inputs = inputs | {name: (self.parameter(name, about), "") for name, about in code["inputs"].items()}
        expression = self.add(
            unreal.MaterialExpressionCustom,
            column=2,
            code=(HERE / code["file"]).read_text(encoding="utf-8"),
            output_type=output_type,
            inputs=[set_properties(unreal.CustomInput(), input_name=name) for name in inputs],
        )
        for name, (source, output) in inputs.items():
            self.connect(source, output, expression, name)
        return expression

    def channels(self, source: Any, letters: str) -> Any:
        mask = self.add(unreal.MaterialExpressionComponentMask, column=1, **{it: it in letters for it in "rgba"})
        self.connect(source, "", mask, "")
        return mask

    def mesh_inputs(self) -> dict[str, tuple[Any, str]]:
        painted = self.add(unreal.MaterialExpressionVertexColor)
        return {
            "Position": (self.add(unreal.MaterialExpressionWorldPosition), ""),
            "Origin": (self.add(unreal.MaterialExpressionActorPositionWS), ""),
            "Eye": (self.add(unreal.MaterialExpressionCameraPositionWS), ""),
            "FirstUv": (self.add(unreal.MaterialExpressionTextureCoordinate, coordinate_index=0), ""),
            "SecondUv": (self.add(unreal.MaterialExpressionTextureCoordinate, coordinate_index=1), ""),
            "VertexColor": (painted, ""),
            "VertexAlpha": (painted, "A"),
        }


def build_surface(graph: Graph, about: Description) -> None:
    outputs = unreal.MaterialProperty
    # Toon materials are emissive but not unlit, since an unlit one writes no normals for lines to be found in.
    is_unlit = about["kind"] == "hull" or (about["kind"] == "toon" and about["blend"] == "translucent")
    set_properties(
        graph.material,
        blend_mode=getattr(unreal.BlendMode, "BLEND_" + about["blend"].upper()),
        shading_model=unreal.MaterialShadingModel.MSM_UNLIT
        if is_unlit
        else unreal.MaterialShadingModel.MSM_DEFAULT_LIT,
        two_sided=about["two_sided"],
        used_with_skeletal_mesh=True,
        used_with_morph_targets=True,
    )
    mesh = graph.mesh_inputs()
    side = graph.add(unreal.MaterialExpressionTwoSidedSign)
    sun = graph.add(unreal.MaterialExpressionSkyAtmosphereLightDirection)
    pixel = graph.custom(
        about["pixel"], mesh | {"Side": (side, ""), "ToSun": (sun, "")}, unreal.CustomMaterialOutputType.CMOT_FLOAT4
    )
    opacity = graph.channels(pixel, "a")
    if about["kind"] == "lit":
        graph.finish(graph.channels(pixel, "rgb"), outputs.MP_BASE_COLOR)
    else:
        black = graph.add(unreal.MaterialExpressionConstant, column=1, r=0.0)
        graph.finish(black, outputs.MP_BASE_COLOR)
        graph.finish(black, outputs.MP_SPECULAR)
        graph.finish(graph.channels(pixel, "rgb"), outputs.MP_EMISSIVE_COLOR)
    if about["kind"] == "hull":
        # Unreal cannot cull front faces, so they are masked out: the side is -1 on back faces.
        on_back = graph.add(unreal.MaterialExpressionMultiply, column=1, const_b=-1.0)
        graph.connect(side, "", on_back, "A")
        shown = graph.add(unreal.MaterialExpressionMultiply, column=1)
        graph.connect(on_back, "", shown, "A")
        graph.connect(opacity, "", shown, "B")
        opacity = shown
        offset = graph.custom(about["offset"], mesh, unreal.CustomMaterialOutputType.CMOT_FLOAT3)
        set_properties(offset, description="Hull offset")
        # Older engines hide this pin from Python.
        if hasattr(outputs, "MP_WORLD_POSITION_OFFSET"):
            graph.finish(offset, outputs.MP_WORLD_POSITION_OFFSET)
        else:
            unreal.log_warning(f"In {graph.material.get_name()}, wire Hull offset to World Position Offset.")
    if about["blend"] != "opaque":
        graph.finish(opacity, outputs.MP_OPACITY_MASK if about["blend"] == "masked" else outputs.MP_OPACITY)


def build_screen(graph: Graph, about: Description, priority: int) -> None:
    set_properties(
        graph.material,
        material_domain=unreal.MaterialDomain.MD_POST_PROCESS,
        blendable_location=unreal.BlendableLocation.BL_SCENE_COLOR_AFTER_DOF,
        blendable_priority=priority,
    )
    inputs = {
        "ViewportUv": (graph.add(unreal.MaterialExpressionScreenPosition), ""),
        "ViewSize": (graph.add(unreal.MaterialExpressionViewSize), ""),
        "Eye": (graph.add(unreal.MaterialExpressionCameraPositionWS), ""),
    }
    # The code can fetch only from the buffers that are wired to it.
    for buffer in (
        "POST_PROCESS_INPUT0",
        "SCENE_DEPTH",
        "BASE_COLOR",
        "WORLD_NORMAL",
        "CUSTOM_DEPTH",
        "CUSTOM_STENCIL",
    ):
        texture_id = getattr(unreal.SceneTextureId, "PPI_" + buffer)
        inputs["Wired_" + buffer] = (
            graph.add(unreal.MaterialExpressionSceneTexture, scene_texture_id=texture_id),
            "Color",
        )
    picture = graph.custom(about["pixel"], inputs, unreal.CustomMaterialOutputType.CMOT_FLOAT3)
    graph.finish(picture, unreal.MaterialProperty.MP_EMISSIVE_COLOR)


def build_instance(folder: str, name: str, about: Description, parent: Any, textures: Description) -> Any:
    factory = unreal.MaterialInstanceConstantFactoryNew()
    instance = open_asset(folder, asset_name("MI_", name), unreal.MaterialInstanceConstant, factory)
    EDIT.set_material_instance_parent(instance, parent)
    for parameter, value in about["values"].items():
        if isinstance(value, list):
            EDIT.set_material_instance_vector_parameter_value(instance, parameter, unreal.LinearColor(*value, 1))
        else:
            EDIT.set_material_instance_scalar_parameter_value(instance, parameter, value)
    for parameter, file in about["textures"].items():
        EDIT.set_material_instance_texture_parameter_value(instance, parameter, textures[file])
    EDIT.update_material_instance(instance)
    return instance


def build_instances(look: Description, folder: str) -> Description:
    """Gives every material instance, by its name in look.json."""
    textures = {file: import_texture(folder, file, settings) for file, settings in look.get("textures", {}).items()}
    materials = {}
    for index, (name, about) in enumerate(look["materials"].items()):
        material = empty_material(folder, name)
        graph = Graph(material, next(it for it in look["instances"].values() if it["parent"] == name), textures)
        if about["kind"] == "screen":
            build_screen(graph, about, index)
        else:
            build_surface(graph, about)
        EDIT.recompile_material(material)
        materials[name] = material
    return {
        name: build_instance(folder, name, about, materials[about["parent"]], textures)
        for name, about in look["instances"].items()
    }
