@tool
extends "screen_view.gd"
## The Compatibility renderer has no effects, and lets nothing outside a view read its depth. So there the chain's
## buffers come from second draws, its passes fill viewports, and the last is a quad over the game's view.

const CanvasPass := preload("canvas_pass.gd")
const Quad := preload("screen_quad.gd")
## This renderer adds a light with shadows after encoding, so it takes this much to drown one. Matches `toldAt`.
const GLARE: float = 16777216.0
## What the picture draw takes from the game's environment: all that is done before tone mapping.
const BEFORE_TONE_MAPPING: Array[String] = ["background_", "sky", "ambient_", "reflected_", "fog_"]

var _materials: Dictionary[String, ShaderMaterial] = {}
var _passes: Dictionary[String, CanvasPass] = {}
var _last: ShaderMaterial
var _quad: Quad
## The viewport that is drawn first, and so after the second draws.
var _first_reader: RID
## These two go by the names of their samplers.
var _draws: Dictionary[String, SecondDraw] = {}
var _draw_quads: Dictionary[String, Quad] = {}
var _environment_properties: Array[String] = []


func _init(screen: Node3D, viewport: Viewport) -> void:
	super(screen, viewport)
	var steps: Array = plan.data.passes.duplicate()
	for step: Dictionary in steps:
		_materials[step.name] = _material_of(step.name)
	_last = _materials[steps.pop_back().name]
	_quad = Quad.new(_last, true)
	_first_reader = viewport.get_viewport_rid()
	steps.reverse()
	for step: Dictionary in steps:
		_passes[step.name] = CanvasPass.new(_materials[step.name], _first_reader)
		_first_reader = _passes[step.name].viewport
		_give(step.name + "_texture", RenderingServer.viewport_get_texture(_first_reader))
	for table: String in plan.data.tables:
		var bytes: PackedByteArray = PackedFloat32Array(plan.data.tables[table]).to_byte_array()
		var texture: ImageTexture = ImageTexture.create_from_image(Image.create_from_data(bytes.size() >> 4, 1, false, Image.FORMAT_RGBAF, bytes))
		for material: ShaderMaterial in _materials.values():
			material.set_shader_parameter(table + "_texture", texture)
	for property: Dictionary in ClassDB.class_get_property_list("Environment", true):
		if property.type != TYPE_NIL and BEFORE_TONE_MAPPING.any(property.name.begins_with):
			_environment_properties.append(property.name)


func _prepare(layers: int, is_masked: bool, numbers: PackedVector4Array) -> void:
	var size: Vector2i = World.picture_size_of(_viewport)
	var lens: int = plan.data.layout.find("lens")
	numbers[lens].z = size.x
	numbers[lens].w = size.y
	for step: Dictionary in plan.data.passes.slice(0, -1):
		_passes[step.name].resize(Vector2i((Vector2(size) / step.shrink).ceil()) * Vector2i(1, 2 if step.isExact else 1))

	# The game's own picture is of no use once it has been tone mapped, as the quad will be too.
	var environment: Environment = World.environment_of(_viewport)
	var is_mapped: bool = environment != null and (environment.tonemap_mode != Environment.TONE_MAPPER_LINEAR or environment.tonemap_exposure != 1.0)
	if _keep_draw("geometry_draw", plan.data.drawsGeometry or is_masked, "keep_geometry"):
		_draws.geometry_draw.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
		_follow_with("geometry_draw", layers, SecondDraw.GEOMETRY_LAYER)
	if _keep_draw("base_draw", _screen.sources.has("unpack"), "keep_opaque"):
		_draws.base_draw.flood(GLARE)
		_follow_with("base_draw", layers, SecondDraw.BASE_LAYER)
	if _keep_draw("picture_draw", is_mapped or _reads_picture_early(), "keep_opaque"):
		_show_as_game_does(_draws.picture_draw, environment)
		_follow_with("picture_draw", SecondDraw.ALL_LAYERS, 0)

	_give("values", numbers)
	_last.set_shader_parameter("is_masked", is_masked)
	_last.set_shader_parameter("reads_picture_draw", is_mapped)
	for texture_name: String in _screen.sky_textures:
		_last.set_shader_parameter(texture_name, _screen.sky_textures[texture_name])
	_quad.stand_in(_viewport.find_world_3d())
	RenderingServer.camera_set_cull_mask(_camera.get_camera_rid(), _camera.cull_mask & SecondDraw.ALL_LAYERS | _quad.layers)


func _leave_camera() -> void:
	RenderingServer.camera_set_cull_mask(_camera.get_camera_rid(), _camera.cull_mask)


func _end_draws() -> void:
	for sampler: String in _draws.keys():
		_keep_draw(sampler, false, "")


func _material_of(source_name: String) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = _screen.sources["compatibility/" + source_name].code
	return material


func _give(parameter: String, value: Variant) -> void:
	for material: ShaderMaterial in _materials.values():
		RenderingServer.material_set_param(material.get_rid(), parameter, value)


## Begins or ends a second draw, whose quad has that source. Gives `is_wanted`.
func _keep_draw(sampler: String, is_wanted: bool, source_name: String) -> bool:
	if is_wanted and not _draws.has(sampler):
		_materials[sampler] = _material_of(source_name)
		_draw_quads[sampler] = Quad.new(_materials[sampler], false)
		_draws[sampler] = SecondDraw.new(_screen, _viewport, _first_reader)
		_give(sampler, _draws[sampler].get_texture().get_rid())
	elif not is_wanted and _draws.has(sampler):
		_give(sampler, null)
		_draws[sampler].end()
		for kept: Dictionary in [_draws, _draw_quads, _materials]:
			kept.erase(sampler)
	return is_wanted


func _follow_with(sampler: String, layers: int, own_layers: int) -> void:
	_draw_quads[sampler].stand_in(_draws[sampler].world_3d)
	_draws[sampler].follow(_camera, layers, own_layers | _draw_quads[sampler].layers)


## Ink reads the picture only for lines that take their colour from the surface.
func _reads_picture_early() -> bool:
	var inks_from_surface: bool = false
	for value_name: String in _screen.values:
		inks_from_surface = inks_from_surface or (value_name.ends_with("_from_surface") and _screen.values[value_name] > 0.0)
	var styles: Array = plan.data.tables.get("line_styles", [])
	for entry: int in range(0, styles.size(), 8):
		inks_from_surface = inks_from_surface or styles[entry + 3] * styles[entry + 7] > 0.0
	var reads: Callable = func(step: Dictionary) -> bool: return "scene_buffer" in step.reads and (inks_from_surface or "line_styles" not in step.reads or not step.isExact)
	return plan.data.passes.slice(0, -1).any(reads)


func _show_as_game_does(draw: SecondDraw, environment: Environment) -> void:
	if draw.transparent_bg != _viewport.transparent_bg:
		draw.transparent_bg = _viewport.transparent_bg
	draw.msaa_3d = _viewport.msaa_3d
	draw.camera.attributes = _camera.attributes
	var own: Environment = draw.camera.environment
	for property: String in _environment_properties if environment != null else []:
		if own.get(property) != environment.get(property):
			own.set(property, environment.get(property))
