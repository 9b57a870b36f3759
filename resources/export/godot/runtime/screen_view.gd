@tool
@abstract
extends RefCounted
## A screen chain on one viewport. It changes none of the game's nodes.

const SecondDraw := preload("second_draw.gd")
const World := preload("world.gd")

var plan: JSON

var _screen: Node3D
var _viewport: Viewport
var _camera: Camera3D


func _init(screen: Node3D, viewport: Viewport) -> void:
	plan = screen.plan
	_screen = screen
	_viewport = viewport


## Before each frame.
func follow(camera: Camera3D, layers: int, numbers: PackedVector4Array) -> void:
	if not is_same(camera, _camera) and is_instance_valid(_camera):
		_leave_camera()
	_camera = camera
	_prepare(layers, camera.cull_mask & SecondDraw.ALL_LAYERS & ~layers != 0, numbers)


func release() -> void:
	if is_instance_valid(_camera):
		_leave_camera()
	_end_draws()


@abstract func _prepare(layers: int, is_masked: bool, numbers: PackedVector4Array) -> void
@abstract func _leave_camera() -> void
@abstract func _end_draws() -> void
