@tool
extends CompositorEffect
## Draws the passes of a screen chain, from the engine's buffers back into its picture.

const VERTEX: String = """#version 450
layout(location = 0) out vec2 SCREEN_UV;
void main() {
	SCREEN_UV = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
	gl_Position = vec4(SCREEN_UV * 2.0 - 1.0, 0.0, 1.0);
}"""
const FRAGMENT_HEAD: String = """#version 450
layout(location = 0) in vec2 SCREEN_UV;
layout(binding = 0, std140) uniform Numbers { vec4 values[%d]; };
"""
const RESOLVE_DEPTH: String = """
layout(location = 0) out vec4 result;
void main() { result = texelFetch(multisampled, ivec2(gl_FragCoord.xy), 0); }"""

var numbers: PackedVector4Array = []
var is_masked: bool = false
## Textures from outside the viewport's own buffers, by the names of their samplers.
var given: Dictionary = {}

var _plan: Dictionary
var _sources: Dictionary = {}
var _device: RenderingDevice = RenderingServer.get_rendering_device()
var _shaders: Dictionary = {}
var _pipelines: Dictionary = {}
## The sampler, the tables, and the buffer of numbers.
var _kept: Dictionary = {}
var _context: StringName


func _init(plan: Dictionary, sources: Dictionary) -> void:
	_plan = plan
	_context = "celsmith %d" % hash(plan.passes)
	for pass_name: String in sources:
		_sources[pass_name] = sources[pass_name].code
	effect_callback_type = EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT
	access_resolved_color = true
	access_resolved_depth = RenderingServer.get_current_rendering_method() == "forward_plus"
	needs_normal_roughness = access_resolved_depth and _has_buffer("geometry")
	needs_separate_specular = access_resolved_depth and needs_base()
	_sources["resolve_depth"] = RESOLVE_DEPTH


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for resource: RID in _shaders.values() + _kept.values():
			_device.free_rid(resource)


func needs_base() -> bool:
	return _sources.has("unpack")


## The transparent pass is yet to draw over its buffers, so they are read now.
func take_second_draw(buffers: RenderSceneBuffersRD) -> void:
	if numbers.is_empty():
		return
	_send_numbers(buffers)
	given["second_depth"] = buffers.get_depth_layer(0)
	if needs_base():
		given["second_color"] = _target(buffers, "second_color", buffers.get_internal_size(), false)
		_run("unpack", {"engine_color": buffers.get_color_layer(0)}, [given["second_color"]])


func _render_callback(_type: int, data: RenderData) -> void:
	var buffers: RenderSceneBuffersRD = data.get_render_scene_buffers()
	if numbers.is_empty() or buffers == null:
		return
	_send_numbers(buffers)
	var size: Vector2i = buffers.get_internal_size()
	var textures: Dictionary = _kept.duplicate()
	var targets: Array[RID] = []
	for buffer: Dictionary in _plan.buffers + [{"name": "behind", "isExact": false}]:
		targets.append(_target(buffers, buffer.name, size, buffer.isExact))
		textures[buffer.name + "_buffer"] = targets.back()
	_run("gather", _engine_textures(buffers), targets)
	for step: Dictionary in _plan.passes:
		var reads: Dictionary = {}
		for read: String in step.reads:
			reads[read] = textures[read]
		if is_same(step, _plan.passes.back()):
			for picture: RID in _pictures(buffers):
				_run(step.name, reads, [picture])
		else:
			textures[step.name] = _target(buffers, step.name, Vector2i((Vector2(size) / step.shrink).ceil()), step.isExact)
			_run(step.name, reads, [textures[step.name]])


# The Mobile renderer resolves the picture again only if there is something transparent to draw.
func _pictures(buffers: RenderSceneBuffersRD) -> Array:
	if buffers.get_msaa_3d() == RenderingServer.VIEWPORT_MSAA_DISABLED:
		return [buffers.get_color_layer(0)]
	return [buffers.get_color_layer(0, true)] + ([] if access_resolved_depth else [buffers.get_color_layer(0)])


func _has_buffer(buffer_name: String) -> bool:
	return _plan.buffers.any(func(it: Dictionary) -> bool: return it.name == buffer_name)


# Every sampler must be bound, so the depth stands in for what this frame lacks.
func _engine_textures(buffers: RenderSceneBuffersRD) -> Dictionary:
	var depth: RID = buffers.get_depth_layer(0)
	# The Mobile renderer does not resolve it for an effect.
	if not access_resolved_depth and buffers.get_msaa_3d() != RenderingServer.VIEWPORT_MSAA_DISABLED:
		depth = _target(buffers, "depth", buffers.get_internal_size(), true)
		_run("resolve_depth", {"multisampled": buffers.get_depth_layer(0, true)}, [depth])
	var textures: Dictionary = {"engine_color": buffers.get_color_layer(0), "engine_depth": depth, "engine_normals": depth}
	if _has_normals(buffers):
		textures["engine_normals"] = buffers.get_texture_slice("forward_clustered", "normal_roughness", 0, 0, 1, 1)
	textures["engine_specular"] = buffers.get_texture_slice("forward_clustered", "specular", 0, 0, 1, 1) if _has_specular(buffers) else depth
	for texture_name: String in ["second_color", "second_depth"] + given.keys():
		textures[texture_name] = given[texture_name] if _device.texture_is_valid(given.get(texture_name, RID())) else depth
	return textures


func _has_normals(buffers: RenderSceneBuffersRD) -> bool:
	return needs_normal_roughness and buffers.has_texture("forward_clustered", "normal_roughness")


func _has_specular(buffers: RenderSceneBuffersRD) -> bool:
	return needs_separate_specular and buffers.has_texture("forward_clustered", "specular")


# Adds what only the buffers tell.
func _send_numbers(buffers: RenderSceneBuffersRD) -> void:
	if _kept.is_empty():
		_make_tables()
	var sent: PackedVector4Array = numbers.duplicate()
	var lens: int = _plan.layout.find("lens")
	sent[lens].z = buffers.get_internal_size().x
	sent[lens].w = buffers.get_internal_size().y
	# The Mobile renderer stores half of each colour, to reach 2 in ten bits.
	var is_halved: bool = _device.texture_get_format(buffers.get_color_layer(0)).format == RenderingDevice.DATA_FORMAT_A2B10G10R10_UNORM_PACK32
	sent[_plan.layout.find("engine")] = Vector4(2.0 if is_halved else 1.0, float(_has_normals(buffers)), float(is_masked), float(_has_specular(buffers)))
	var bytes: PackedByteArray = sent.to_byte_array()
	_device.buffer_update(_kept["numbers"], 0, bytes.size(), bytes)


func _make_tables() -> void:
	var state: RDSamplerState = RDSamplerState.new()
	state.min_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	state.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	state.mip_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	_kept["sampler"] = _device.sampler_create(state)
	_kept["numbers"] = _device.uniform_buffer_create(numbers.to_byte_array().size())
	for table: String in _plan.tables:
		var format: RDTextureFormat = RDTextureFormat.new()
		format.format = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
		format.width = _plan.tables[table].size() >> 2
		format.usage_bits = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
		_kept[table] = _device.texture_create(format, RDTextureView.new(), [PackedFloat32Array(_plan.tables[table]).to_byte_array()])


# The render buffers keep these, and drop them when the size changes.
func _target(buffers: RenderSceneBuffersRD, target: String, size: Vector2i, is_exact: bool) -> RID:
	var usage: int = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT | RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
	var format: RenderingDevice.DataFormat = RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
	if is_exact:
		format = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
	return buffers.create_texture(_context, target, format, usage, RenderingDevice.TEXTURE_SAMPLES_1, size, 1, 1, false, false)


func _compile(source_name: String, reads: Array) -> RID:
	var source: RDShaderSource = RDShaderSource.new()
	source.source_vertex = VERTEX
	source.source_fragment = FRAGMENT_HEAD % numbers.size()
	for index: int in reads.size():
		var type: String = "sampler2DMS" if reads[index] == "multisampled" else "sampler2D"
		source.source_fragment += "layout(binding = %d) uniform %s %s;\n" % [index + 1, type, reads[index]]
	source.source_fragment += _sources[source_name]
	var compiled: RDShaderSPIRV = _device.shader_compile_spirv_from_source(source)
	if not compiled.compile_error_fragment.is_empty():
		push_error("The screen pass %s: %s" % [source_name, compiled.compile_error_fragment])
	return _device.shader_create_from_spirv(compiled)


func _pipeline(shader: RID, framebuffer: RID, target_count: int) -> RID:
	var format: int = _device.framebuffer_get_format(framebuffer)
	if not _pipelines.has([shader, format]):
		var samples: RDPipelineMultisampleState = RDPipelineMultisampleState.new()
		samples.sample_count = _device.framebuffer_format_get_texture_samples(format)
		var blend: RDPipelineColorBlendState = RDPipelineColorBlendState.new()
		for i: int in target_count:
			blend.attachments += [RDPipelineColorBlendStateAttachment.new()]
		_pipelines[[shader, format]] = _device.render_pipeline_create(
			shader, format, RenderingDevice.INVALID_FORMAT_ID, RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
			RDPipelineRasterizationState.new(), samples, RDPipelineDepthStencilState.new(), blend)
	return _pipelines[[shader, format]]


func _run(source_name: String, reads: Dictionary, targets: Array[RID]) -> void:
	if not _shaders.has(source_name):
		_shaders[source_name] = _compile(source_name, reads.keys())
	var shader: RID = _shaders[source_name]
	var uniforms: Array[RDUniform] = []
	_bind(uniforms, RenderingDevice.UNIFORM_TYPE_UNIFORM_BUFFER, [_kept["numbers"]])
	for texture: RID in reads.values():
		_bind(uniforms, RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, [_kept["sampler"], texture])
	var framebuffer: RID = FramebufferCacheRD.get_cache_multipass(targets, [], 1)
	var pipeline: RID = _pipeline(shader, framebuffer, targets.size())
	var list: int = _device.draw_list_begin(framebuffer, RenderingDevice.DRAW_IGNORE_COLOR_ALL)
	_device.draw_list_bind_render_pipeline(list, pipeline)
	_device.draw_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(shader, 0, uniforms), 0)
	_device.draw_list_draw(list, false, 1, 3)
	_device.draw_list_end()


func _bind(uniforms: Array[RDUniform], type: RenderingDevice.UniformType, ids: Array) -> void:
	var uniform: RDUniform = RDUniform.new()
	uniform.uniform_type = type
	uniform.binding = uniforms.size()
	for id: RID in ids:
		uniform.add_id(id)
	uniforms.append(uniform)


class SecondDraw extends CompositorEffect:
	var _passes: CompositorEffect

	func _init(passes: CompositorEffect) -> void:
		_passes = passes
		effect_callback_type = EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT

	func _render_callback(_type: int, data: RenderData) -> void:
		_passes.take_second_draw(data.get_render_scene_buffers())
