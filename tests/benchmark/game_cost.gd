# Times four instances of a model in a small game, with and without the look's screen chain. The export is at
# res://look/, and the model's own file at res://plain.glb. Prints milliseconds a frame as JSON.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var camera: Camera3D = Camera3D.new()
	camera.position = Vector3(0, 1.2, 5)
	camera.fov = 40
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-40, 30, 0)
	sun.shadow_enabled = true
	var floor_mesh: MeshInstance3D = MeshInstance3D.new()
	floor_mesh.mesh = PlaneMesh.new()
	floor_mesh.scale *= 20.0
	for node: Node3D in [camera, sun, floor_mesh]:
		root.add_child(node)
	var ours: String = "res://look/models/plain.tscn"
	var times: Dictionary = {}
	for i: int in 2:
		for row: Array in [["plain", "res://plain.glb", false], ["toon", "res://plain.glb", false], ["materials", ours, false], ["whole", ours, true]]:
			times[row[0]] = minf(times.get(row[0], INF), await _time(row[1], row[0] == "toon", row[2]))
	print("TIMES ", JSON.stringify(times))
	quit()


func _time(scene: String, is_toon: bool, has_chain: bool) -> float:
	var cast: Node3D = Node3D.new()
	root.add_child(cast)
	for i: int in 4:
		var figure: Node3D = load(scene).instantiate()
		figure.position.x = 1.6 * i - 2.4
		cast.add_child(figure)
	for mesh: MeshInstance3D in cast.find_children("*", "MeshInstance3D", true, false) if is_toon else []:
		mesh.material_override = _toon(mesh.mesh.surface_get_material(0))
	if has_chain and ResourceLoader.exists("res://look/screen.tscn"):
		cast.add_child(load("res://look/screen.tscn").instantiate())
	var frames: Array[float] = []
	for i: int in 12:
		var start: int = Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		root.get_texture().get_image()
		frames.append((Time.get_ticks_usec() - start) / 1000.0)
	cast.free()
	frames = frames.slice(5)
	frames.sort()
	return frames[3]


func _toon(own: StandardMaterial3D) -> StandardMaterial3D:
	if not own.has_meta("toon"):
		var toon: StandardMaterial3D = own.duplicate()
		toon.diffuse_mode = BaseMaterial3D.DIFFUSE_TOON
		toon.specular_mode = BaseMaterial3D.SPECULAR_TOON
		toon.next_pass = StandardMaterial3D.new()
		toon.next_pass.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		toon.next_pass.cull_mode = BaseMaterial3D.CULL_FRONT
		toon.next_pass.grow = true
		toon.next_pass.grow_amount = 0.01
		own.set_meta("toon", toon)
	return own.get_meta("toon")
