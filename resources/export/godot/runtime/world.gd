@tool
extends RefCounted
## What Celsmith's nodes need to know of the game, and a shader cannot ask: its lights, viewports, ambient light and fog.

static var _known: Dictionary[String, Array] = {"Light3D": [], "SubViewport": [], "WorldEnvironment": []}
static var _is_watching: bool = false
static var _sky_colors: Dictionary[int, PackedColorArray] = {}


## The nodes of one of those three classes, anywhere in the tree.
static func all(kind: String, tree: SceneTree) -> Array:
	if not _is_watching:
		_is_watching = true
		tree.root.find_children("*", "", true, false).map(_notice)
		tree.node_added.connect(_notice)
		tree.node_removed.connect(_forget)
	return _known[kind]


static func _notice(node: Node) -> void:
	for kind: String in _known:
		if node.is_class(kind) and node.is_inside_tree() and node not in _known[kind]:
			_known[kind].append(node)


static func _forget(node: Node) -> void:
	for kind: String in _known:
		if node.is_class(kind):
			_known[kind].erase(node)


static func lights_round(node: Node3D) -> Array:
	var shines: Callable = func(it: Light3D) -> bool: return it.is_visible_in_tree() and it.get_world_3d() == node.get_world_3d()
	return all("Light3D", node.get_tree()).filter(shines)


static func brightest_sun(lights: Array) -> DirectionalLight3D:
	var sun: DirectionalLight3D = null
	for light: Light3D in lights:
		if light is DirectionalLight3D and (sun == null or light.light_energy > sun.light_energy):
			sun = light
	return sun


## Of the 3D picture, which scaling may make larger or smaller than the viewport.
static func picture_size_of(viewport: Viewport) -> Vector2i:
	# A stretched window's size includes its bars, and its texture gives the stretch twice.
	var whole: Vector2 = (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()
	if viewport is SubViewport:
		whole = viewport.size
	return Vector2i(whole * viewport.scaling_3d_scale).maxi(2)


static func environment_of(viewport: Viewport) -> Environment:
	var camera: Camera3D = viewport.get_camera_3d()
	if camera != null and camera.environment != null:
		return camera.environment
	var world: World3D = viewport.find_world_3d()
	return world.environment if world.environment != null else world.fallback_environment


## From above and from below, in linear light.
static func ambient_of(environment: Environment) -> PackedColorArray:
	var clear: Color = RenderingServer.get_default_clear_color().srgb_to_linear()
	if environment == null:
		return [clear, clear]
	var source: Environment.AmbientSource = environment.ambient_light_source
	var background: Environment.BGMode = environment.background_mode
	var plain: Color = environment.ambient_light_color.srgb_to_linear() * environment.ambient_light_energy
	if source == Environment.AMBIENT_SOURCE_DISABLED:
		plain = Color.BLACK
	elif source == Environment.AMBIENT_SOURCE_BG and background in [Environment.BG_CLEAR_COLOR, Environment.BG_COLOR]:
		plain = environment.background_color.srgb_to_linear() if background == Environment.BG_COLOR else clear
		plain *= environment.background_energy_multiplier
	elif source != Environment.AMBIENT_SOURCE_COLOR and environment.sky != null:
		var sky: PackedColorArray = _colors_of(environment.sky)
		var strength: float = environment.background_energy_multiplier
		var share: float = environment.ambient_light_sky_contribution
		return [plain.lerp(sky[0] * strength, share), plain.lerp(sky[1] * strength, share)]
	return [plain, plain]


static func _colors_of(sky: Sky) -> PackedColorArray:
	var made: ProceduralSkyMaterial = sky.sky_material as ProceduralSkyMaterial
	if made != null:
		var above: Color = made.sky_top_color.srgb_to_linear().lerp(made.sky_horizon_color.srgb_to_linear(), made.sky_curve)
		var below: Color = made.ground_bottom_color.srgb_to_linear()
		return [above * made.sky_energy_multiplier * made.energy_multiplier, below * made.ground_energy_multiplier * made.energy_multiplier]
	# Any other has to be read back from the device, so it is read once, when it has been drawn.
	if not _sky_colors.has(sky.get_instance_id()) and Engine.get_frames_drawn() > 1:
		var panorama: Image = RenderingServer.sky_bake_panorama(sky.get_rid(), 1.0, true, Vector2i(8, 4))
		var colors: PackedColorArray = [Color.BLACK, Color.BLACK]
		for x: int in panorama.get_width() if panorama != null else 0:
			colors[0] += panorama.get_pixel(x, 0) / 8.0
			colors[1] += panorama.get_pixel(x, 3) / 8.0
		_sky_colors[sky.get_instance_id()] = colors
	return _sky_colors.get(sky.get_instance_id(), PackedColorArray([Color.BLACK, Color.BLACK]))


## As the screen chain takes it: "color", "curve" and "span".
static func fog_of(environment: Environment) -> Dictionary:
	if environment == null or not environment.fog_enabled:
		return {"color": Vector3.ZERO, "curve": Vector4.ZERO, "span": Vector3.ONE}
	var color: Color = environment.fog_light_color.srgb_to_linear() * environment.fog_light_energy
	var density: float = environment.fog_density
	var goes_by_depth: bool = environment.fog_mode == Environment.FOG_MODE_DEPTH
	return {
		"color": Vector3(color.r, color.g, color.b),
		"curve": Vector4(0.0, 1.0, 1.0, density) if goes_by_depth else Vector4(density, 1.0, 1.0, 0.0),
		"span": Vector3(environment.fog_depth_begin, environment.fog_depth_end, environment.fog_depth_curve),
	}
