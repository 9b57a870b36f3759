# Godot's own toon shading on model.glb: two tones, a hull and one shadowed sun.
# Arguments after "--": the eye, the target, and either a number of frames to time or a PNG to write with 4 samples.
# Two more give the place and the scale of set.glb, in which the model then walks.
extends SceneTree


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var eye: Vector3 = str_to_var("Vector3(%s)" % arguments[0])
	var target: Vector3 = str_to_var("Vector3(%s)" % arguments[1])
	var reach: float = eye.distance_to(target)
	# Celsmith's frames are timed off screen, so Godot is not charged for showing a window either.
	var view: SubViewport = SubViewport.new()
	view.size = Vector2i(1920, 1080)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.own_world_3d = true
	root.disable_3d = true
	root.add_child(view)
	var model: Node = load("res://model.glb").instantiate()
	view.add_child(model)
	_make_toon(model, reach)
	var player: AnimationPlayer = null
	if arguments.size() > 3:
		var scenery: Node3D = load("res://set.glb").instantiate()
		scenery.position = str_to_var("Vector3(%s)" % arguments[3])
		scenery.scale = Vector3.ONE * float(arguments[4])
		view.add_child(scenery)
		_make_toon(scenery, reach)
		player = model.get_node("AnimationPlayer")
		player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		player.get_animation("Walking_A").loop_mode = Animation.LOOP_LINEAR
		player.play("Walking_A")

	var camera: Camera3D = Camera3D.new()
	camera.fov = 30.0
	camera.near = reach * 0.1
	camera.far = reach * (3.0 if player else 2.0)
	camera.transform = Transform3D(Basis.IDENTITY, eye).looking_at(target)
	view.add_child(camera)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-40.0, 35.0, 0.0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = camera.far
	view.add_child(sun)

	if arguments[2].is_valid_int():
		await _time_frames(camera, target, player, int(arguments[2]))
	else:
		view.msaa_3d = Viewport.MSAA_4X
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(arguments[2])
	quit()


func _make_toon(model: Node, reach: float) -> void:
	var hulls: Dictionary = {}
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		for surface: int in mesh.mesh.get_surface_count():
			var material: BaseMaterial3D = mesh.mesh.surface_get_material(surface)
			material.diffuse_mode = BaseMaterial3D.DIFFUSE_TOON
			material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
			material.roughness = 0.0
			material.metallic = 0.0
			var width: float = 0.0015 * reach / _scale_of(mesh)
			if not hulls.has(width):
				var hull: StandardMaterial3D = StandardMaterial3D.new()
				hull.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
				hull.cull_mode = BaseMaterial3D.CULL_FRONT
				hull.albedo_color = Color.BLACK
				hull.grow = true
				hull.grow_amount = width
				hulls[width] = hull
			material.next_pass = hulls[width]


func _scale_of(node: Node) -> float:
	return absf((node as Node3D).scale.x) * _scale_of(node.get_parent()) if node is Node3D else 1.0


func _time_frames(camera: Camera3D, target: Vector3, player: AnimationPlayer, frames: int) -> void:
	const WARM_UP: int = 3
	var times: Array[float] = []
	for frame: int in frames + WARM_UP:
		var start: int = Time.get_ticks_usec()
		if player:
			player.advance(1.0 / 24.0)
		else:
			camera.transform = camera.transform.translated(-target).rotated(Vector3.UP, TAU / (frames + WARM_UP)).translated(target)
		await RenderingServer.frame_post_draw
		if frame >= WARM_UP:
			times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	print("frame_ms ", times[frames >> 1])
	print("drawn_by %s on %s" % [RenderingServer.get_current_rendering_method(), RenderingServer.get_video_adapter_name()])
