@tool
extends "variants.gd"
## Runs a Celsmith screen chain over all that its viewport shows, before anything transparent is drawn.
## It also serves the viewports below that one which show the same world, unless they have a node of their own.

const View := preload("screen_view.gd")
const CompatibilityView := preload("compatibility_view.gd")
const CompositorView := preload("compositor_view.gd")
const SecondDraw := preload("second_draw.gd")
const World := preload("world.gd")
const SCREENS: StringName = &"celsmith_screens"

## Objects on none of these layers are left as they are. Leaving one out draws the scene a second time.
@export_flags_3d_render var layers: int = SecondDraw.ALL_LAYERS
## The chain's parameters. They may be changed at any time, but not added to or removed.
@export var values: Dictionary = {}
@export var smooth_lines: bool = true
## The light that lines thin toward. If it is gone or hidden, the brightest sun takes its place.
@export var key_light: Light3D
## What the look's fog is measured from. Without one, a point as far ahead as the model was from Celsmith's camera.
@export var subject: Node3D
## Where lines have their full width. Without one, the subject.
@export var focus: Node3D

@export_group("Written by Celsmith")
@export var plan: JSON
@export var sources: Dictionary = {}
@export var sky_textures: Dictionary = {}
## The disc of main.tscn, which the chain fades into the background.
@export var ground: MeshInstance3D

var _views: Dictionary[int, View] = {}


func _enter_tree() -> void:
	super()
	if not Engine.is_editor_hint() and DisplayServer.get_name() != "headless":
		add_to_group(SCREENS)
		_follow_variant()
		RenderingServer.frame_pre_draw.connect(_follow_cameras)


func _exit_tree() -> void:
	if RenderingServer.frame_pre_draw.is_connected(_follow_cameras):
		RenderingServer.frame_pre_draw.disconnect(_follow_cameras)
	_keep_only([])


func _varying() -> Array:
	return [self]


func _follow_cameras() -> void:
	var viewports: Array = ([get_tree().root] + World.all("SubViewport", get_tree())).filter(_serves)
	_keep_only(viewports.map(func(it: Viewport) -> int: return it.get_instance_id()))
	for viewport: Viewport in viewports:
		var id: int = viewport.get_instance_id()
		if not _views.has(id):
			var has_effects: bool = RenderingServer.get_rendering_device() != null
			_views[id] = (CompositorView if has_effects else CompatibilityView).new(self, viewport)
		var camera: Camera3D = viewport.get_camera_3d()
		_views[id].follow(camera, layers, _numbers(values.merged(_frame_constants(camera))))


func _keep_only(ids: Array) -> void:
	for id: int in _views.keys():
		if id not in ids or _views[id].plan != plan:
			_views[id].release()
			_views.erase(id)


## Of several nodes that could, the one whose own viewport is nearest does.
func _serves(viewport: Viewport) -> bool:
	if viewport.get_camera_3d() == null or viewport is SecondDraw or viewport.disable_3d:
		return false
	var chosen: Node3D = null
	for screen: Node3D in get_tree().get_nodes_in_group(SCREENS):
		var own: Viewport = screen.get_viewport()
		var reaches: bool = own == viewport or (own.is_ancestor_of(viewport) and own.find_world_3d() == viewport.find_world_3d())
		if reaches and screen.is_visible_in_tree() and (chosen == null or chosen.get_viewport().is_ancestor_of(own)):
			chosen = screen
	return chosen == self and plan != null


func _numbers(named: Dictionary) -> PackedVector4Array:
	var numbers: PackedVector4Array = []
	for value_name: String in plan.data.layout:
		var value: Variant = named[value_name]
		if value is Color:
			value = value.srgb_to_linear()
			value = Vector3(value.r, value.g, value.b)
		if value is Vector3:
			value = Vector4(value.x, value.y, value.z, 0.0)
		numbers.append(value if value is Vector4 else Vector4(float(value), 0.0, 0.0, 0.0))
	return numbers


func _frame_constants(camera: Camera3D) -> Dictionary:
	var eye: Transform3D = camera.get_camera_transform()
	var fog: Dictionary = World.fog_of(World.environment_of(camera.get_viewport()))
	var has_ground: bool = is_instance_valid(ground) and ground.is_visible_in_tree()
	return {
{{frame_constants}}	}


func _to_key_light() -> Vector3:
	var is_shining: bool = is_instance_valid(key_light) and key_light.is_visible_in_tree()
	var key: Light3D = key_light if is_shining else World.brightest_sun(World.lights_round(self))
	return key.global_basis.z.normalized() if key != null else Vector3.ZERO


## Of the first of those nodes that is there.
func _depth_of(nodes: Array, eye: Transform3D) -> float:
	for node: Variant in nodes:
		if is_instance_valid(node) and node.is_inside_tree():
			return (eye.origin - node.global_position).dot(eye.basis.z)
	return plan.data.distance
