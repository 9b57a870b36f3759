"""What must hold for the materials and the screen chain that a run has left in the stand-in, whatever the look."""

import re
import subprocess
from pathlib import Path

import unreal

PRELUDE = Path(__file__).resolve().parent.parent / "hlsl/custom_expression.hlsl"
MOST_CUSTOM_INPUTS = 32
MOST_POST_PROCESS_INPUTS = 5
MOST_COLLECTION_ENTRIES = 1024


def assets(kind):
    return [it for it in unreal._editor.assets.values() if isinstance(it, kind)]


def actors(kind):
    return [it for it in unreal._editor.actors if isinstance(it, kind)]


def collection():
    """Its values by name, in order."""
    (only,) = assets(unreal.MaterialParameterCollection)
    return {name: it._values["default_value"] for name, it in only._entries().items()}


def upstream(expression):
    return [expression, *(it for source, _ in expression._inputs.values() for it in upstream(source))]


def parameters_in(expression):
    """The name of the parameter that gives each of its floats."""
    if isinstance(expression, unreal.MaterialExpressionAppendVector):
        return [name for pin in "AB" for name in parameters_in(expression._inputs[pin][0])]
    return [expression._values["parameter_name"]] * expression._width("")


def inspect_custom(custom):
    assert len(custom._input_names) <= MOST_CUSTOM_INPUTS, len(custom._input_names)
    code = custom._values["code"]
    for name, pack, letters in re.findall(r"(\w+) = (?:int)?\(?(Values\d+)\.([xyzw]+)", code):
        given = parameters_in(custom._inputs[pack][0])
        assert {given["xyzw".index(it)] for it in letters} == {name}, f"{name} reads {given}"
    for index in re.findall(r"(?:Vectors\[|blendedAt\(|nearestAt\()(\d+)", code):
        assert int(index) < len(collection()), index


def inspect_material(material):
    assert material._outputs
    for expression in material._expressions:
        assert set(expression._inputs) == set(expression._input_names), "an input has no wire"
        assert 1 <= expression._width("") <= 4
    for custom in material._all(unreal.MaterialExpressionCustom):
        inspect_custom(custom)
    for it in material._all(unreal.MaterialExpressionCollectionParameter):
        assert it._entry_id is it._values["collection"]._entries()[it._values["parameter_name"]]._id
    for it in material._all(unreal.MaterialExpressionTextureBase):
        is_color = it._values["sampler_type"] is unreal.MaterialSamplerType.SAMPLERTYPE_COLOR
        assert is_color == it._values["texture"].get_editor_property("srgb")


def chain():
    """The instances in the level's volumes, in the order in which the engine runs them."""
    settings = [it.get_editor_property("settings") for it in actors(unreal.PostProcessVolume)]
    listed = [
        blendable._values["object"]
        for it in settings
        for blendable in it.get_editor_property("weighted_blendables").get_editor_property("array")
    ]
    return sorted(listed, key=lambda it: it._values["parent"]._values["blendable_priority"])


def inspect_chain():
    passes = [it._values["parent"] for it in chain()]
    unread = set()
    drawn = set()
    for material in passes:
        values = material._values
        read = {it._values["user_scene_texture"] for it in material._all(unreal.MaterialExpressionUserSceneTexture)}
        assert read <= drawn, f"{material.get_name()} runs before {read - drawn}"
        assert len(read) + 1 <= MOST_POST_PROCESS_INPUTS, read
        assert values["blendable_location"] is unreal.BlendableLocation.BL_SCENE_COLOR_BEFORE_DOF
        assert values["disable_pre_exposure_scale"]
        assert (values["user_scene_texture"] == "None") == (material is passes[-1])
        assert values["blendable_output_alpha"] == (unreal.MaterialProperty.MP_OPACITY in material._outputs)
        assert values["user_scene_texture"] not in drawn
        drawn.add(values["user_scene_texture"])
        unread = (unread - read) | {values["user_scene_texture"]}
    assert unread <= {"None"}, unread


def declaration(name, source, output):
    if isinstance(source, unreal.MaterialExpressionTextureBase):
        return f"Texture2D {name}, SamplerState {name}Sampler"
    if isinstance(source, (unreal.MaterialExpressionSceneTexture, unreal.MaterialExpressionUserSceneTexture)):
        return f"SceneTextureInput {name}"
    return f"float{source._width(output)} {name}".replace("float1 ", "float ")


def function_of(custom, stage):
    """The code as it is, in the function that the engine makes of it. It sees only what is wired to it."""
    lines = []
    for source in upstream(custom):
        if isinstance(source, unreal.MaterialExpressionSceneTexture):
            texture = source._values["scene_texture_id"]
            lines.append(f"static const int PPI_{texture.name[4:].title().replace('_', '')} = {texture.value};")
        elif isinstance(source, unreal.MaterialExpressionCollectionParameter):
            lines.append("using collections::MaterialCollection0;")
    inputs = [f"FMaterial{stage}Parameters Parameters", *(declaration(k, *v) for k, v in custom._inputs.items())]
    lines.append(f"float{custom._width('')} expression({', '.join(inputs)}) {{")
    code = custom._values["code"]
    # All are checked as one text, but another material does not see this one's macros.
    forgotten = [f"#undef {name}" for name in re.findall(r"^#define (\w+)", code, re.MULTILINE)]
    return "\n".join([*lines, "#line 1", code, "}", *forgotten])


def source_with(functions):
    """`functions` has the name of each one's material. The first is `n0::expression`, and so on."""
    source = PRELUDE.read_text(encoding="utf-8")
    source += (
        f"namespace collections {{ static struct {{ float4 Vectors[{len(collection())}]; }} MaterialCollection0; }}\n"
    )
    for index, (function, name) in enumerate(functions.items()):
        source += f'namespace n{index} {{\n#line 1 "{name}"\n{function}\n}}\n'
    return source


def compile_hlsl(source, *options):
    command = "clang-22 -cc1 -triple dxil-pc-shadermodel6.6-library -x hlsl -Wvector-conversion -Werror -"
    clang = subprocess.run(
        [*command.split(), *options], input=source, capture_output=True, encoding="utf-8", check=False
    )
    assert clang.returncode == 0, clang.stderr[:3000]


def type_check():
    """Gives how many Custom expressions there are."""
    functions = {}
    for material in assets(unreal.Material):
        for output, (last, _) in material._outputs.items():
            stage = "Vertex" if output is unreal.MaterialProperty.MP_WORLD_POSITION_OFFSET else "Pixel"
            for custom in (it for it in upstream(last) if isinstance(it, unreal.MaterialExpressionCustom)):
                functions[function_of(custom, stage)] = material.get_name()
    compile_hlsl(source_with(functions), "-fsyntax-only")
    return len(functions)


def inspect_all():
    assert len(collection()) <= MOST_COLLECTION_ENTRIES
    for material in assets(unreal.Material):
        inspect_material(material)
    for instance in assets(unreal.MaterialInstanceConstant):
        kinds = (unreal.MaterialExpressionParameter, unreal.MaterialExpressionTextureObjectParameter)
        for it in instance._values["parent"]._all(kinds):
            name = it._values["parameter_name"]
            assert name in instance._overrides or it._values.get("use_custom_primitive_data"), name
    for actor in actors((unreal.StaticMeshActor, unreal.SkeletalMeshActor)):
        assert len(actor._root._materials) == len(actor._root._slots), "a slot is bare"
    inspect_chain()
    assert not unreal._editor.log, unreal._editor.log
