# Runs main.tscn, and saves its picture whenever that has changed and come to rest. Arguments after "--": a folder for
# the pictures, and how many to wait for.
extends SceneTree


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var scene: Node = load("res://main.tscn").instantiate()
	root.add_child(scene)
	var saved: PackedByteArray = []
	var last: PackedByteArray = []
	var count: int = 0
	while count < arguments[1].to_int():
		if scene.has_node("Screen"):
			scene.get_node("Screen").smooth_lines = false
		await RenderingServer.frame_post_draw
		var image: Image = root.get_texture().get_image()
		if image.get_data() == last and last != saved:
			saved = last
			count += 1
			image.save_png("%s/%d.png" % [arguments[0], count])
			printerr("SHOWN %d" % count)
		last = image.get_data()
	quit()
