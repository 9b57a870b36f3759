@tool
extends "screen_view.gd"
## In Forward+ and Mobile, the chain joins the effects that the camera has.

const Passes := preload("screen_passes.gd")
## Matches unpack.gdshaderinc.
const GLARE: float = 1024.0

var _passes: Passes
var _compositor: Compositor = Compositor.new()
var _second: SecondDraw


func _init(screen: Node3D, viewport: Viewport) -> void:
	super(screen, viewport)
	_passes = Passes.new(plan.data, screen.sources)


func _prepare(layers: int, is_masked: bool, numbers: PackedVector4Array) -> void:
	var effects: Array[CompositorEffect] = []
	effects.assign(_effects_of_game() + [_passes])
	if _compositor.compositor_effects != effects:
		_compositor.compositor_effects = effects
	RenderingServer.camera_set_compositor(_camera.get_camera_rid(), _compositor.get_rid())

	if is_masked or _passes.needs_base():
		if _second == null:
			_begin_second_draw()
		_second.follow(_camera, layers, SecondDraw.BASE_LAYER)
	else:
		_end_draws()
	_passes.is_masked = is_masked
	_passes.numbers = numbers
	for texture_name: String in _screen.sky_textures:
		_passes.given[texture_name] = RenderingServer.texture_get_rd_texture(_screen.sky_textures[texture_name].get_rid(), true)


func _effects_of_game() -> Array:
	var compositor: Compositor = _camera.compositor
	for holder: WorldEnvironment in World.all("WorldEnvironment", _screen.get_tree()):
		if compositor == null and holder.get_viewport().find_world_3d() == _camera.get_world_3d():
			compositor = holder.compositor
	return Array(compositor.compositor_effects).filter(is_instance_valid) if compositor != null else []


func _leave_camera() -> void:
	var own: RID = _camera.compositor.get_rid() if _camera.compositor != null else RID()
	RenderingServer.camera_set_compositor(_camera.get_camera_rid(), own)


func _begin_second_draw() -> void:
	_second = SecondDraw.new(_screen, _viewport, _viewport.get_viewport_rid())
	_second.flood(GLARE)
	_second.camera.compositor = Compositor.new()
	_second.camera.compositor.compositor_effects = [Passes.SecondDraw.new(_passes)]


func _end_draws() -> void:
	if is_instance_valid(_second):
		_second.end()
	_second = null
