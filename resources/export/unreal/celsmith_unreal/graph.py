"""Builds the expressions of one material, without compiling it."""

from dataclasses import dataclass
from typing import Any

import unreal

from .editor import Description, Look, set_properties, set_quietly

EDIT = unreal.MaterialEditingLibrary
# An expression, and the name of one of its outputs.
Pin = tuple[Any, str]

# Where a mesh's custom primitive data holds its head: the last twelve floats, which a game is least likely to use.
HEAD_DATA = {"head_bone_centre": 24, "head_bone_right": 28, "head_bone_up": 32}


def scene_texture(texture_id: Any) -> tuple[Any, str, Description]:
    return unreal.MaterialExpressionSceneTexture, "Color", {"scene_texture_id": texture_id}


# The class, the output and the properties of each. The code can read only the scene textures that are wired to it.
ENGINE_INPUTS: dict[str, tuple[Any, str, Description]] = {
    "Position": (unreal.MaterialExpressionWorldPosition, "", {}),
    "Origin": (unreal.MaterialExpressionActorPositionWS, "", {}),
    "Eye": (unreal.MaterialExpressionCameraPositionWS, "", {}),
    "FirstUv": (unreal.MaterialExpressionTextureCoordinate, "", {"coordinate_index": 0}),
    "SecondUv": (unreal.MaterialExpressionTextureCoordinate, "", {"coordinate_index": 1}),
    "VertexColor": (unreal.MaterialExpressionVertexColor, "", {}),
    "VertexAlpha": (unreal.MaterialExpressionVertexColor, "A", {}),
    "Side": (unreal.MaterialExpressionTwoSidedSign, "", {}),
    "ViewportUv": (unreal.MaterialExpressionScreenPosition, "", {}),
    "ViewSize": (unreal.MaterialExpressionViewSize, "", {}),
    "SceneColor": scene_texture(unreal.SceneTextureId.PPI_POST_PROCESS_INPUT0),
    "SceneDepth": scene_texture(unreal.SceneTextureId.PPI_SCENE_DEPTH),
    "BaseColor": scene_texture(unreal.SceneTextureId.PPI_BASE_COLOR),
    "Specular": scene_texture(unreal.SceneTextureId.PPI_SPECULAR),
    "Roughness": scene_texture(unreal.SceneTextureId.PPI_ROUGHNESS),
    "WorldNormal": scene_texture(unreal.SceneTextureId.PPI_WORLD_NORMAL),
    "CustomDepth": scene_texture(unreal.SceneTextureId.PPI_CUSTOM_DEPTH),
    "CustomStencil": scene_texture(unreal.SceneTextureId.PPI_CUSTOM_STENCIL),
}


@dataclass
class Shared:
    """The assets that any material may name."""

    collection: Any
    shadow_map: Any
    textures: Description


def buffer_name(look: Look, buffer: str) -> str:
    """User Scene Textures share one set of names in a project."""
    return f"Celsmith_{look.name}_{buffer}"


class Graph:
    """The material must be empty. Its parameters start with the values of `instance`."""

    def __init__(self, look: Look, material: Any, instance: Description, shared: Shared) -> None:
        self.look = look
        self.material = material
        self.instance = instance
        self.shared = shared
        self.rows: dict[int, int] = {}
        self.pins: dict[str, Pin] = {}
        collection = self.add(unreal.MaterialExpressionCollectionParameter, collection=shared.collection)
        # It looks its entry up only when it hears of the change. Nothing is wired yet, so there is no code to compile.
        self.pins["Collection"] = (set_properties(collection, parameter_name=look.json["collection"][0]["name"]), "")

    def add(self, kind: Any, column: int = 4, **values: Any) -> Any:
        self.rows[column] = self.rows.get(column, 0) + 1
        expression = EDIT.create_material_expression(self.material, kind, -400 * column, 220 * self.rows[column])
        return set_quietly(expression, **values)

    def connect(self, source: Pin, target: Any, name: str = "") -> Pin:
        if not EDIT.connect_material_expressions(*source, target, name):
            raise RuntimeError(f"Cannot wire {name or target.get_name()} in {self.material.get_name()}")
        return target, ""

    def finish(self, source: Pin, output: Any) -> None:
        if not EDIT.connect_material_property(*source, output):
            raise RuntimeError(f"Cannot wire {output} in {self.material.get_name()}")

    def constant(self, value: float) -> Pin:
        return self.add(unreal.MaterialExpressionConstant, column=1, r=float(value)), ""

    def channels(self, source: Pin, letters: str) -> Pin:
        mask = self.add(unreal.MaterialExpressionComponentMask, column=1, **{it: it in letters for it in "rgba"})
        return self.connect(source, mask)

    def parameter(self, about: Description) -> Pin:
        name = about["name"]
        if name not in self.pins:
            named = {"parameter_name": name, "group": about["group"], "desc": about["help"]}
            value = self.instance["values"][name]
            if "range" in about:
                low, high = about["range"]
                kind = unreal.MaterialExpressionScalarParameter
                named |= {"default_value": value, "slider_min": low, "slider_max": high}
            else:
                kind = unreal.MaterialExpressionVectorParameter
                named |= {"default_value": unreal.LinearColor(*value, 1)}
            self.pins[name] = (self.add(kind, **named), "")
        return self.pins[name]

    def texture(self, about: Description) -> Pin:
        name = about["name"]
        if name not in self.pins:
            kinds = unreal.MaterialSamplerType
            expression = self.add(
                unreal.MaterialExpressionTextureObjectParameter,
                parameter_name=name,
                group=about["group"],
                texture=self.shared.textures[self.instance["textures"][name]],
                sampler_type=kinds.SAMPLERTYPE_COLOR if about["srgb"] else kinds.SAMPLERTYPE_LINEAR_COLOR,
            )
            self.pins[name] = (expression, "")
        return self.pins[name]

    def engine_input(self, name: str) -> Pin:
        if name == "ShadowMap":
            linear = unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR
            kind = unreal.MaterialExpressionTextureObject
            return self.add(kind, texture=self.shared.shadow_map, sampler_type=linear), ""
        if name not in self.pins:
            kind, output, values = ENGINE_INPUTS[name]
            self.pins[name] = (self.add(kind, **values), output)
        return self.pins[name]

    def pack(self, parameters: list[Description]) -> Pin:
        packed = self.parameter(parameters[0])
        for about in parameters[1:]:
            append = self.add(unreal.MaterialExpressionAppendVector, column=3)
            self.connect(packed, append, "A")
            packed = self.connect(self.parameter(about), append, "B")
        return packed

    def head(self, about: Description) -> Pin:
        """The mesh's own head if it has been given one, or else the one that was exported; in world space."""
        name = about["name"]
        own = self.add(
            unreal.MaterialExpressionVectorParameter,
            parameter_name="own_" + name,
            group=about["group"],
            use_custom_primitive_data=True,
            primitive_data_index=HEAD_DATA[name],
        )
        chosen = self.custom(
            "return dot(Own, Own) > 0.0 ? Own : Exported;",
            {"Own": (own, ""), "Exported": self.parameter(about)},
            unreal.CustomMaterialOutputType.CMOT_FLOAT3,
            column=3,
        )
        if name == "head_bone_centre":
            to_world = self.add(
                unreal.MaterialExpressionTransformPosition,
                column=3,
                transform_source_type=unreal.MaterialPositionTransformSource.TRANSFORMPOSSOURCE_LOCAL,
                transform_type=unreal.MaterialPositionTransformSource.TRANSFORMPOSSOURCE_WORLD,
            )
        else:
            to_world = self.add(
                unreal.MaterialExpressionTransform,
                column=3,
                transform_source_type=unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_LOCAL,
                transform_type=unreal.MaterialVectorCoordTransform.TRANSFORM_WORLD,
            )
        return self.connect(chosen, to_world)

    def custom(self, code: str, inputs: dict[str, Pin], output_type: Any, column: int = 2) -> Pin:
        expression = self.add(
            unreal.MaterialExpressionCustom,
            column=column,
            code=code,
            output_type=output_type,
            inputs=[set_properties(unreal.CustomInput(), input_name=name) for name in inputs],
        )
        for name, source in inputs.items():
            self.connect(source, expression, name)
        return expression, ""

    def code(self, about: Description, output_type: Any) -> Pin:
        """The Custom expression of one of the files in hlsl/, with all that it reads."""
        inputs = {name: self.engine_input(name) for name in about["wired"]}
        for buffer in about["buffers"]:
            name = buffer_name(self.look, buffer)
            inputs["From_" + buffer] = (
                self.add(unreal.MaterialExpressionUserSceneTexture, user_scene_texture=name),
                "",
            )
        inputs |= {it["name"]: self.texture(it) for it in about["textures"]}
        for it in about["head"]:
            name = "World_" + it["name"]
            inputs[name] = self.pins[name] = self.pins.get(name) or self.head(it)
        inputs |= {f"Values{index}": self.pack(it) for index, it in enumerate(about["packs"])}
        return self.custom((self.look.home / about["file"]).read_text(encoding="utf-8"), inputs, output_type)
