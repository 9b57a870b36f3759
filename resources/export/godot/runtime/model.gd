@tool
extends "variants.gd"
## Puts a Celsmith look's materials on a model, and keeps face and hair shading on its head bone.

const World := preload("world.gd")

## Your own import of the model, to take the materials in the place of the meshes here.
@export var model: Node3D
## Takes ambient light from the game's environment. Off, the materials keep the look's own.
@export var follows_game_ambient: bool = true
## For each material name in the model, the material that takes its place.
@export var materials: Dictionary = {}
@export var blend_shapes: Dictionary = {}
## The name of the bone or node that the head follows, and the head's place relative to it.
@export var head_bone: String = ""
@export var head_offset: Transform3D = Transform3D.IDENTITY

var _head: Node3D
var _bone: int = -1
var _meshes_on_head: Array[MeshInstance3D] = []
var _ambient: PackedColorArray = []


func _ready() -> void:
	_put_on()


func _put_on() -> void:
	for mesh: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		mesh.visible = mesh.visible and (model == null or model.is_ancestor_of(mesh))
	var dressed: Node3D = model if model != null else self
	for mesh: MeshInstance3D in dressed.find_children("*", "MeshInstance3D", true, false):
		_dress(mesh)
	_find_head(dressed)
	_follow_variant()


func _enter_tree() -> void:
	super()
	# By then every clip, modifier and script has moved the head.
	RenderingServer.frame_pre_draw.connect(_follow_game)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_follow_game)


func _varying() -> Array:
	# A variant may set the look's ambient light again.
	_ambient = []
	return passes_of(materials.values())


func _dress(mesh: MeshInstance3D) -> void:
	for surface: int in mesh.mesh.get_surface_count() if mesh.mesh != null else 0:
		var own: Material = mesh.mesh.surface_get_material(surface)
		var material: Material = materials.get(own.resource_name) if own != null else null
		if material != null:
			mesh.set_surface_override_material(surface, material)
			mesh.layers = material.get_meta("layers", mesh.layers)
			if mesh not in _meshes_on_head and passes_of([material]).any(func(it: Material) -> bool: return it.has_meta("follows_head")):
				_meshes_on_head.append(mesh)
	for shape: String in blend_shapes:
		var index: int = mesh.find_blend_shape_by_name(shape) if mesh.mesh is ArrayMesh else -1
		if index >= 0:
			mesh.set_blend_shape_value(index, blend_shapes[shape])


# Godot's importer replaces some characters in names.
func _find_head(dressed: Node3D) -> void:
	var wanted: String = head_bone.validate_node_name()
	_bone = -1
	_head = dressed if head_bone.is_empty() else dressed.find_child(wanted, true, false)
	for skeleton: Skeleton3D in dressed.find_children("*", "Skeleton3D", true, false):
		for bone: int in skeleton.get_bone_count():
			if _bone < 0 and skeleton.get_bone_name(bone).validate_node_name() == wanted:
				_head = skeleton
				_bone = bone


func _follow_game() -> void:
	if not is_visible_in_tree():
		return
	if follows_game_ambient:
		_follow_ambient(World.ambient_of(World.environment_of(get_viewport())))
	if is_instance_valid(_head) and not _meshes_on_head.is_empty():
		var head: Transform3D = _head.get_global_transform_interpolated()
		if _bone >= 0:
			head *= (_head as Skeleton3D).get_bone_global_pose(_bone)
		_follow_head(head * head_offset)


# These two go to the server, so that the editor saves none of it.
func _follow_ambient(ambient: PackedColorArray) -> void:
	if ambient != _ambient:
		_ambient = ambient
		for material: Material in passes_of(materials.values()):
			RenderingServer.material_set_param(material.get_rid(), "ambient_sky", ambient[0].linear_to_srgb())
			RenderingServer.material_set_param(material.get_rid(), "ambient_ground", ambient[1].linear_to_srgb())


func _follow_head(head: Transform3D) -> void:
	var values: Dictionary = {
		&"head_bone_right": head.basis.x,
		&"head_bone_up": head.basis.y,
		&"head_bone_centre": head.origin,
		&"toward_sun": _toward_sun(head.origin),
	}
	for mesh: Variant in _meshes_on_head:
		for parameter: StringName in values if is_instance_valid(mesh) else {}:
			RenderingServer.instance_geometry_set_shader_parameter(mesh.get_instance(), parameter, values[parameter])


# A material that ignores its own shadow is lit as if it stood further toward the sun. That would misplace a lamp,
# so near a bright one it stays put and takes no shadow.
func _toward_sun(place: Vector3) -> Vector3:
	var lights: Array = World.lights_round(self)
	var sun: DirectionalLight3D = World.brightest_sun(lights)
	if sun == null or not sun.shadow_enabled:
		return Vector3.ZERO
	for lamp: Light3D in lights:
		var reach: float = lamp.global_position.distance_to(place) / lamp.get_param(Light3D.PARAM_RANGE)
		if lamp is not DirectionalLight3D and lamp.light_energy * pow(maxf(1.0 - pow(reach, 4.0), 0.0), 2.0) > 0.1 * sun.light_energy:
			return Vector3.ZERO
	return sun.global_basis.z.normalized()
