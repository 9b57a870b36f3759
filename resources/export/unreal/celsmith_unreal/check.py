"""Draws the reference view in a blank level, and prints how closely it matches Celsmith's own picture."""

from typing import Any

import unreal

from .collection import set_in_world
from .editor import Description, Look, move, set_properties, spawn
from .models import update_models
from .parts import PARTS, make_orthographic, settings_with, sky_distance, update_parts
from .png import Pixel, read_png

TOLERANCE = 4
REFERENCES = ["reference.png", "reference_unsmoothed.png"]


def match(ours: list[Pixel], theirs: list[Pixel], covered: list[bool]) -> float:
    """Of the pixels that the model covers, the share within 4/255. Pixels that differ elsewhere count too."""
    counted = alike = 0
    for one, other, is_covered in zip(ours, theirs, covered, strict=True):
        agrees = max(abs(a - b) for a, b in zip(one, other, strict=True)) <= TOLERANCE
        counted += is_covered or not agrees
        alike += is_covered and agrees
    return alike / counted if counted else 1.0


def add_capture(look: Look) -> Any:
    about = look.json["camera"]
    actor = spawn(unreal.SceneCapture2D, "Celsmith check", look.tag("check"))
    move(actor, about)
    capture = actor.get_editor_property("capture_component2d")
    if about["ortho_width"] > 0:
        make_orthographic(capture, about["ortho_width"])
    unsmoothed = [
        set_properties(unreal.EngineShowFlagsSetting(), show_flag_name=name, enabled=False)
        for name in ("AntiAliasing", "TemporalAA", "MotionBlur")
    ]
    return set_properties(
        capture,
        fov_angle=about["horizontal_fov"],
        capture_every_frame=False,
        always_persist_rendering_state=True,
        show_flag_settings=unsmoothed,
    )


def draw(world: Any, capture: Any, source: Any, size: tuple[int, int]) -> Any:
    target = unreal.RenderingLibrary.create_render_target2d(world, *size, unreal.TextureRenderTargetFormat.RTF_RGBA32F)
    set_properties(capture, capture_source=source, texture_target=target)
    # The exposure and the engine's shadows follow the frames before.
    for _ in range(4):
        capture.capture_scene()
    texels = unreal.RenderingLibrary.read_render_target_raw(world, target, False)
    if not texels:
        raise RuntimeError("Cannot read the picture back")
    return texels


def open_blank_level() -> Any:
    if unreal.EditorLoadingAndSavingUtils.get_dirty_map_packages():
        raise RuntimeError("The check opens a blank level. Save or discard the changes to this one first.")
    return unreal.EditorLoadingAndSavingUtils.new_blank_map(False)


def check(look: Look, world: Any, instances: Description) -> None:
    update_models(look, instances, [], may_place=True)
    update_parts(look, list(PARTS), instances)
    set_in_world(look, world, settings_with(look, list(PARTS)) | {"smooth_lines": [0, 0, 0, 0]})
    capture = add_capture(look)
    unreal.AutomationLibrary.finish_loading_before_screenshot()
    for actor in look.actors("rig shadow"):
        actor.get_editor_property("capture_component2d").capture_scene()

    references = {file: read_png(look.home / file) for file in REFERENCES}
    size = references[REFERENCES[0]][:2]
    colors = draw(world, capture, unreal.SceneCaptureSource.SCS_FINAL_COLOR_HDR, size)
    drawn = [(it.r, it.g, it.b) for it in (color.to_color(True) for color in colors)]
    sky = sky_distance(look)
    covered = [it.r < sky for it in draw(world, capture, unreal.SceneCaptureSource.SCS_SCENE_DEPTH, size)]
    for file, (_, _, pixels) in references.items():
        unreal.log(f"Celsmith: {100 * match(pixels, drawn, covered):.1f}% of pixels match {file}")
