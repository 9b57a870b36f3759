"""Runs exports' scripts as a user would, against the stand-in. Arguments: a scenario, and the folders that it takes.

unreal_test.cpp makes the exports, and says what is in each.
"""

import enum
import json
import math
import re
import runpy
import sys
from pathlib import Path

import unreal
from drawing import draw
from inspection import actors, assets, chain, collection, inspect_all, type_check

EDITOR = unreal._editor
ACTORS = unreal.EditorActorSubsystem()
OUTPUTS = unreal.MaterialProperty
ALL_PARTS = ["--screen", "--rig", "--camera", "--tone", "--backdrop"]
MESH_ACTORS = (unreal.StaticMeshActor, unreal.SkeletalMeshActor)


def run(folder, *arguments):
    sys.argv = [str(Path(folder) / "apply_look.py"), *arguments]
    runpy.run_path(sys.argv[0], run_name="__main__")


def error_of(folder, *arguments):
    try:
        run(folder, *arguments)
    except RuntimeError as error:
        return str(error)
    return "(it did not fail)"


def assert_near(found, expected, tolerance=1e-3):
    assert math.dist(found, expected) <= tolerance, f"{found} is not {expected}"


def asset(name):
    return EDITOR.assets["/Game/Celsmith/test/" + name]


def labelled(label):
    (actor,) = [it for it in EDITOR.actors if it.get_actor_label() == label]
    return actor


def hulls():
    return [it for it in actors(MESH_ACTORS) if it.get_actor_label().endswith(" hull")]


def compiles():
    return {it.get_name(): it._compiles for it in assets(unreal.Material)}


def pixel_code(material):
    mask, _ = material._outputs[OUTPUTS.MP_EMISSIVE_COLOR]
    return mask._inputs["Input"][0]._values["code"]


def spawn(kind, *tags):
    return ACTORS.spawn_actor_from_class(kind, unreal.Vector(0, 0, 0))._with(tags=list(tags))


def own_actor(slot, *tags):
    actor = spawn(unreal.StaticMeshActor, *tags)
    slots = [unreal.StaticMaterial()._with(material_slot_name=slot)]
    actor._root.set_static_mesh(unreal.StaticMesh()._with(static_materials=slots))
    return actor


def builds(folder):
    run(folder, *ALL_PARTS)
    for variant in json.loads((Path(folder) / "look.json").read_bytes())["variants"]:
        run(folder, "--variant", variant["name"])
        inspect_all()
    assert set(compiles().values()) == {1}, f"compiles: {compiles()}"
    assert max(it._changes_heard for it in assets(unreal.Material)) <= 2, "a property made its material compile"
    assert all(it._has_own_normals for it in assets((unreal.StaticMesh, unreal.SkeletalMesh)))
    customs = [it for material in assets(unreal.Material) for it in material._all(unreal.MaterialExpressionCustom)]
    print(json.dumps({"codes": type_check(), "passes": len(chain()), "inputs": max(len(it._inputs) for it in customs)}))


def adds_only_what_is_asked(folder):
    run(folder, "--no-model")
    assert not EDITOR.actors
    run(folder)
    assert {type(it) for it in EDITOR.actors} == {unreal.TargetPoint, unreal.StaticMeshActor}
    assert collection()["follows_level_sun"].r == 1
    assert collection()["shadow_origin"].a == 0
    before = set(EDITOR.actors)
    fog = spawn(unreal.ExponentialHeightFog)
    fog._root._with(fog_density=0.5, fog_inscattering_luminance=unreal.LinearColor(0.1, 0.2, 0.3, 1))
    EDITOR.console["r.SceneColorFormat"] = 3
    run(folder, "--screen")
    (volume,) = set(EDITOR.actors) - before - {fog}
    assert list(volume._values["settings"]._values) == ["weighted_blendables"]
    assert_near(collection()["level_fog"], (0.1, 0.2, 0.3, 0.024))
    assert "r.SceneColorFormat=4" in EDITOR.log[0]


def values_and_axes_arrive(folder):
    run(folder, *ALL_PARTS)
    assert_near([asset("MI_toon_piece")._overrides["toon_bands_threshold"]], [0.62], 1e-6)
    assert_near(labelled("Celsmith camera").get_actor_transform()._origin, (100, 300, 200))
    assert_near(labelled("Celsmith light key").get_actor_transform()._axes[0], (-1, 0, 0))

    values = collection()
    names = list(values)
    code = pixel_code(asset("M_toon"))
    first = int(re.search(r"return (\d+) \+ \(4 \* light \+ field\) \* 1;", code)[1])
    fields = [light + field for light in ("key", "lamp") for field in ("_color", "_direction", "_position", "_shape")]
    assert names[first : first + 8] == fields
    assert "int light_count = 2;" in code
    assert_near(values["key_direction"], (1, 0, 0, 0))
    assert_near(values["lamp_color"], (2, 0, 0, 1))
    assert_near(values["lamp_shape"][2:], (3, 1))
    assert values["follows_level_sun"].r == 0

    # The material's idea of the capture is where the capture is.
    capture = labelled("Celsmith shadow")._root
    place = capture.get_world_transform()
    assert_near(place._axes[0], (-1, 0, 0))
    assert_near(values["shadow_origin"], (*place._origin, capture._values["ortho_width"]))
    assert_near(values["shadow_right"][:3], place._axes[1])
    assert_near(values["shadow_up"][:3], place._axes[2])
    (depths,) = asset("M_toon")._all(unreal.MaterialExpressionTextureObject)
    assert depths._values["texture"] is capture._values["texture_target"]
    assert capture._values["hidden_actors"] == hulls() != []
    assert OUTPUTS.MP_WORLD_POSITION_OFFSET in asset("M_toon_hull")._outputs


def updates_in_place(folder, with_other_value, with_other_wiring):
    run(folder, *ALL_PARTS)
    level, project, imports = list(EDITOR.actors), dict(EDITOR.assets), list(EDITOR.imports)
    entries = asset("MPC_test")._entries()
    entries["white_level"]._with(default_value=unreal.LinearColor(5, 0, 0, 0))
    run(folder)
    run(with_other_value)
    assert (EDITOR.actors, EDITOR.assets, EDITOR.imports) == (level, project, imports)
    assert set(compiles().values()) == {1}
    assert_near([asset("MI_toon_piece")._overrides["toon_bands_threshold"]], [0.25], 1e-6)
    assert collection()["white_level"].r == 5

    run(with_other_wiring)
    inspect_all()
    assert asset("M_toon") is project["/Game/Celsmith/test/M_toon"]
    assert compiles()["M_toon"] == 2
    assert not hulls()
    assert not actors(unreal.PointLight)
    assert set(EDITOR.actors) < set(level)
    assert EDITOR.imports == [*imports, "sample.glb"]


def masks_survive_merging(folder):
    run(folder, "--screen")
    (merged,) = set(actors(MESH_ACTORS)) - set(hulls())
    code = pixel_code(chain()[-1]._values["parent"])
    table = re.findall(r"float4\(([-\d.]+),", re.search(r"read_post_cel_objects\(.*?\};", code, re.DOTALL)[0])
    top = float(re.search(r"\? ([\d.]+) - code", code)[1])
    listed = [table[2 * round(top - 255 * it._overrides["id_as_roughness"])] for it in merged._root._materials.values()]
    assert listed == ["0", "1"], listed
    # The level's objects, and those of them that have the stencil value.
    assert (table[-6], table[-4]) == ("0", "1")
    assert all(OUTPUTS.MP_ROUGHNESS in it._values["parent"]._outputs for it in merged._root._materials.values())


def head_in_world(mesh):
    return unreal.MathLibrary.transform_location(mesh.get_world_transform(), mesh._data[24])


def each_instance_has_its_head(folder, *centres):
    run(folder)
    roots = actors(unreal.TargetPoint)
    for root, centre in zip(roots, centres, strict=True):
        for actor in root.get_attached_actors(True, True):
            assert_near(head_in_world(actor._root), json.loads(centre), 0.01)

    # A copy, such as the editor makes, a metre along X.
    original = roots[0].get_attached_actors()[0]._root
    copy = spawn(unreal.TargetPoint, *roots[0]._values["tags"])
    copy._root._relative._origin = unreal.Vector(100, 0, 0)
    body = spawn(type(original._owner))._root
    body._values, body._slots, body._relative = original._values, original._slots, original._relative
    body._parent = copy._root
    run(folder)
    inspect_all()
    assert_near(head_in_world(body) - head_in_world(original), (100, 0, 0))
    assert len(body._owner.get_attached_actors()) == 1
    readers = [it for material in assets(unreal.Material) for it in material._expressions]
    assert {it._values.get("primitive_data_index") for it in readers} - {None} == set(body._data)
    for mesh in assets(unreal.SkeletalMesh):
        assert all("material_interface" in it._values for it in mesh._values["materials"])


def switches_variants(folder):
    run(folder, "--screen", "--rig")
    values = collection()
    first = list(values).index("bands_threshold")
    assert f"toon_bands_threshold = cel.blendedAt({first}).x;" in pixel_code(asset("M_toon"))
    assert_near([it.r for it in list(values.values())[first : first + 2]], (0.62, 0.25))
    assert_near([values[it].g for it in ("key_color", "key_color_night")], (1, 0.5))
    assert values["variant"] == (0, 0, 0, 0)
    assert not chain()
    run(folder, "--variant", "night")
    assert collection()["variant"] == (1, 1, 0, 0)
    assert_near([labelled("Celsmith light key")._root._values["intensity"]], [math.pi / 2])
    assert chain()
    assert "no variant noon" in error_of(folder, "--variant", "noon")


def blended_surfaces_keep_their_place(with_lines, with_cel):
    passes = unreal.MaterialTranslucencyPass
    for folder, expected in ((with_lines, passes.MTP_BEFORE_DOF), (with_cel, passes.MTP_AFTER_DOF)):
        run(folder)
        assert asset("M_toon")._values["blend_mode"] is unreal.BlendMode.BLEND_TRANSLUCENT
        assert asset("M_toon")._values["translucency_pass"] is expected


def dresses_own_actors(folder):
    floor, hero = own_actor("floor"), own_actor("piece", "Player")
    EDITOR.selected = [floor, hero]
    run(folder)
    assert not EDITOR.imports
    assert EDITOR.selected == [floor, hero]
    assert (floor._root._materials, floor._values["tags"]) == ({}, [])
    assert hero._root._materials == {0: asset("MI_toon_piece")}
    assert hero.actor_has_tag("Player")
    EDITOR.selected = []
    run(folder)
    assert set(EDITOR.actors) == {floor, hero, *hero.get_attached_actors()}
    assert hero.get_attached_actors() == hulls() != []


def takes_over_the_first_release(folder):
    """That tagged the model that it imported one way, and its hulls, lights, camera and volume another."""
    material = unreal._keep("/Game/Celsmith/test/M_toon", unreal.Material)
    unreal.MaterialEditingLibrary.create_material_expression(material, unreal.MaterialExpressionAppendVector)
    instance = unreal._keep("/Game/Celsmith/test/MI_toon_piece", unreal.MaterialInstanceConstant)
    imported, own = own_actor("toon_piece", "Celsmith test model"), own_actor("piece")
    kinds = (unreal.StaticMeshActor, unreal.DirectionalLight, unreal.CameraActor, unreal.PostProcessVolume)
    earlier = [spawn(kind, "Celsmith test") for kind in kinds]
    earlier[0]._root._parent = own._root
    run(folder)
    inspect_all()
    assert not set(earlier) & set(EDITOR.actors)
    assert imported._root._materials == own._root._materials == {0: instance}
    assert instance._values["parent"] is material
    assert [len(actors(kind)) for kind in kinds] == [4, 1, 1, 2]


def takes_over_a_first_release_of_another_name(folder):
    """That called it `look`, since its name has no letter of ASCII."""
    imported, volume = own_actor("toon_piece", "Celsmith look model"), spawn(unreal.PostProcessVolume, "Celsmith look")
    for _ in range(2):
        run(folder)
        assert volume not in EDITOR.actors and imported._root._materials
        assert len(actors(unreal.StaticMeshActor)) == 2


def failures_are_errors(folder):
    library = unreal.MaterialEditingLibrary
    for name in ("connect_material_expressions", "connect_material_property"):
        connect = getattr(library, name)
        setattr(library, name, lambda *_: False)
        assert "Cannot wire" in error_of(folder)
        setattr(library, name, connect)
    run(folder)
    inspect_all()
    unreal.MaterialProperty = enum.Enum("MaterialProperty", [it.name for it in OUTPUTS][:-1])
    assert "5.7" in error_of(folder)


def draws(folder, width, height, variant, draw_of_the_level, its_stencil):
    """`variant` is what a game sets the collection's entry of that name to."""
    run(folder, *ALL_PARTS)
    settings = {"variant": json.loads(variant), "white_level": (4, 0, 0, 0), "smooth_lines": (0, 0, 0, 0)}
    draw(Path(folder), int(width), int(height), collection() | settings, {int(draw_of_the_level): int(its_stencil)})


def checks_itself(folder, drawn):
    """`drawn` holds what the engine is to draw: red, green, blue and coverage, as bytes. Prints the log."""
    data = Path(drawn).read_bytes()

    def linear(byte):
        return byte / 255 / 12.92 if byte <= 10 else ((byte / 255 + 0.055) / 1.055) ** 2.4

    def paint(capture):
        if capture._values["capture_source"] is unreal.SceneCaptureSource.SCS_SCENE_DEPTH:
            return [unreal.LinearColor(300 if it else 1e6, 0, 0, 0) for it in data[3::4]]
        assert_near(capture.get_world_transform()._origin, labelled("Celsmith camera").get_actor_transform()._origin)
        return [unreal.LinearColor(*map(linear, data[at : at + 3]), 1) for at in range(0, len(data), 4)]

    EDITOR.paint = paint
    run(folder)
    level, settings = list(EDITOR.actors), collection()
    assert "Save or discard" in error_of(folder, "--check")
    assert EDITOR.actors == level
    EDITOR.is_level_dirty = False
    run(folder, "--check")
    assert collection() == settings
    assert EDITOR.values_in_world["follows_level_sun"].r == EDITOR.values_in_world["smooth_lines"].r == 0
    assert hulls()
    print(*EDITOR.log, sep="\n")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
