@tool
extends "celsmith_variants.gd"
## Puts a Celsmith look's materials on a model, and keeps face and hair shading on its head bone.
## To use your own import of the model, make it a child of this node and set Model to it.

@export var model: Node3D
## For each material name in the model, the material that takes its place.
@export var materials: Dictionary = {}
@export var blend_shapes: Dictionary = {}
## The name of the bone or node that the head follows, and the head's place relative to it.
@export var head_bone: String = ""
@export var head_offset: Transform3D = Transform3D.IDENTITY
## The same for each other model of the shot: its "bone", its "offset", and the "materials" that follow it.
@export var other_heads: Array = []

var _heads: Array[Head] = []
var _lights: Array[Light3D] = []


func _ready() -> void:
	if model == null:
		return
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		_dress(mesh)
	var subjects: Array = materials.values()
	for other: Dictionary in other_heads:
		_heads.append(Head.new(model, other.bone, other.offset, other.materials))
		subjects = subjects.filter(func(material: Material) -> bool: return material not in other.materials)
	_heads.append(Head.new(model, head_bone, head_offset, subjects))
	for light: Node in get_tree().root.find_children("*", "Light3D", true, false):
		_notice(light)
	get_tree().node_added.connect(_notice)
	_follow_variant()
	_process(0.0)


func _process(_delta: float) -> void:
	for head: Head in _heads:
		head.follow(_lights)


func _notice(node: Node) -> void:
	if node is Light3D and node not in _lights:
		_lights.append(node)
		node.tree_exiting.connect(_forget.bind(node), CONNECT_ONE_SHOT)


func _forget(light: Light3D) -> void:
	_lights.erase(light)


func _varying() -> Array:
	var found: Array = passes_of(materials.values()) + find_children("*", "Light3D") + find_children("Screen")
	for holder: WorldEnvironment in find_children("*", "WorldEnvironment"):
		if holder.environment != null and holder.environment.sky != null:
			found.append(holder.environment.sky.sky_material)
	return found


## Those materials, and all that are their next passes in any variant.
static func passes_of(firsts: Array) -> Array:
	var found: Dictionary = {}
	var waiting: Array = firsts.duplicate()
	while not waiting.is_empty():
		var material: Material = waiting.pop_back()
		if material != null and not found.has(material):
			found[material] = true
			waiting.append(material.next_pass)
			for state: Dictionary in material.get_meta("variants", {}).values():
				waiting.append(state.get("next_pass"))
	return found.keys()


func _dress(mesh: MeshInstance3D) -> void:
	for surface: int in mesh.mesh.get_surface_count():
		var own: Material = mesh.mesh.surface_get_material(surface)
		if own != null and materials.has(own.resource_name):
			mesh.set_surface_override_material(surface, materials[own.resource_name])
			mesh.layers = materials[own.resource_name].get_meta("layers", mesh.layers)
	for shape: String in blend_shapes:
		var index: int = mesh.find_blend_shape_by_name(shape) if mesh.mesh is ArrayMesh else -1
		if index >= 0:
			mesh.set_blend_shape_value(index, blend_shapes[shape])


class Head:
	var _node: Node3D
	var _bone: int = -1
	var _offset: Transform3D
	var _materials: Array

	# Godot's importer replaces some characters in names.
	func _init(model: Node3D, bone_name: String, offset: Transform3D, materials: Array) -> void:
		_offset = offset
		_materials = materials
		_node = model if bone_name.is_empty() else model.find_child(bone_name.validate_node_name(), true, false)
		for skeleton: Skeleton3D in model.find_children("*", "Skeleton3D", true, false):
			for bone: int in skeleton.get_bone_count():
				if _bone < 0 and skeleton.get_bone_name(bone).validate_node_name() == bone_name.validate_node_name():
					_node = skeleton
					_bone = bone

	func follow(lights: Array[Light3D]) -> void:
		if _node == null:
			return
		var head: Transform3D = _node.global_transform
		if _bone >= 0:
			head *= (_node as Skeleton3D).get_bone_global_pose(_bone)
		head *= _offset
		var toward_sun: Vector3 = _toward_sun(head.origin, lights)
		for first: Material in _materials:
			var material: ShaderMaterial = first as ShaderMaterial
			while material != null:
				material.set_shader_parameter("head_bone_right", head.basis.x)
				material.set_shader_parameter("head_bone_up", head.basis.y)
				material.set_shader_parameter("head_bone_centre", head.origin)
				material.set_shader_parameter("toward_sun", toward_sun)
				material = material.next_pass as ShaderMaterial

	# A material that ignores its own shadow is lit as if it stood further toward the sun. That would misplace a lamp,
	# so near a bright one it stays put and takes no shadow.
	func _toward_sun(place: Vector3, lights: Array[Light3D]) -> Vector3:
		var sun: Light3D = null
		var brightest_lamp: float = 0.0
		for light: Light3D in lights:
			if not light.is_visible_in_tree():
				continue
			if light is not DirectionalLight3D:
				var reach: float = light.global_position.distance_to(place) / light.get_param(Light3D.PARAM_RANGE)
				brightest_lamp = maxf(brightest_lamp, light.light_energy * pow(maxf(1.0 - pow(reach, 4.0), 0.0), 2.0))
			elif light.shadow_enabled and (sun == null or light.light_energy > sun.light_energy):
				sun = light
		return sun.global_basis.z.normalized() if sun != null and brightest_lamp < 0.1 * sun.light_energy else Vector3.ZERO
