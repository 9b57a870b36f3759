# Saves pictures of scenes, for `celsmith verify` and the tests. Arguments after "--": a folder for the pictures, then
# the scenes. Scene N gives N.png, and N-bare.png with no lines.
extends SceneTree


func _initialize() -> void:
	Engine.time_scale = 0.0
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	for index: int in arguments.size() - 1:
		var scene: Node = load(arguments[index + 1].simplify_path()).instantiate()
		Engine.remove_meta("celsmith")
		root.add_child(scene)
		var screen: Node = scene.get_node_or_null("Screen")
		if screen != null:
			screen.smooth_lines = false
		await _save("%s/%d.png" % [arguments[0], index])
		_remove_lines(scene, screen)
		await _save("%s/%d-bare.png" % [arguments[0], index])
		scene.free()
	await RenderingServer.frame_post_draw
	quit()


func _remove_lines(scene: Node, screen: Node) -> void:
	var materials: Array = []
	for child: Node in scene.get_children():
		materials += child.materials.values() if "materials" in child else []
	for material: Material in materials:
		if material.next_pass != null and "_hull" in (material.next_pass as ShaderMaterial).shader.resource_path:
			material.next_pass = material.next_pass.next_pass
	for value_name: String in screen.values if screen != null else {}:
		if value_name.match("ink*_width") or value_name.match("texture_lines*_width"):
			screen.values[value_name] = 0.0
		elif value_name.match("laplacian*_low") or value_name.match("laplacian*_high"):
			screen.values[value_name] = 1e20


func _save(path: String) -> void:
	for i: int in 2:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)
