"""Runs the recorded materials on the CPU, as a deferred renderer would, over depths and normals that it is given.

It draws untextured static meshes of one material each, with no hulls, and lights Lit ones by one sun.
"""

import math
import subprocess
from pathlib import Path

import unreal
from inspection import actors, chain, compile_hlsl, function_of, source_with

HERE = Path(__file__).resolve().parent
OUTPUTS = unreal.MaterialProperty
SCENE = unreal.SceneTextureId
COLOR = SCENE.PPI_POST_PROCESS_INPUT0.value
PRE_EXPOSURE = 0.37


def literal(*numbers):
    return f"float{len(numbers)}({', '.join(repr(float(it)) for it in numbers)})".replace("float1", "float")


class Frame:
    """Gathers the code of a frame."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.functions = {}
        self.texture_ids = {}
        self.lines = []

    def texture_id(self, name):
        return self.texture_ids.setdefault(name, len(SCENE) + 1 + len(self.texture_ids))

    def value(self, instance, expression, output):
        values = expression._values
        inputs = [self.value(instance, *expression._inputs[name]) for name in expression._input_names]
        match type(expression).__name__.removeprefix("MaterialExpression"):
            case "Custom":
                function = function_of(expression, "Pixel")
                self.functions[function] = instance.get_name()
                return f"n{list(self.functions).index(function)}::expression(Parameters, {', '.join(inputs)})"
            case "ScalarParameter":
                return literal(instance._overrides[values["parameter_name"]])
            case "VectorParameter":
                return literal(*instance._overrides.get(values["parameter_name"], (0, 0, 0))[:3])
            case "Constant":
                return literal(values["r"])
            case "AppendVector":
                return f"float{expression._width('')}({', '.join(inputs)})"
            case "ComponentMask":
                return f"{inputs[0]}.{''.join(it for it in 'rgba' if values[it])}"
            case "Transform" | "TransformPosition":
                return inputs[0]
            case "SceneTexture":
                return f"sceneInput({values['scene_texture_id'].value})"
            case "UserSceneTexture":
                return f"sceneInput({self.texture_id(values['user_scene_texture'])})"
            case "TextureObject":
                return "shadowMap, state"
            case name:
                return {
                    "WorldPosition": "position",
                    "CameraPositionWS": "eye",
                    "TextureCoordinate": "uv",
                    "ScreenPosition": "uv",
                    "ViewSize": literal(self.width, self.height),
                    "TwoSidedSign": "1.0",
                    "VertexColor": "1.0",
                    "CollectionParameter": "0.0",
                }[name]

    def output(self, instance, output, otherwise="0.0"):
        pin = instance._values["parent"]._outputs.get(output)
        return self.value(instance, *pin) if pin else otherwise

    def add_view(self, values):
        (camera,) = actors(unreal.CameraActor)
        place, lens = camera.get_actor_transform(), camera._root._values
        is_parallel = lens["projection_mode"] is unreal.CameraProjectionMode.ORTHOGRAPHIC
        zoom = 2 / lens["ortho_width"] if is_parallel else 1 / math.tan(math.radians(lens["field_of_view"] / 2))
        view = {
            **{
                name: literal(*it) for name, it in zip(("ViewForward", "ViewRight", "ViewUp"), place._axes, strict=True)
            },
            "ViewToClip[0]": literal(zoom, 0, 0, 0),
            "ViewToClip[1]": literal(0, zoom * lens["aspect_ratio"], 0, 0),
            "ViewToClip[3]": literal(0, 0, 0, is_parallel),
            # The level's own sun shines from below, and must not be followed.
            "DirectionalLightDirection": literal(0, 0, -1),
            "PreExposure": literal(PRE_EXPOSURE),
            "OneOverPreExposure": literal(1 / PRE_EXPOSURE),
        }
        self.lines += [f"View.{name} = ResolvedView.{name} = {value};" for name, value in view.items()]
        self.lines.append(f"float3 eye = {literal(*place._origin)};")
        for index, value in enumerate(values.values()):
            self.lines.append(f"collections::MaterialCollection0.Vectors[{index}] = {literal(*value)};")

    def add_surfaces(self, white_level, stencils):
        (root,) = actors(unreal.TargetPoint)
        (dome,) = [it for it in actors(unreal.StaticMeshActor) if it.get_actor_label() == "Celsmith background"]
        sun = actors(unreal.DirectionalLight)[0]
        strength = white_level * sun._root._values["intensity"] / math.pi
        self.lines += [f"defineTexture({it.value}, {self.width}, {self.height});" for it in SCENE]
        self.lines.append(f"""FOR_PIXELS({self.width}, {self.height})
            float4 geometry = sampleTexture(geometryFile, uv, false);
            float depth = geometry.x > 0.0 ? 100.0 * geometry.x : 1e6;
            float3 position = positionAt(uv, depth, eye);
            Parameters.TangentToWorld[2] = geometry.ywz;
            float light = {strength} * max(-dot(geometry.ywz, {literal(*sun.get_actor_transform()._axes[0])}), 0.0);
            store({SCENE.PPI_SCENE_DEPTH.value}, pixel, depth);
            store({SCENE.PPI_WORLD_NORMAL.value}, pixel, float4(geometry.ywz, 0.0));""")
        for draw, actor in enumerate([dome, *root.get_attached_actors()]):
            instance = actor._root._materials[0]
            is_ours = draw not in stencils
            specular, roughness = (
                self.output(instance, it, "0.5") if is_ours else "0.5"
                for it in (OUTPUTS.MP_SPECULAR, OUTPUTS.MP_ROUGHNESS)
            )
            self.lines.append(f"""if (sampleTexture(idFile, uv, false).x == {draw}.0) {{
                float3 base = {self.output(instance, OUTPUTS.MP_BASE_COLOR)};
                float3 color = {self.output(instance, OUTPUTS.MP_EMISSIVE_COLOR)} + base * light;
                storeHalves({COLOR}, pixel, color * View.PreExposure, 0.0);
                storeHalves({SCENE.PPI_BASE_COLOR.value}, pixel, base, 0.0);
                storeBytes({SCENE.PPI_SPECULAR.value}, pixel, {specular});
                storeBytes({SCENE.PPI_ROUGHNESS.value}, pixel, {roughness});
                store({SCENE.PPI_CUSTOM_STENCIL.value}, pixel, {stencils.get(draw, 0)}.0);
                store({SCENE.PPI_CUSTOM_DEPTH.value}, pixel, depth);
            }}""")
        self.lines.append("}")

    def add_pass(self, instance):
        """Gives the id of what it draws."""
        material = instance._values["parent"]
        target = self.texture_id(material._values["user_scene_texture"])
        shrink = material._values["user_texture_divisor"]
        width, height = math.ceil(self.width / shrink.x), math.ceil(self.height / shrink.y)
        color, alpha = (self.output(instance, it) for it in (OUTPUTS.MP_EMISSIVE_COLOR, OUTPUTS.MP_OPACITY))
        self.lines.append(f"""defineTexture({target}, {width}, {height});
            FOR_PIXELS({width}, {height}) storeHalves({target}, pixel, {color}, {alpha}); }}""")
        return target


def draw(folder, width, height, values, stencils):
    """Reads and writes the files that textures.c names. `values` are the collection's.

    `stencils` has a value for each draw, from 1, that stands for an object of the level's and bears no mark of ours.
    """
    white_level = values["white_level"][0]
    frame = Frame(width, height)
    frame.add_view(values)
    frame.add_surfaces(white_level, stencils)
    picture = [COLOR, *map(frame.add_pass, chain())][-1]
    body = "\n".join(frame.lines)
    source = f"""{source_with(frame.functions)}
        {(HERE / "frame.hlsl").read_text(encoding="utf-8")}
        SceneTextureInput sceneInput(int id) {{ SceneTextureInput made; made.ID = id; return made; }}
        export int drawFrame() __asm__("drawFrame");
        export int drawFrame() {{
            Texture2D shadowMap;
            SamplerState state;
            shadowMap.id = shadowFile;
            {body}
            FOR_PIXELS({width}, {height})
                store({picture}, pixel, sampleTexture({picture}, uv, false) / {PRE_EXPOSURE * white_level});
            }}
            return {picture};
        }}"""
    compile_hlsl(source, "-emit-llvm", "-disable-llvm-passes", "-o", folder / "frame.ll")
    # clang's code for the device is plain enough to be compiled again for this machine.
    link = ["clang-22", "-Wno-override-module", "frame.ll", HERE / "textures.c", "-lm", "-o", "frame"]
    subprocess.run(link, cwd=folder, check=True)
    subprocess.run([folder / "frame"], cwd=folder, check=True)
