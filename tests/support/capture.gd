# Saves a picture of the main scene. Arguments after "--": the PNG, then optionally a number of frames to time
# while the camera orbits, whose median is printed in milliseconds.
extends SceneTree


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	root.add_child(load("res://main.tscn").instantiate())
	for i: int in 4:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(arguments[0])
	if arguments.size() > 1:
		await _time_orbit(int(arguments[1]))
	quit()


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
