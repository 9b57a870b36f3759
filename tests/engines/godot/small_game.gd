# A small game with its own camera, sun, lamp, props, roof, pane and particles. It uses exports under res://LOOK/ as
# their README says. Arguments after "--": a folder for the pictures, then the scenes to play.
extends SceneTree

const SIZE: Vector2i = Vector2i(480, 270)

var _folder: String
var _game: Node3D
var _camera: Camera3D
var _sun: DirectionalLight3D
var _environment: Environment


class OwnEffect extends CompositorEffect:
	var runs: int = 0

	func _render_callback(_type: int, _data: RenderData) -> void:
		runs += 1


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_folder = arguments[0]
	for scene: String in arguments.slice(1):
		_begin()
		await call(scene)
		_game.free()
		await RenderingServer.frame_post_draw
	quit()


func _begin() -> void:
	root.size = SIZE
	_game = Node3D.new()
	root.add_child(_game)
	_camera = _add(Camera3D.new(), Vector3(0, 0.8, 5))
	_camera.fov = 30
	_sun = _add(DirectionalLight3D.new())
	_sun.rotation_degrees = Vector3(-40, 30, 0)
	_sun.shadow_enabled = true
	_environment = Environment.new()
	_environment.background_mode = Environment.BG_COLOR
	_environment.background_color = Color.GREEN
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.ambient_light_color = Color(0.25, 0.25, 0.25)
	_environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var holder: WorldEnvironment = WorldEnvironment.new()
	holder.environment = _environment
	_game.add_child(holder)


func _add(node: Node3D, place: Vector3 = Vector3.ZERO) -> Node3D:
	node.position = place
	_game.add_child(node)
	return node


func _instance(path: String, place: Vector3 = Vector3.ZERO) -> Node3D:
	return _add(load("res://" + path).instantiate(), place)


func _prop(mesh: PrimitiveMesh, place: Vector3, size: Vector3, color: Color = Color.WHITE) -> MeshInstance3D:
	var prop: MeshInstance3D = _add(MeshInstance3D.new(), place)
	prop.mesh = mesh
	prop.scale = size
	prop.material_override = StandardMaterial3D.new()
	prop.material_override.albedo_color = color
	prop.material_override.metallic_specular = 0.0
	if color.a < 1.0:
		prop.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		prop.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return prop


func _save(picture_name: String, viewport: Viewport = root) -> void:
	for i: int in 3:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("%s/%s.png" % [_folder, picture_name])


func props() -> void:
	# Not white, much of which Compatibility's sun would burn out.
	_prop(SphereMesh.new(), Vector3(-1, 0.8, 0), Vector3.ONE * 1.5, Color.GRAY)
	_prop(SphereMesh.new(), Vector3(1, 0.8, 0), Vector3.ONE * 1.5, Color.GRAY).layers = 2
	await _save("props")
	for look: String in ["ink", "bands"]:
		var screen: Node3D = _instance(look + "/screen.tscn")
		await _save("props " + look)
		screen.layers = 2
		await _save("props %s masked" % look)
		screen.free()
	await _save("props again")


func graded() -> void:
	_sun.shadow_enabled = false
	_prop(SphereMesh.new(), Vector3(0, 0.8, 0), Vector3.ONE * 2, Color.TAN)
	var screen: Node3D = _instance("dim/screen.tscn")
	for grade: Array in [["filmic", Environment.TONE_MAPPER_FILMIC, false], ["glowing", Environment.TONE_MAPPER_LINEAR, true]]:
		_environment.tonemap_mode = grade[1]
		_environment.glow_enabled = grade[2]
		screen.visible = true
		await _save(grade[0] + ", dimmed by the chain")
		screen.visible = false
		_sun.light_energy = 0.5
		_environment.ambient_light_energy = 0.5
		await _save(grade[0] + ", under half the light")
		_sun.light_energy = 1.0
		_environment.ambient_light_energy = 1.0


func part_of_the_frame() -> void:
	_instance("bands/models/sample.tscn")
	_instance("bands/screen.tscn")
	await _save("in the sun")
	var roof: Node3D = _prop(BoxMesh.new(), Vector3(1, 3, 2), Vector3(8, 0.1, 8))
	await _save("under a roof")
	roof.free()
	var pane: Node3D = _prop(QuadMesh.new(), Vector3(0, 0.8, 2), Vector3.ONE * 9, Color(0, 0, 1, 0.5))
	await _save("behind a pane")
	pane.free()
	var sparks: CPUParticles3D = _add(CPUParticles3D.new(), Vector3(0, 0.8, 2))
	sparks.mesh = QuadMesh.new()
	sparks.gravity = Vector3.ZERO
	sparks.explosiveness = 1.0
	sparks.lifetime = 1000.0
	sparks.material_override = _prop(QuadMesh.new(), Vector3(0, 99, 0), Vector3.ONE, Color(1, 0, 0, 0.99)).material_override
	await _save("behind particles")
	sparks.free()
	_environment.fog_enabled = true
	_environment.fog_light_color = Color.RED
	_environment.fog_sky_affect = 0.0
	_environment.fog_density = log(2.0) / 5.0
	await _save("in fog")


func viewports() -> void:
	var own: OwnEffect = OwnEffect.new()
	var compositor: Compositor = Compositor.new()
	compositor.compositor_effects = [own]
	_camera.compositor = compositor
	var hero: Node3D = _instance("ink/models/sample.tscn")
	await _save("no lines")
	var screen: Node3D = _instance("ink/screen.tscn")
	own.runs = 0
	await _save("plain")
	if _camera.compositor != compositor or compositor.compositor_effects.size() != 1 or (own.runs == 0 and RenderingServer.get_rendering_device() != null):
		push_error("The camera's own effects were disturbed.")
	root.scaling_3d_scale = 2.0
	await _save("scaled")
	root.scaling_3d_scale = 1.0
	root.msaa_3d = Viewport.MSAA_4X
	await _save("multisampled")
	root.msaa_3d = Viewport.MSAA_DISABLED
	root.size = SIZE * 2
	await _save("resized")
	root.content_scale_size = SIZE / 2
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	root.size = SIZE
	await _save("stretched")
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.content_scale_size = Vector2i.ZERO
	screen._keep_only([])
	await _save("rebuilt")
	var other: Camera3D = _add(Camera3D.new(), _camera.position + Vector3.LEFT)
	other.fov = _camera.fov
	other.h_offset = 1.0
	other.make_current()
	_camera.free()
	await _save("from another camera")
	var half: SubViewport = SubViewport.new()
	half.size = SIZE
	half.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	half.add_child(other.duplicate())
	_game.add_child(half)
	other.position.x += 1.0
	await _save("in a split screen", half)
	hero.free()
	half.free()
	await _save("freed")
	screen.free()


func instances() -> void:
	_sun.shadow_enabled = false
	_sun.rotation_degrees = Vector3(-10, 70, 0)
	var first: Node3D = _instance("anime/models/sample.tscn", Vector3(-1, 0, 0))
	await _save("first")
	var second: Node3D = _instance("anime/models/sample.tscn", Vector3(1, 0, 0))
	second.rotation_degrees.y = -50
	var player: AnimationPlayer = second.get_node("AnimationPlayer")
	player.play("celsmith_wave")
	player.advance(0.0)
	await _save("both")
	first.free()
	await _save("second")


func lighting() -> void:
	_instance("cel/models/card.tscn", Vector3(-1.1, 0.8, 0))
	_prop(QuadMesh.new(), Vector3(1.1, 0.8, 0), Vector3.ONE * 2)
	await _save("sunlit")
	_sun.visible = false
	_environment.ambient_light_color = Color(0.2, 0.4, 0.6)
	await _save("ambient")
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	await _save("dark")
	_add(OmniLight3D.new(), Vector3(-1.1, 0.8, 1)).light_color = Color.RED
	await _save("by a lamp")


func lamp_on_own_ambient() -> void:
	_sun.visible = false
	var card: Node3D = load("res://cel/models/card.tscn").instantiate()
	card.follows_game_ambient = false
	_add(card, Vector3(0, 0.8, 0))
	await _save("by its own ambient")
	_add(OmniLight3D.new(), Vector3(0, 0.8, 1)).light_energy = 0.2
	await _save("by a dim lamp")
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	await _save("by a dim lamp, with no ambient")


# From so near, a texel of the sun's shadow map covers several pixels.
func shadow_edge() -> void:
	_instance("cel/models/card.tscn")
	_sun.rotation_degrees = Vector3(-10, 10, 0)
	var caster: MeshInstance3D = _prop(BoxMesh.new(), _sun.basis.z, Vector3(2, 4, 0.01))
	caster.rotation_degrees.z = 25
	caster.translate_object_local(Vector3(0.5, 0, 0))
	caster.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	for distance: int in [1, 3]:
		_camera.position = Vector3(0, 0, 0.5 * distance)
		await _save("shadow edge %d" % distance)
