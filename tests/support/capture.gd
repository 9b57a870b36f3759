# Saves two pictures of a scene: as it is, and without outlines. Arguments after "--": the scene, a folder for the
# pictures, then optionally a number of frames to time while the camera orbits, whose median is printed.
extends SceneTree


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	root.add_child(load(arguments[0].simplify_path()).instantiate())
	await _save(arguments[1] + "/lined.png")
	if arguments.size() > 2:
		await _time_orbit(int(arguments[2]))
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		for surface: int in mesh.get_surface_override_material_count():
			var material: Material = mesh.get_active_material(surface)
			if material.next_pass != null and material.next_pass.resource_path.ends_with("_hull.tres"):
				material.next_pass = material.next_pass.next_pass
	await _save(arguments[1] + "/bare.png")
	quit()


func _save(path: String) -> void:
	for i: int in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)


func _time_orbit(frames: int) -> void:
	var camera: Camera3D = root.get_camera_3d()
	var times: Array[float] = []
	for i: int in frames:
		var start: int = Time.get_ticks_usec()
		camera.transform = camera.transform.rotated(Vector3.UP, TAU / frames)
		await RenderingServer.frame_post_draw
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	print("frame_ms ", times[frames >> 1])
