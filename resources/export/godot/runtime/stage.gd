@tool
extends "variants.gd"
## The root of main.tscn. Its lights, sky and ground follow the look's variants.

const World := preload("world.gd")


func _ready() -> void:
	_follow_variant()
	get_viewport().size_changed.connect(_tell_sky_the_size)
	_tell_sky_the_size()


func _tell_sky_the_size() -> void:
	for it: Object in _varying() if is_inside_tree() else []:
		if it is ShaderMaterial:
			RenderingServer.material_set_param(it.get_rid(), "picture_size", Vector2(World.picture_size_of(get_viewport())))


func _varying() -> Array:
	var found: Array = []
	found.append_array(find_children("*", "Light3D"))
	for holder: WorldEnvironment in find_children("*", "WorldEnvironment", false):
		found.append(holder.environment)
		if holder.environment != null and holder.environment.sky != null:
			found.append(holder.environment.sky.sky_material)
	for ground: MeshInstance3D in find_children("Ground", "MeshInstance3D", false):
		found.append_array([ground, ground.material_override])
	return found.filter(is_instance_valid)
