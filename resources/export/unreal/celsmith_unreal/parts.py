"""What a level gets only when it is asked for. Once it has a part, every run brings that up to date."""

import math
from collections.abc import Callable
from typing import Any

import unreal

from .collection import Settings
from .editor import ACTORS, ASSETS, Description, Look, add_tag, move, set_properties, spawn
from .materials import open_shadow_map
from .models import HULL

LIGHTS = {"sun": unreal.DirectionalLight, "point": unreal.PointLight, "spot": unreal.SpotLight}
AT_ORIGIN = {"position": [0, 0, 0], "forward": [1, 0, 0]}
# Of the engine's plane and sphere, in centimetres.
SHAPE_RADIUS = 50


class Part:
    """Hands out the actors of an earlier run again, so that references to them hold."""

    def __init__(self, look: Look, name: str, instances: Description) -> None:
        self.look = look
        self.name = name
        self.instances = instances
        self.unclaimed = look.actors(name)

    def actor(self, kind: Any, label: str, place: Description = AT_ORIGIN) -> Any:
        tag = self.look.tag(f"{self.name} {label}")
        actor = next((it for it in self.unclaimed if it.actor_has_tag(tag) and type(it) is kind), None)
        if actor is None:
            actor = spawn(kind, "Celsmith " + label, tag)
            add_tag(actor, self.look.tag(self.name))
        else:
            self.unclaimed.remove(actor)
        move(actor, place)
        return actor

    def volume(self, label: str, **values: Any) -> None:
        volume = self.actor(unreal.PostProcessVolume, label)
        set_properties(volume, settings=set_properties(volume.get_editor_property("settings"), **values), unbound=True)

    def shape(self, label: str, mesh: str, place: Description, instance: str) -> None:
        component = self.actor(unreal.StaticMeshActor, label, place).get_editor_property("static_mesh_component")
        component.set_static_mesh(ASSETS.load_asset("/Engine/BasicShapes/" + mesh))
        component.set_material(0, self.instances[instance])
        component.set_cast_shadow(False)
        component.set_collision_profile_name("NoCollision")


def add_screen(part: Part) -> None:
    passes = [
        set_properties(unreal.WeightedBlendable(), weight=1.0, object=part.instances[name])
        for name in part.look.variant["screen"]
    ]
    part.volume("screen chain", weighted_blendables=set_properties(unreal.WeightedBlendables(), array=passes))
    if len(passes) > 1 and unreal.SystemLibrary.get_console_variable_int_value("r.SceneColorFormat") < 4:
        unreal.log_warning("The screen chain needs r.SceneColorFormat=4. README.md tells where to set it.")


def add_light(part: Part, about: Description) -> None:
    light = part.actor(LIGHTS[about["kind"]], "light " + about["name"], about).get_editor_property("light_component")
    light.set_light_color(unreal.LinearColor(*about["color"], 1))
    light.set_cast_shadows(about["shadows"])
    if about["kind"] == "sun":
        # The level's own sun keeps the sky.
        set_properties(light, atmosphere_sun_light=False)
    else:
        set_properties(
            light, use_inverse_squared_falloff=False, light_falloff_exponent=2.0, attenuation_radius=about["range"]
        )
    if about["kind"] == "spot":
        inner = about["half_angle"] * (1 - about["softness"])
        set_properties(light, outer_cone_angle=about["half_angle"], inner_cone_angle=inner)
    # At this strength a matte surface shows its own colour.
    light.set_intensity(about["intensity"] * math.pi)


def make_orthographic(capture: Any, width: float) -> None:
    """With depths that start at the capture itself."""
    set_properties(
        capture,
        projection_type=unreal.CameraProjectionMode.ORTHOGRAPHIC,
        ortho_width=width,
        auto_calculate_ortho_planes=False,
        update_ortho_planes=False,
    )


def add_rig(part: Part) -> None:
    for about in part.look.variant["lights"]:
        add_light(part, about)
    if shadow := part.look.variant["shadow"]:
        capture = part.actor(unreal.SceneCapture2D, "shadow", shadow).get_editor_property("capture_component2d")
        make_orthographic(capture, shadow["width"])
        set_properties(
            capture,
            capture_source=unreal.SceneCaptureSource.SCS_SCENE_DEPTH,
            texture_target=open_shadow_map(part.look),
            capture_every_frame=True,
            hidden_actors=part.look.actors(HULL),
        )


def add_camera(part: Part) -> None:
    about = part.look.json["camera"]
    modes = unreal.CameraProjectionMode
    camera = part.actor(unreal.CameraActor, "camera", about).get_editor_property("camera_component")
    set_properties(
        camera,
        field_of_view=about["horizontal_fov"],
        aspect_ratio=about["aspect"],
        projection_mode=modes.ORTHOGRAPHIC if about["ortho_width"] > 0 else modes.PERSPECTIVE,
    )
    if about["ortho_width"] > 0:
        set_properties(camera, ortho_width=about["ortho_width"])


def add_tone(part: Part) -> None:
    """Switches off what would change the picked colours."""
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
    part.volume("tone", **neutral, **{"override_" + name: True for name in neutral})


def sky_distance(look: Look) -> float:
    return float(next(it for it in look.json["collection"] if it["name"] == "sky_distance")["value"][0])


def add_backdrop(part: Part) -> None:
    variant = part.look.variant
    dome = AT_ORIGIN | {"scale": 2 * sky_distance(part.look) / SHAPE_RADIUS}
    part.shape("background", "Sphere", dome, variant["background"])
    if ground := variant["ground"]:
        part.shape("ground", "Plane", ground | {"scale": ground["scale"] * 100 / SHAPE_RADIUS}, ground["instance"])


PARTS: dict[str, Callable[[Part], None]] = {
    "screen": add_screen,
    "rig": add_rig,
    "camera": add_camera,
    "tone": add_tone,
    "backdrop": add_backdrop,
}


def update_parts(look: Look, names: list[str], instances: Description) -> None:
    for name in names:
        part = Part(look, name, instances)
        PARTS[name](part)
        for actor in part.unclaimed:
            ACTORS.destroy_actor(actor)


def level_fog() -> list[float]:
    """The colour of the level's height fog, and its density for each metre of a level ray at the fog's own height."""
    for actor in ACTORS.get_all_level_actors():
        if isinstance(actor, unreal.ExponentialHeightFog):
            fog = actor.get_editor_property("component")
            color = fog.get_editor_property("fog_inscattering_luminance")
            # A black one takes its colour from the sky atmosphere, which is not known here.
            if max(color.r, color.g, color.b) > 0:
                # Its own unit is for each ten metres, and both its integral and its falloff are in base 2.
                return [color.r, color.g, color.b, fog.get_editor_property("fog_density") / 10 * math.log(2) ** 2]
    return [0, 0, 0, 0]


def settings_with(look: Look, names: list[str]) -> Settings:
    """What the collection must hold for the open level, once it has those parts."""
    shadow = look.variant["shadow"] if "rig" in names else None
    nothing = [0.0] * 4
    return {
        "variant": [look.variant_index, look.variant_index, 0, 0],
        "level_fog": level_fog(),
        "follows_level_sun": [float("rig" not in names), 0, 0, 0],
        "shadow_origin": [*shadow["position"], shadow["width"]] if shadow else nothing,
        "shadow_right": [*shadow["right"], 0] if shadow else nothing,
        "shadow_up": [*shadow["up"], 0] if shadow else nothing,
    }
