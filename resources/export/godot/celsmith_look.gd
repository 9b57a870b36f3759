@tool
extends Node3D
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
	_process(0.0)


func _process(_delta: float) -> void:
	for head: Head in _heads:
		head.follow()


func _dress(mesh: MeshInstance3D) -> void:
	for surface: int in mesh.mesh.get_surface_count():
		var own: Material = mesh.mesh.surface_get_material(surface)
		if own != null and materials.has(own.resource_name):
			mesh.set_surface_override_material(surface, materials[own.resource_name])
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

	func follow() -> void:
		if _node == null:
			return
		var head: Transform3D = _node.global_transform
		if _bone >= 0:
			head *= (_node as Skeleton3D).get_bone_global_pose(_bone)
		head *= _offset
		for first: Material in _materials:
			var material: ShaderMaterial = first as ShaderMaterial
			while material != null:
				material.set_shader_parameter("head_bone_right", head.basis.x)
				material.set_shader_parameter("head_bone_up", head.basis.y)
				material.set_shader_parameter("head_bone_centre", head.origin)
				material = material.next_pass as ShaderMaterial
