@tool
extends RefCounted
## Covers the picture of one camera, first or last of all that is transparent. Other cameras in its world do not show it.

## The eight layers below this one number the quads. Matches `vertex()` in their shaders.
const LAYER: int = 1 << 28

static var _taken: Array[int] = []

## What that camera must have in its cull mask.
var layers: int = LAYER

var _mesh: QuadMesh = QuadMesh.new()
var _instance: RID
var _scenario: RID


func _init(material: ShaderMaterial, is_first: bool) -> void:
	while layers in _taken:
		layers += 1 << 20
	_taken.append(layers)
	material.set_shader_parameter("camera_mark", layers >> 20)
	material.render_priority = Material.RENDER_PRIORITY_MIN if is_first else Material.RENDER_PRIORITY_MAX
	_mesh.size = Vector2(2.0, 2.0)
	_mesh.material = material
	_instance = RenderingServer.instance_create2(_mesh.get_rid(), RID())
	RenderingServer.instance_set_layer_mask(_instance, LAYER)
	RenderingServer.instance_set_ignore_culling(_instance, true)
	RenderingServer.instance_set_pivot_data(_instance, -1e9 if is_first else 1e9, false)
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)
		_taken.erase(layers)


func stand_in(world: World3D) -> void:
	if _scenario != world.scenario:
		_scenario = world.scenario
		RenderingServer.instance_set_scenario(_instance, _scenario)
