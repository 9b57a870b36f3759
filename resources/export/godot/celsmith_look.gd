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

var _head: Node3D
var _head_index: int = -1


func _ready() -> void:
	if model == null:
		return
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		_dress(mesh)
	_head = model if head_bone.is_empty() else _find_head()
	_process(0.0)


func _process(_delta: float) -> void:
	if _head == null:
		return
	var head: Transform3D = _head.global_transform
	if _head_index >= 0:
		head *= (_head as Skeleton3D).get_bone_global_pose(_head_index)
	head *= head_offset
	for first: Material in materials.values():
		var material: ShaderMaterial = first as ShaderMaterial
		while material != null:
			material.set_shader_parameter("head_bone_right", head.basis.x)
			material.set_shader_parameter("head_bone_up", head.basis.y)
			material.set_shader_parameter("head_bone_centre", head.origin)
			material = material.next_pass as ShaderMaterial


func _dress(mesh: MeshInstance3D) -> void:
	for surface: int in mesh.mesh.get_surface_count():
		var own: Material = mesh.mesh.surface_get_material(surface)
		if own != null and materials.has(own.resource_name):
			mesh.set_surface_override_material(surface, materials[own.resource_name])
	for shape: String in blend_shapes:
		var index: int = mesh.find_blend_shape_by_name(shape) if mesh.mesh is ArrayMesh else -1
		if index >= 0:
			mesh.set_blend_shape_value(index, blend_shapes[shape])


# Godot's importer replaces some characters in names.
func _find_head() -> Node3D:
	for skeleton: Skeleton3D in model.find_children("*", "Skeleton3D", true, false):
		for bone: int in skeleton.get_bone_count():
			if skeleton.get_bone_name(bone).validate_node_name() == head_bone.validate_node_name():
				_head_index = bone
				return skeleton
	return model.find_child(head_bone.validate_node_name(), true, false) as Node3D
