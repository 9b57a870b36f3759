extends Node
## Runs a Celsmith screen chain on the current camera. It needs Forward+, and draws the model once more for each buffer.

## The look's meshes and all lights are put on this layer, which is all that the buffer cameras see.
const LAYER: int = 1 << 15
## What each buffer camera draws, in the four layers above that one.
const PICTURES: Array[String] = ["scene", "base", "light", "depth", "normal"]

@export var model: Node3D
## The light that lines thin toward. If it is gone or hidden, the brightest sun takes its place.
@export var key_light: Light3D
@export var plan: JSON
@export var sources: Dictionary = {}
## The chain's parameters. They may be changed at any time, but not added to or removed.
@export var values: Dictionary = {}
@export var smooth_lines: bool = true

var _built: JSON
var _suns: Array[DirectionalLight3D] = []
var _cameras: Array[Camera3D] = []
var _effect: Chain = Chain.new()
var _compositor: Compositor = Compositor.new()


func _ready() -> void:
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		mesh.layers |= LAYER
	for node: Node in get_tree().root.find_children("*", "Light3D", true, false):
		_share_light(node)
	get_tree().node_added.connect(_share_light)
	RenderingServer.frame_pre_draw.connect(_follow_camera)


func _build() -> void:
	_built = plan
	for camera: Camera3D in _cameras:
		camera.get_parent().free()
	_cameras.clear()
	_effect = Chain.new()
	_compositor.compositor_effects = []
	if plan == null:
		return
	for index: int in PICTURES.size():
		if index == 0 or index > 2 or plan.data.buffers.any(func(it: Dictionary) -> bool: return it.name == PICTURES[index]):
			_add_camera(index)
	_effect.plan = plan.data
	for pass_name: String in sources:
		_effect.sources[pass_name] = sources[pass_name].code
	_compositor.compositor_effects = [_effect]


func _share_light(node: Node) -> void:
	if node is Light3D:
		(node as Light3D).layers |= LAYER
	if node is DirectionalLight3D and node not in _suns:
		_suns.append(node)
		node.tree_exiting.connect(func() -> void: _suns.erase(node), CONNECT_ONE_SHOT)


func _add_camera(index: int) -> void:
	var viewport: SubViewport = SubViewport.new()
	viewport.transparent_bg = true
	viewport.use_hdr_2d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.positional_shadow_atlas_size = get_viewport().positional_shadow_atlas_size
	var camera: Camera3D = Camera3D.new()
	camera.cull_mask = LAYER | (index << 16)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var keep: Keep = Keep.new()
	keep.pictures = _effect.pictures
	keep.picture_name = PICTURES[index] + "_picture"
	camera.compositor = Compositor.new()
	camera.compositor.compositor_effects = [keep]
	viewport.add_child(camera)
	add_child(viewport)
	_cameras.append(camera)


func _follow_camera() -> void:
	var main: Camera3D = get_viewport().get_camera_3d() if is_inside_tree() else null
	if _built != plan:
		_build()
	if main == null or plan == null:
		return
	main.compositor = _compositor
	var size: Vector2i = get_viewport().get_texture().get_size()
	for camera: Camera3D in _cameras:
		(camera.get_parent() as SubViewport).size = size
		for property: String in ["global_transform", "projection", "fov", "size", "near", "far", "keep_aspect"]:
			camera.set(property, main.get(property))
		camera.force_update_transform()

	var named: Dictionary = values.merged(_frame_constants(main, size))
	var numbers: PackedVector4Array = []
	for value_name: String in plan.data.layout:
		numbers.append(_as_four(named[value_name]))
	_effect.numbers = numbers


func _frame_constants(camera: Camera3D, size: Vector2i) -> Dictionary:
	return {
{{frame_constants}}	}


func _to_key_light() -> Vector3:
	var key: Light3D = key_light if is_instance_valid(key_light) and key_light.is_visible_in_tree() else null
	if key == null:
		for sun: DirectionalLight3D in _suns:
			if sun.is_visible_in_tree() and (key == null or sun.light_energy > key.light_energy):
				key = sun
	return key.global_basis.z.normalized() if key != null else Vector3.ZERO


## Of a point of the model.
func _depth_of(point: Array, camera: Camera3D) -> float:
	var place: Vector3 = model.global_transform * Vector3(point[0], point[1], point[2])
	return (camera.global_position - place).dot(camera.global_basis.z)


func _as_four(value: Variant) -> Vector4:
	if value is Color:
		var linear: Color = (value as Color).srgb_to_linear()
		return Vector4(linear.r, linear.g, linear.b, 0.0)
	if value is Vector3:
		return Vector4(value.x, value.y, value.z, 0.0)
	return value if value is Vector4 else Vector4(float(value), 0.0, 0.0, 0.0)


## Hands on a buffer camera's picture as it was drawn, since tone mapping would round it.
class Keep extends CompositorEffect:
	var pictures: Dictionary
	var picture_name: String

	func _render_callback(_type: int, data: RenderData) -> void:
		pictures[picture_name] = (data.get_render_scene_buffers() as RenderSceneBuffersRD).get_color_layer(0)


class Chain extends CompositorEffect:
	const HEAD: String = """#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, std430) readonly buffer Numbers { vec4 values[]; };
layout(binding = 1, %s) uniform image2D result;
"""
	const MAIN: String = """
void main() {
	ivec2 at = ivec2(gl_GlobalInvocationID.xy);
	if (all(lessThan(at, imageSize(result)))) { imageStore(result, at, passResult(at)); }
}"""

	var plan: Dictionary
	var sources: Dictionary = {}
	var pictures: Dictionary = {}
	var numbers: PackedVector4Array = []

	var _device: RenderingDevice = RenderingServer.get_rendering_device()
	var _shaders: Dictionary = {}
	var _pipelines: Dictionary = {}
	## The sampler, the tables, and the buffer of numbers.
	var _kept: Dictionary = {}

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			for resource: RID in _shaders.values() + _kept.values():
				_device.free_rid(resource)

	func _render_callback(_type: int, data: RenderData) -> void:
		if numbers.is_empty():
			return
		if _kept.is_empty():
			_make_tables()
		var buffers: RenderSceneBuffersRD = data.get_render_scene_buffers()
		var size: Vector2i = buffers.get_internal_size()
		var textures: Dictionary = _kept.duplicate()
		textures["main_depth"] = buffers.get_depth_layer(0)
		textures.merge(pictures)
		var bytes: PackedByteArray = numbers.to_byte_array()
		_device.buffer_update(_kept["numbers"], 0, bytes.size(), bytes)
		for buffer: Dictionary in plan.buffers:
			var reads: Array = ["own_picture", "depth_picture", "normal_picture", "main_depth"]
			var target: RID = _target(buffers, buffer.name, size)
			textures["own_picture"] = textures.get(buffer.name + "_picture", textures["scene_picture"])
			textures[buffer.name + "_buffer"] = target
			_run("gather_geometry" if buffer.name == "geometry" else "gather", reads, textures, target, size)
		for step: Dictionary in plan.passes:
			var small: Vector2i = Vector2i((Vector2(size) / step.shrink).ceil())
			textures[step.name] = _target(buffers, step.name, small)
			_run(step.name, step.reads, textures, textures[step.name], small)
		_run("finish", ["scene_buffer", "picture"], textures, buffers.get_color_layer(0), size)

	func _make_tables() -> void:
		var state: RDSamplerState = RDSamplerState.new()
		state.min_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
		state.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
		_kept["sampler"] = _device.sampler_create(state)
		_kept["numbers"] = _device.storage_buffer_create(numbers.to_byte_array().size())
		for table: String in plan.tables:
			var texels: PackedFloat32Array = PackedFloat32Array(plan.tables[table])
			var format: RDTextureFormat = RDTextureFormat.new()
			format.format = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
			format.width = 1024
			format.height = ceili(texels.size() / 4096.0)
			format.usage_bits = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
			var bytes: PackedByteArray = texels.to_byte_array()
			bytes.append_array(_zeros(format.height * 16384 - bytes.size()))
			_kept[table] = _device.texture_create(format, RDTextureView.new(), [bytes])

	func _zeros(count: int) -> PackedByteArray:
		var bytes: PackedByteArray = []
		bytes.resize(count)
		bytes.fill(0)
		return bytes

	# The render buffers keep these, and drop them when the size changes.
	func _target(buffers: RenderSceneBuffersRD, target: String, size: Vector2i) -> RID:
		var usage: int = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT | RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
		var format: RenderingDevice.DataFormat = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
		return buffers.create_texture("celsmith", target, format, usage, RenderingDevice.TEXTURE_SAMPLES_1, size, 1, 1, false, false)

	func _compile(source_name: String, reads: Array) -> void:
		var source: RDShaderSource = RDShaderSource.new()
		source.source_compute = HEAD % ("rgba16f" if source_name == "finish" else "rgba32f")
		for index: int in reads.size():
			source.source_compute += "layout(binding = %d) uniform sampler2D %s;\n" % [index + 2, reads[index]]
		source.source_compute += sources[source_name] + MAIN
		_shaders[source_name] = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
		_pipelines[source_name] = _device.compute_pipeline_create(_shaders[source_name])

	func _run(source_name: String, reads: Array, textures: Dictionary, target: RID, size: Vector2i) -> void:
		if not _shaders.has(source_name):
			_compile(source_name, reads)
		var uniforms: Array[RDUniform] = []
		_bind(uniforms, RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER, [_kept["numbers"]])
		_bind(uniforms, RenderingDevice.UNIFORM_TYPE_IMAGE, [target])
		for read: String in reads:
			_bind(uniforms, RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, [_kept["sampler"], textures[read]])
		var list: int = _device.compute_list_begin()
		_device.compute_list_bind_compute_pipeline(list, _pipelines[source_name])
		_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shaders[source_name], 0, uniforms), 0)
		_device.compute_list_dispatch(list, ceili(size.x / 8.0), ceili(size.y / 8.0), 1)
		_device.compute_list_end()

	func _bind(uniforms: Array[RDUniform], type: RenderingDevice.UniformType, ids: Array) -> void:
		var uniform: RDUniform = RDUniform.new()
		uniform.uniform_type = type
		uniform.binding = uniforms.size()
		for id: RID in ids:
			uniform.add_id(id)
		uniforms.append(uniform)
