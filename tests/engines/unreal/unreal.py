"""Stands in for the module of Unreal's editor. Its public names are those of Epic's Python reference that we use.

It is strict: an unknown class, property or pin fails, and so does a value of the wrong type. It draws nothing. Names that
start with an underscore are its own, and hold what the tests look at.
"""

import copy
import enum
import functools
import inspect
import json
import math
import struct
import typing
from collections import ChainMap
from pathlib import Path


class _Editor:
    """The project and its open level."""

    def __init__(self):
        self.assets = {}
        self.objects = {}
        self.actors = []
        self.selected = []
        self.log = []
        self.imports = []
        self.values_in_world = {}
        self.is_level_dirty = False
        self.console = {"r.SceneColorFormat": 4}
        # Gives the texels that a scene capture draws.
        self.paint = lambda capture: []


_editor = _Editor()


AttachmentRule = enum.Enum("AttachmentRule", "KEEP_RELATIVE SNAP_TO_TARGET")
AutoExposureMethod = enum.Enum("AutoExposureMethod", "AEM_MANUAL")
BlendableLocation = enum.Enum("BlendableLocation", "BL_SCENE_COLOR_BEFORE_DOF")
BlendMode = enum.Enum("BlendMode", "BLEND_OPAQUE BLEND_MASKED BLEND_TRANSLUCENT")
CameraProjectionMode = enum.Enum("CameraProjectionMode", "PERSPECTIVE ORTHOGRAPHIC")
ComponentMobility = enum.Enum("ComponentMobility", "STATIC MOVABLE")
CustomMaterialOutputType = enum.Enum("CustomMaterialOutputType", "CMOT_FLOAT1 CMOT_FLOAT2 CMOT_FLOAT3 CMOT_FLOAT4")
InterchangeVertexColorImportOption = enum.Enum("InterchangeVertexColorImportOption", "IVCIO_REPLACE")
MaterialDecalResponse = enum.Enum("MaterialDecalResponse", "MDR_NONE MDR_COLOR_NORMAL_ROUGHNESS")
MaterialDomain = enum.Enum("MaterialDomain", "MD_SURFACE MD_POST_PROCESS")
MaterialPositionTransformSource = enum.Enum(
    "MaterialPositionTransformSource", "TRANSFORMPOSSOURCE_LOCAL TRANSFORMPOSSOURCE_WORLD"
)
MaterialProperty = enum.Enum(
    "MaterialProperty",
    "MP_EMISSIVE_COLOR MP_OPACITY MP_OPACITY_MASK MP_BASE_COLOR MP_SPECULAR MP_ROUGHNESS MP_WORLD_POSITION_OFFSET",
)
MaterialSamplerType = enum.Enum("MaterialSamplerType", "SAMPLERTYPE_COLOR SAMPLERTYPE_LINEAR_COLOR")
MaterialShadingModel = enum.Enum("MaterialShadingModel", "MSM_UNLIT MSM_DEFAULT_LIT")
MaterialTranslucencyPass = enum.Enum("MaterialTranslucencyPass", "MTP_BEFORE_DOF MTP_AFTER_DOF")
MaterialVectorCoordTransform = enum.Enum("MaterialVectorCoordTransform", "TRANSFORM_WORLD")
MaterialVectorCoordTransformSource = enum.Enum("MaterialVectorCoordTransformSource", "TRANSFORMSOURCE_LOCAL")
PropertyAccessChangeNotifyMode = enum.Enum("PropertyAccessChangeNotifyMode", "DEFAULT NEVER")
SceneCaptureSource = enum.Enum("SceneCaptureSource", "SCS_SCENE_DEPTH SCS_FINAL_COLOR_HDR")
SceneTextureId = enum.Enum(
    "SceneTextureId",
    "PPI_POST_PROCESS_INPUT0 PPI_SCENE_DEPTH PPI_BASE_COLOR PPI_SPECULAR PPI_ROUGHNESS PPI_WORLD_NORMAL "
    "PPI_CUSTOM_DEPTH PPI_CUSTOM_STENCIL",
)
TextureAddress = enum.Enum("TextureAddress", "TA_WRAP TA_CLAMP")
TextureCompressionSettings = enum.Enum("TextureCompressionSettings", "TC_BC7 TC_EDITOR_ICON")
TextureFilter = enum.Enum("TextureFilter", "TF_NEAREST TF_TRILINEAR")
TextureRenderTargetFormat = enum.Enum("TextureRenderTargetFormat", "RTF_R32F RTF_RGBA32F")


def _fits(value, kind):
    if typing.get_origin(kind) is list:
        return isinstance(value, list) and all(_fits(it, typing.get_args(kind)[0]) for it in value)
    return type(value) in (int, float) if kind is float else isinstance(value, kind)


def _checked(value, kind):
    if not _fits(value, kind):
        raise TypeError(f"{value!r} is no {kind}")
    return value


def _detached(value):
    """Changing a struct or an array that was read, or handed over, does not change its owner."""
    if isinstance(value, list):
        return [_detached(it) for it in value]
    return value.copy() if isinstance(value, StructBase) else value


@functools.cache
def _properties_of(kind):
    return ChainMap(*(inspect.get_annotations(it) for it in kind.__mro__))


class _Properties:
    """A class's annotations are its editor properties. They are not attributes."""

    def __init__(self):
        self._values = {}

    def __setattr__(self, name, value):
        if not name.startswith("_"):
            raise AttributeError(name)
        super().__setattr__(name, value)

    def _kind_of(self, name):
        kinds = _properties_of(type(self))
        if name not in kinds:
            raise AttributeError(f"{type(self).__name__} has no property {name}")
        return kinds[name]

    def get_editor_property(self, name):
        kind = self._kind_of(name)
        is_empty_at_first = typing.get_origin(kind) is list or issubclass(kind, (int, float, str, StructBase))
        return _detached(self._values.get(name, kind() if is_empty_at_first else None))

    def set_editor_property(self, name, value, notify_mode=PropertyAccessChangeNotifyMode.DEFAULT):
        self._values[name] = _detached(_checked(value, self._kind_of(name)))
        if notify_mode is not PropertyAccessChangeNotifyMode.NEVER:
            self._on_change()

    def _on_change(self):
        pass

    def _with(self, **values):
        for name, value in values.items():
            self.set_editor_property(name, value, PropertyAccessChangeNotifyMode.NEVER)
        return self


class StructBase(_Properties):
    def copy(self):
        made = copy.copy(self)
        made._values = dict(self._values)
        return made


class Object(_Properties):
    def __init__(self):
        super().__init__()
        self._path = f"/Engine/Transient.{type(self).__name__}_{len(_editor.objects)}"
        self._metadata = {}
        _editor.objects[self._path] = self

    def get_name(self):
        return self._path.replace(".", "/").rpartition("/")[2]

    def get_path_name(self):
        return self._path

    def modify(self):
        return True


class Vector(typing.NamedTuple):
    x: float
    y: float
    z: float

    def __sub__(self, other):
        return Vector(*(a - b for a, b in zip(self, other, strict=True)))


class IntPoint(typing.NamedTuple):
    x: int
    y: int


class Color(typing.NamedTuple):
    b: int
    g: int
    r: int
    a: int


class LinearColor(typing.NamedTuple):
    r: float
    g: float
    b: float
    a: float

    def to_color(self, use_srgb=True):
        def byte(it):
            encoded = it if not use_srgb else 12.92 * it if it <= 0.0031308 else 1.055 * it ** (1 / 2.4) - 0.055
            return min(round(255 * encoded), 255)

        return Color(byte(self.b), byte(self.g), byte(self.r), 255)


class SoftObjectPath:
    def __init__(self, path_string):
        self._path = _checked(path_string, str)


def _dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def _cross(a, b):
    return Vector(*(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)))


def _unit(vector):
    return Vector(*(it / math.hypot(*vector) for it in vector))


class Rotator:
    def __init__(self, forward=(1, 0, 0), up=(0, 0, 1)):
        right = _unit(_cross(up, forward))
        self._axes = [_unit(forward), right, _cross(_unit(forward), right)]


class Transform:
    def __init__(self):
        self._origin = Vector(0, 0, 0)
        self._axes = Rotator()._axes
        self._scale = 1

    def _turned(self, vector):
        return Vector(*(_dot(vector, column) for column in zip(*self._axes, strict=True)))


class MathLibrary:
    @staticmethod
    def make_rot_from_x(x):
        return Rotator(_checked(x, Vector), (0, 0, 1) if abs(_unit(x).z) < 0.9999 else (1, 0, 0))

    @staticmethod
    def make_rot_from_xz(x, z):
        return Rotator(_checked(x, Vector), _checked(z, Vector))

    @staticmethod
    def transform_location(t, location):
        return Vector(*(o + t._scale * it for o, it in zip(t._origin, t._turned(location), strict=True)))

    @staticmethod
    def inverse_transform_location(t, location):
        return Vector(*(_dot(location - t._origin, axis) / t._scale for axis in t._axes))


# Textures and materials


class Texture(Object):
    srgb: bool
    virtual_texture_streaming: bool
    flip_green_channel: bool
    compression_settings: TextureCompressionSettings
    filter: TextureFilter


class Texture2D(Texture):
    address_x: TextureAddress
    address_y: TextureAddress


class TextureRenderTarget2D(Texture):
    render_target_format: TextureRenderTargetFormat
    clear_color: LinearColor
    size_x: int
    size_y: int


class CollectionVectorParameter(StructBase):
    parameter_name: str
    default_value: LinearColor

    def __init__(self):
        super().__init__()
        self._id = object()


class CollectionScalarParameter(StructBase):
    pass


class MaterialParameterCollection(Object):
    scalar_parameters: list[CollectionScalarParameter]
    vector_parameters: list[CollectionVectorParameter]

    def _entries(self):
        return {it._values["parameter_name"]: it for it in self._values["vector_parameters"]}


class MaterialInterface(Object):
    pass


class Material(MaterialInterface):
    material_domain: MaterialDomain
    blend_mode: BlendMode
    shading_model: MaterialShadingModel
    two_sided: bool
    translucency_pass: MaterialTranslucencyPass
    material_decal_response: MaterialDecalResponse
    used_with_skeletal_mesh: bool
    used_with_morph_targets: bool
    blendable_location: BlendableLocation
    blendable_priority: int
    blendable_output_alpha: bool
    disable_pre_exposure_scale: bool
    user_scene_texture: str
    user_texture_divisor: IntPoint

    def __init__(self):
        super().__init__()
        self._expressions = []
        self._outputs = {}
        self._changes_heard = 0
        self._compiles = 0

    def _on_change(self):
        self._changes_heard += 1
        self._compiles += bool(self._outputs)

    def _all(self, kind):
        return [it for it in self._expressions if isinstance(it, kind)]


class MaterialInstanceConstant(MaterialInterface):
    parent: MaterialInterface

    def __init__(self):
        super().__init__()
        self._overrides = {}


class MaterialExpression(Object):
    desc: str
    _input_names = ()
    # How many floats each output has. The first is also called "".
    _widths = (("", 3),)

    def __init__(self):
        super().__init__()
        self._material = None
        self._inputs = {}

    def _on_change(self):
        self._material._on_change()

    def _width(self, output):
        return dict(self._widths)[output or self._widths[0][0]]

    def _width_of_input(self, name):
        source, output = self._inputs[name]
        return source._width(output)


class MaterialExpressionWorldPosition(MaterialExpression):
    pass


class MaterialExpressionActorPositionWS(MaterialExpression):
    pass


class MaterialExpressionCameraPositionWS(MaterialExpression):
    pass


class MaterialExpressionTextureCoordinate(MaterialExpression):
    coordinate_index: int
    _widths = (("", 2),)


class MaterialExpressionVertexColor(MaterialExpression):
    _widths = (("", 3), ("A", 1))


class MaterialExpressionTwoSidedSign(MaterialExpression):
    _widths = (("", 1),)


class MaterialExpressionScreenPosition(MaterialExpression):
    _widths = (("ViewportUV", 2),)


class MaterialExpressionViewSize(MaterialExpression):
    _widths = (("", 2),)


class MaterialExpressionConstant(MaterialExpression):
    r: float
    _widths = (("", 1),)


class MaterialExpressionSceneTexture(MaterialExpression):
    scene_texture_id: SceneTextureId
    _widths = (("Color", 4),)


class MaterialExpressionUserSceneTexture(MaterialExpression):
    user_scene_texture: str
    _widths = (("Color", 4),)


class MaterialExpressionTextureBase(MaterialExpression):
    texture: Texture
    sampler_type: MaterialSamplerType


class MaterialExpressionTextureObject(MaterialExpressionTextureBase):
    pass


class MaterialExpressionTextureObjectParameter(MaterialExpressionTextureBase):
    parameter_name: str
    group: str


class MaterialExpressionParameter(MaterialExpression):
    parameter_name: str
    group: str


class MaterialExpressionScalarParameter(MaterialExpressionParameter):
    default_value: float
    slider_min: float
    slider_max: float
    _widths = (("", 1),)


class MaterialExpressionVectorParameter(MaterialExpressionParameter):
    default_value: LinearColor
    use_custom_primitive_data: bool
    primitive_data_index: int


class MaterialExpressionCollectionParameter(MaterialExpression):
    collection: MaterialParameterCollection
    parameter_name: str
    _widths = (("", 4),)
    _entry_id = None

    def _on_change(self):
        entry = self._values["collection"]._entries().get(self._values.get("parameter_name"))
        self._entry_id = entry and entry._id
        super()._on_change()


class MaterialExpressionTransform(MaterialExpression):
    transform_source_type: MaterialVectorCoordTransformSource
    transform_type: MaterialVectorCoordTransform
    _input_names = ("Input",)


class MaterialExpressionTransformPosition(MaterialExpression):
    transform_source_type: MaterialPositionTransformSource
    transform_type: MaterialPositionTransformSource
    _input_names = ("Input",)


class MaterialExpressionAppendVector(MaterialExpression):
    _input_names = ("A", "B")

    def _width(self, output):
        return {"": self._width_of_input("A") + self._width_of_input("B")}[output]


class MaterialExpressionComponentMask(MaterialExpression):
    r: bool
    g: bool
    b: bool
    a: bool
    _input_names = ("Input",)

    def _width(self, output):
        return {"": sum(self._values[it] for it in "rgba"[: self._width_of_input("Input")])}[output]


class CustomInput(StructBase):
    input_name: str


class MaterialExpressionCustom(MaterialExpression):
    code: str
    output_type: CustomMaterialOutputType
    inputs: list[CustomInput]

    @property
    def _input_names(self):
        return [it._values["input_name"] for it in self._values["inputs"]]

    def _width(self, output):
        return {"": self._values["output_type"].value}[output]


def _has_output(expression, name):
    return not name or name in dict(expression._widths)


def _override(instance, kind, name, value):
    if name not in [it._values["parameter_name"] for it in instance._values["parent"]._all(kind)]:
        raise KeyError(f"{instance.get_name()} has no parameter {name}")
    instance._overrides[name] = value


class MaterialEditingLibrary:
    @staticmethod
    def create_material_expression(material, expression_class, node_pos_x=0, node_pos_y=0):
        _checked([node_pos_x, node_pos_y], list[int])
        expression = _checked(expression_class(), MaterialExpression)
        expression._material = material
        material._expressions.append(expression)
        return expression

    @staticmethod
    def connect_material_expressions(from_expression, from_output_name, to_expression, to_input_name):
        names = to_expression._input_names
        name = to_input_name or next(iter(names), None)
        fits = name in names and _has_output(from_expression, from_output_name)
        if fits:
            to_expression._inputs[name] = (from_expression, from_output_name)
        return fits

    @staticmethod
    def connect_material_property(from_expression, from_output_name, property_):
        if fits := _has_output(from_expression, from_output_name):
            from_expression._material._outputs[_checked(property_, MaterialProperty)] = (
                from_expression,
                from_output_name,
            )
        return fits

    @staticmethod
    def get_num_material_expressions(material):
        return len(material._expressions)

    @staticmethod
    def delete_all_material_expressions(material):
        material._expressions.clear()
        material._outputs.clear()

    @staticmethod
    def recompile_material(material):
        _checked(material, Material)._on_change()

    @staticmethod
    def set_material_instance_parent(instance, new_parent):
        instance._with(parent=new_parent)

    @staticmethod
    def set_material_instance_scalar_parameter_value(instance, parameter_name, value):
        _override(instance, MaterialExpressionScalarParameter, parameter_name, _checked(value, float))

    @staticmethod
    def set_material_instance_vector_parameter_value(instance, parameter_name, value):
        _override(instance, MaterialExpressionVectorParameter, parameter_name, _checked(value, LinearColor))

    @staticmethod
    def set_material_instance_texture_parameter_value(instance, parameter_name, value):
        _override(instance, MaterialExpressionTextureObjectParameter, parameter_name, _checked(value, Texture))

    @staticmethod
    def update_material_instance(instance):
        _checked(instance, MaterialInstanceConstant)


class MaterialLibrary:
    @staticmethod
    def set_vector_parameter_value(world_context_object, collection, parameter_name, parameter_value):
        _checked(world_context_object, World)
        name = collection._entries()[parameter_name]._values["parameter_name"]
        _editor.values_in_world[name] = _checked(parameter_value, LinearColor)


# Meshes, components and actors


class StaticMaterial(StructBase):
    material_interface: MaterialInterface
    material_slot_name: str


class SkeletalMaterial(StructBase):
    material_interface: MaterialInterface
    material_slot_name: str


class StaticMesh(Object):
    static_materials: list[StaticMaterial]


class SkeletalMesh(Object):
    materials: list[SkeletalMaterial]


class World(Object):
    pass


class SceneComponent(Object):
    def __init__(self):
        super().__init__()
        self._owner = None
        self._parent = None
        self._relative = Transform()
        self._mobility = ComponentMobility.STATIC

    def get_owner(self):
        return self._owner

    def get_attach_parent(self):
        return self._parent

    def set_mobility(self, new_mobility):
        self._mobility = _checked(new_mobility, ComponentMobility)

    def get_world_transform(self):
        outer = self._parent.get_world_transform() if self._parent else Transform()
        world = Transform()
        world._origin = MathLibrary.transform_location(outer, self._relative._origin)
        world._axes = [outer._turned(axis) for axis in self._relative._axes]
        world._scale = outer._scale * self._relative._scale
        return world


class MeshComponent(SceneComponent):
    def __init__(self):
        super().__init__()
        self._slots = []
        self._materials = {}
        self._data = {}
        self._casts_shadow = True

    def get_material_slot_names(self):
        return [it._values["material_slot_name"] for it in self._slots]

    def set_material(self, element_index, material):
        self._materials[range(len(self._slots))[element_index]] = _checked(material, MaterialInterface)

    def set_default_custom_primitive_data_vector3(self, data_index, value):
        self._data[range(34)[data_index]] = _checked(value, Vector)

    def set_cast_shadow(self, new_cast_shadow):
        self._casts_shadow = _checked(new_cast_shadow, bool)

    def set_visible_in_ray_tracing(self, new_visible_in_ray_tracing):
        _checked(new_visible_in_ray_tracing, bool)

    def set_collision_profile_name(self, collision_profile_name):
        _checked(collision_profile_name, str)


class StaticMeshComponent(MeshComponent):
    static_mesh: StaticMesh

    def set_static_mesh(self, new_mesh):
        self._with(static_mesh=new_mesh)._slots = new_mesh._values["static_materials"]


class SkeletalMeshComponent(MeshComponent):
    skeletal_mesh_asset: SkeletalMesh
    leader_pose_component: MeshComponent

    def set_skeletal_mesh_asset(self, new_mesh):
        self._with(skeletal_mesh_asset=new_mesh)._slots = new_mesh._values["materials"]

    def get_skeletal_mesh_asset(self):
        return self._values["skeletal_mesh_asset"]

    def set_leader_pose_component(self, new_leader_bone_component):
        self._with(leader_pose_component=new_leader_bone_component)


class LightComponent(SceneComponent):
    intensity: float
    cast_shadows: bool

    def set_intensity(self, new_intensity):
        self._with(intensity=new_intensity)

    def set_cast_shadows(self, new_value):
        self._with(cast_shadows=new_value)

    def set_light_color(self, new_light_color):
        _checked(new_light_color, LinearColor)


class DirectionalLightComponent(LightComponent):
    atmosphere_sun_light: bool


class PointLightComponent(LightComponent):
    use_inverse_squared_falloff: bool
    light_falloff_exponent: float
    attenuation_radius: float


class SpotLightComponent(PointLightComponent):
    inner_cone_angle: float
    outer_cone_angle: float


class ExponentialHeightFogComponent(SceneComponent):
    fog_density: float
    fog_inscattering_luminance: LinearColor


class CameraComponent(SceneComponent):
    field_of_view: float
    aspect_ratio: float
    projection_mode: CameraProjectionMode
    ortho_width: float


class EngineShowFlagsSetting(StructBase):
    show_flag_name: str
    enabled: bool


class WeightedBlendable(StructBase):
    weight: float
    object: Object


class WeightedBlendables(StructBase):
    array: list[WeightedBlendable]


class PostProcessSettings(StructBase):
    weighted_blendables: WeightedBlendables
    auto_exposure_method: AutoExposureMethod
    auto_exposure_apply_physical_camera_exposure: bool
    auto_exposure_bias: float
    tone_curve_amount: float
    expand_gamut: float
    blue_correction: float
    local_exposure_highlight_contrast_scale: float
    local_exposure_shadow_contrast_scale: float
    bloom_intensity: float
    vignette_intensity: float
    override_auto_exposure_method: bool
    override_auto_exposure_apply_physical_camera_exposure: bool
    override_auto_exposure_bias: bool
    override_tone_curve_amount: bool
    override_expand_gamut: bool
    override_blue_correction: bool
    override_local_exposure_highlight_contrast_scale: bool
    override_local_exposure_shadow_contrast_scale: bool
    override_bloom_intensity: bool
    override_vignette_intensity: bool


class Actor(Object):
    tags: list[str]
    root_component: SceneComponent
    # Its component's class, and the property that also holds it.
    _component = (SceneComponent, "root_component")

    def __init__(self):
        super().__init__()
        kind, name = self._component
        self._root = kind()
        self._root._owner = self
        self._label = ""
        self._with(**{"root_component": self._root, name: self._root})

    def get_actor_label(self):
        return self._label

    def set_actor_label(self, new_actor_label):
        self._label = _checked(new_actor_label, str)

    def actor_has_tag(self, tag):
        return tag in self.get_editor_property("tags")

    def get_components_by_class(self, component_class):
        return [self._root] if isinstance(self._root, component_class) else []

    def get_actor_transform(self):
        return self._root.get_world_transform()

    def set_actor_location_and_rotation(self, new_location, new_rotation, sweep, teleport):
        _checked([sweep, teleport], list[bool])
        self._root._relative._origin = _checked(new_location, Vector)
        self._root._relative._axes = new_rotation._axes

    def set_actor_scale3d(self, new_scale3d):
        self._root._relative._scale = new_scale3d.x

    def get_attach_parent_actor(self):
        return self._root._parent and self._root._parent._owner

    def get_attached_actors(self, reset_array=True, recursively_include_attached_actors=False):
        children = [it for it in _editor.actors if it.get_attach_parent_actor() is self]
        deeper = children if recursively_include_attached_actors else []
        return children + [it for child in deeper for it in child.get_attached_actors(reset_array, True)]

    def attach_to_component(self, parent, socket_name, location_rule, rotation_rule, scale_rule, weld_simulated_bodies):
        _checked([location_rule, rotation_rule, scale_rule], list[AttachmentRule])
        if self._root._mobility is ComponentMobility.STATIC and parent._mobility is ComponentMobility.MOVABLE:
            return False
        self._root._parent = parent
        return True

    def attach_to_actor(self, parent_actor, *rest):
        return self.attach_to_component(parent_actor._root, *rest)


class SceneCaptureComponent2D(SceneComponent):
    projection_type: CameraProjectionMode
    fov_angle: float
    ortho_width: float
    auto_calculate_ortho_planes: bool
    update_ortho_planes: bool
    capture_source: SceneCaptureSource
    texture_target: TextureRenderTarget2D
    capture_every_frame: bool
    always_persist_rendering_state: bool
    hidden_actors: list[Actor]
    show_flag_settings: list[EngineShowFlagsSetting]

    def capture_scene(self):
        self._values["texture_target"]._texels = _editor.paint(self)


class TargetPoint(Actor):
    pass


class StaticMeshActor(Actor):
    static_mesh_component: StaticMeshComponent
    _component = (StaticMeshComponent, "static_mesh_component")


class SkeletalMeshActor(Actor):
    skeletal_mesh_component: SkeletalMeshComponent
    _component = (SkeletalMeshComponent, "skeletal_mesh_component")


class Light(Actor):
    light_component: LightComponent


class DirectionalLight(Light):
    _component = (DirectionalLightComponent, "light_component")


class PointLight(Light):
    _component = (PointLightComponent, "light_component")


class SpotLight(Light):
    _component = (SpotLightComponent, "light_component")


class ExponentialHeightFog(Actor):
    component: ExponentialHeightFogComponent
    _component = (ExponentialHeightFogComponent, "component")


class CameraActor(Actor):
    camera_component: CameraComponent
    _component = (CameraComponent, "camera_component")


class SceneCapture2D(Actor):
    capture_component2d: SceneCaptureComponent2D
    _component = (SceneCaptureComponent2D, "capture_component2d")


class PostProcessVolume(Actor):
    settings: PostProcessSettings
    unbound: bool


# The editor's services


class EditorActorSubsystem:
    def get_all_level_actors(self):
        return list(_editor.actors)

    def get_selected_level_actors(self):
        return list(_editor.selected)

    def set_selected_level_actors(self, actors_to_select):
        _editor.selected = _checked(actors_to_select, list[Actor])

    def spawn_actor_from_class(self, actor_class, location):
        actor = _checked(actor_class(), Actor)
        actor._root._relative._origin = _checked(location, Vector)
        _editor.actors.append(actor)
        _editor.selected = [actor]
        _editor.is_level_dirty = True
        return actor

    def destroy_actor(self, actor_to_destroy):
        _editor.actors.remove(actor_to_destroy)
        return True


def get_editor_subsystem(subsystem):
    return _checked(subsystem(), EditorActorSubsystem)


def _keep(path, kind):
    """A new asset, or the one that it replaces in place."""
    if not all(it.isascii() and (it.isalnum() or it in "/_") for it in path):
        raise ValueError(f"{path} is no name for an asset")
    if path not in _editor.assets:
        _editor.assets[path] = kind()
        _editor.assets[path]._path = path
    return _checked(_editor.assets[path], kind)


class EditorAssetLibrary:
    @staticmethod
    def does_asset_exist(asset_path):
        return asset_path in _editor.assets

    @staticmethod
    def does_directory_exist(directory_path):
        return bool(EditorAssetLibrary.list_assets(directory_path))

    @staticmethod
    def load_asset(asset_path):
        if asset_path in ("/Engine/BasicShapes/Plane", "/Engine/BasicShapes/Sphere"):
            return StaticMesh()._with(static_materials=[StaticMaterial()._with(material_slot_name="Default")])
        return _editor.assets[asset_path]

    @staticmethod
    def list_assets(directory_path):
        return [path for path in _editor.assets if path.startswith(directory_path + "/")]

    @staticmethod
    def get_metadata_tag(object, tag):
        return object._metadata.get(tag, "")

    @staticmethod
    def set_metadata_tag(object, tag, value):
        object._metadata[tag] = _checked(value, str)

    @staticmethod
    def save_directory(directory_path):
        return bool(EditorAssetLibrary.list_assets(directory_path))


class MaterialFactoryNew:
    _makes = Material


class MaterialInstanceConstantFactoryNew:
    _makes = MaterialInstanceConstant


class MaterialParameterCollectionFactoryNew:
    _makes = MaterialParameterCollection


class TextureRenderTargetFactoryNew:
    _makes = TextureRenderTarget2D


class AssetImportTask(Object):
    filename: str
    destination_path: str
    destination_name: str
    automated: bool
    replace_existing: bool
    _made = ()

    def get_objects(self):
        return list(self._made)


class AssetTools:
    def create_asset(self, asset_name, package_path, asset_class, factory):
        path = f"{package_path}/{asset_name}"
        return None if path in _editor.assets or factory._makes is not asset_class else _keep(path, asset_class)

    def import_asset_tasks(self, import_tasks):
        for task in import_tasks:
            file = Path(task._values["filename"])
            _editor.imports.append(file.name)
            if file.read_bytes().startswith(b"\x89PNG"):
                task._made = [_keep("{destination_path}/{destination_name}".format(**task._values), Texture2D)]


class AssetToolsHelpers:
    @staticmethod
    def get_asset_tools():
        return AssetTools()


class InterchangeGenericCommonMeshesProperties(Object):
    recompute_normals: bool
    recompute_tangents: bool
    use_high_precision_tangent_basis: bool
    use_full_precision_u_vs: bool
    vertex_color_import_option: InterchangeVertexColorImportOption
    bake_meshes: bool


class InterchangeGenericCommonSkeletalMeshesAndAnimationsProperties(Object):
    use_t0_as_ref_pose: bool


class InterchangeGenericMeshPipeline(Object):
    build_nanite: bool
    generate_lightmap_u_vs: bool


class InterchangeGenericAssetsPipeline(Object):
    common_meshes_properties: InterchangeGenericCommonMeshesProperties
    common_skeletal_meshes_and_animations_properties: InterchangeGenericCommonSkeletalMeshesAndAnimationsProperties
    mesh_pipeline: InterchangeGenericMeshPipeline

    def __init__(self):
        super().__init__()
        self._with(**{name: kind() for name, kind in inspect.get_annotations(type(self)).items()})
        self._values["common_meshes_properties"]._with(recompute_normals=True)


class InterchangeGenericLevelPipeline(Object):
    pass


class ImportAssetParameters(StructBase):
    is_automated: bool
    replace_existing: bool
    override_pipelines: list[SoftObjectPath]

    def _pipeline(self, kind):
        given = [_editor.objects[it._path] for it in self.get_editor_property("override_pipelines")]
        return next((it for it in given if isinstance(it, kind)), None) if given else kind()


class InterchangeManager:
    """Makes a static mesh of each node that has no skin, and merges all the others into one skeletal mesh."""

    @staticmethod
    def get_interchange_manager_scripted():
        return InterchangeManager()

    @staticmethod
    def create_source_data(file_name):
        return Path(file_name)

    def _import(self, folder, file, parameters):
        _editor.imports.append(file.name)
        data = file.read_bytes()
        gltf = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
        slots = {}
        for index, node in enumerate(gltf["nodes"]):
            if "mesh" in node:
                names = [gltf["materials"][it["material"]]["name"] for it in gltf["meshes"][node["mesh"]]["primitives"]]
                slots.setdefault(None if "skin" in node else index, {}).update(dict.fromkeys(names))
        settings = parameters._pipeline(InterchangeGenericAssetsPipeline)._values["common_meshes_properties"]
        for index, names in slots.items():
            kind, listed_as, slot = (
                (SkeletalMesh, "materials", SkeletalMaterial)
                if index is None
                else (StaticMesh, "static_materials", StaticMaterial)
            )
            mesh = _keep(f"{folder}/mesh_{index}", kind)
            mesh._with(**{listed_as: [slot()._with(material_slot_name=name) for name in names]})
            mesh._has_own_normals = not settings._values["recompute_normals"]
            x, y, z = (0, 0, 0) if index is None else gltf["nodes"][index].get("translation", (0, 0, 0))
            yield mesh, Vector(100 * x, 100 * z, 100 * y)

    def import_asset(self, content_path, source_data, import_asset_parameters):
        return [mesh for mesh, _ in self._import(content_path, source_data, import_asset_parameters)]

    def import_scene(self, content_path, source_data, import_asset_parameters):
        meshes = list(self._import(content_path, source_data, import_asset_parameters))
        for mesh, place in meshes if import_asset_parameters._pipeline(InterchangeGenericLevelPipeline) else []:
            if isinstance(mesh, StaticMesh):
                EditorActorSubsystem().spawn_actor_from_class(StaticMeshActor, place)._root.set_static_mesh(mesh)
            else:
                actor = EditorActorSubsystem().spawn_actor_from_class(SkeletalMeshActor, place)
                actor._root.set_skeletal_mesh_asset(mesh)
        return True


class EditorLoadingAndSavingUtils:
    @staticmethod
    def get_dirty_map_packages():
        return [Object()] if _editor.is_level_dirty else []

    @staticmethod
    def new_blank_map(save_existing_map):
        _checked(save_existing_map, bool)
        _editor.actors, _editor.selected, _editor.is_level_dirty = [], [], False
        return World()


class RenderingLibrary:
    @staticmethod
    def create_render_target2d(world_context_object, width, height, format):
        _checked(world_context_object, World)
        return TextureRenderTarget2D()._with(size_x=width, size_y=height, render_target_format=format)

    @staticmethod
    def read_render_target_raw(world_context_object, texture_render_target, normalize=True):
        _checked(world_context_object, World)
        return None if normalize else texture_render_target._texels


class AutomationLibrary:
    @staticmethod
    def finish_loading_before_screenshot():
        pass


class SystemLibrary:
    @staticmethod
    def get_console_variable_int_value(variable_name):
        return _editor.console[variable_name]


def log(arg):
    _editor.log.append(arg)


def log_warning(arg):
    _editor.log.append("Warning: " + arg)
