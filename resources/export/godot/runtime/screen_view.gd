@tool
extends RefCounted
## A screen chain on one viewport. It joins the effects that the camera has, and changes none of the game's nodes.

const Passes := preload("screen_passes.gd")
const World := preload("world.gd")
const ALL_LAYERS: int = 0xfffff
const IS_SECOND_DRAW: StringName = &"celsmith_second_draw"
## Above the layers that a game has. Our materials know the second draw by the first, and lights are in it by the second.
const SECOND_DRAW_LAYER: int = 1 << 31
const LIGHT_LAYER: int = 1 << 30
## Under so much ambient light a material shows its base colour alone. Matches unpack.gdshaderinc.
const GLARE: float = 1024.0

var plan: JSON

var _screen: Node3D
var _viewport: Viewport
var _camera: Camera3D
var _passes: Passes
var _compositor: Compositor = Compositor.new()
var _second: SubViewport


func _init(screen: Node3D, viewport: Viewport) -> void:
	plan = screen.plan
	_screen = screen
	_viewport = viewport
	_passes = Passes.new(plan.data, screen.sources)


func follow(camera: Camera3D, layers: int, numbers: PackedVector4Array) -> void:
	if not is_same(camera, _camera):
		_leave_camera()
		_camera = camera
	var effects: Array[CompositorEffect] = []
	effects.assign(_effects_of_game() + [_passes])
	if _compositor.compositor_effects != effects:
		_compositor.compositor_effects = effects
	RenderingServer.camera_set_compositor(camera.get_camera_rid(), _compositor.get_rid())

	var is_masked: bool = camera.cull_mask & ALL_LAYERS & ~layers != 0
	if is_masked or _passes.needs_base():
		_follow_with_second_draw(layers, is_masked)
	else:
		_end_second_draw()
	_passes.is_masked = is_masked
	_passes.numbers = numbers
	for texture_name: String in _screen.sky_textures:
		_passes.given[texture_name] = RenderingServer.texture_get_rd_texture(_screen.sky_textures[texture_name].get_rid(), true)


func release() -> void:
	_leave_camera()
	_end_second_draw()


func _effects_of_game() -> Array:
	var compositor: Compositor = _camera.compositor
	for holder: WorldEnvironment in World.all("WorldEnvironment", _screen.get_tree()):
		if compositor == null and holder.get_viewport().find_world_3d() == _camera.get_world_3d():
			compositor = holder.compositor
	return Array(compositor.compositor_effects).filter(is_instance_valid) if compositor != null else []


func _leave_camera() -> void:
	if is_instance_valid(_camera):
		var own: RID = _camera.compositor.get_rid() if _camera.compositor != null else RID()
		RenderingServer.camera_set_compositor(_camera.get_camera_rid(), own)


func _begin_second_draw() -> void:
	var camera: Camera3D = Camera3D.new()
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	camera.attributes = CameraAttributesPractical.new()
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = GLARE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.compositor = Compositor.new()
	camera.compositor.compositor_effects = [Passes.SecondDraw.new(_passes)]
	_second = SubViewport.new()
	_second.set_meta(IS_SECOND_DRAW, true)
	_second.use_hdr_2d = true
	_second.transparent_bg = true
	_second.world_3d = _viewport.find_world_3d()
	_second.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_second.add_child(camera)
	_screen.add_child(_second, false, Node.INTERNAL_MODE_BACK)
	# A viewport is drawn before its parent.
	RenderingServer.viewport_set_parent_viewport(_second.get_viewport_rid(), _viewport.get_viewport_rid())


func _end_second_draw() -> void:
	if is_instance_valid(_second):
		_second.render_target_update_mode = SubViewport.UPDATE_DISABLED
		_second.queue_free()
	_second = null


func _follow_with_second_draw(layers: int, is_masked: bool) -> void:
	if _second == null:
		_begin_second_draw()
	var size: Vector2 = Vector2(_viewport.size) if _viewport is SubViewport else _viewport.get_texture().get_size()
	_second.size = Vector2i(size * _viewport.scaling_3d_scale).maxi(2)
	_second.mesh_lod_threshold = _viewport.mesh_lod_threshold
	_second.positional_shadow_atlas_size = _viewport.positional_shadow_atlas_size
	var camera: Camera3D = _second.get_child(0)
	for property: String in ["projection", "fov", "size", "frustum_offset", "near", "far", "keep_aspect"]:
		camera.set(property, _camera.get(property))
	camera.cull_mask = _camera.cull_mask & layers | SECOND_DRAW_LAYER | LIGHT_LAYER
	camera.global_transform = _camera.get_camera_transform()
	camera.force_update_transform()
	for light: Light3D in World.lights_round(_screen) if is_masked else []:
		if light.layers & _camera.cull_mask != 0:
			RenderingServer.instance_set_layer_mask(light.get_instance(), light.layers | LIGHT_LAYER)
