extends Node
## The live link. It watches the list of files that Celsmith keeps in this folder, and gives the running game each change.

const Variants := preload("../runtime/variants.gd")
const SECONDS_BETWEEN_LOOKS: float = 0.03

static var _is_watching: bool = false

var _folder: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir()
var _list: String = _read_list()
var _waited: float = 0.0
## New images, until the materials that read them hold them.
var _images: Array[Texture2D] = []


static func watch(tree: SceneTree) -> void:
	if not _is_watching:
		_is_watching = true
		var watcher: Node = new()
		watcher.process_mode = PROCESS_MODE_ALWAYS
		tree.root.add_child.call_deferred(watcher, false, INTERNAL_MODE_BACK)


func _process(delta: float) -> void:
	_waited += delta
	if _waited < SECONDS_BETWEEN_LOOKS:
		return
	_waited = 0.0
	var list: String = _read_list()
	if list != _list and not list.is_empty():
		var before: Dictionary = JSON.parse_string(_list) if not _list.is_empty() else {}
		var after: Dictionary = JSON.parse_string(list)
		_list = list
		_take(after.keys().filter(func(it: String) -> bool: return after[it] is String and after[it] != before.get(it)))


func _read_list() -> String:
	return FileAccess.get_file_as_string(_folder.path_join(".celsmith-export"))


func _take(changed: Array) -> void:
	for extension: String in ["png", "json", "gdshaderinc", "tres"]:
		for file: String in changed.filter(func(it: String) -> bool: return it.get_extension() == extension):
			_reload(file)
	for node: Variants in get_tree().get_nodes_in_group(Variants.GROUP):
		if _folder.path_join("runtime") == (node.get_script() as Script).resource_path.get_base_dir():
			_refit(node, changed)
	_images.clear()


func _reload(file: String) -> void:
	var path: String = _folder.path_join(file)
	if file.begins_with("textures/"):
		_load_image(path)
	elif ResourceLoader.has_cached(path) and file.get_extension() != "png":
		var resource: Resource = load(path)
		for entry: StringName in resource.get_meta_list():
			resource.remove_meta(entry)
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


# Only the editor imports images, so a running game reads the file as it is.
func _load_image(path: String) -> void:
	var image: Image = Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
	image.generate_mipmaps()
	var texture: ImageTexture = ImageTexture.create_from_image(image)
	if ResourceLoader.has_cached(path):
		RenderingServer.texture_replace((load(path) as Texture2D).get_rid(), RenderingServer.texture_2d_create(image))
	else:
		texture.take_over_path(path)
		_images.append(texture)


func _refit(node: Variants, changed: Array) -> void:
	if "materials" in node:
		_refit_model(node, changed)
	elif "plan" in node:
		_refit_screen(node, changed)
	elif node.scene_file_path == _folder.path_join("main.tscn") and "main.tscn" in changed:
		_refit_stage(node)
	for it: Object in node._varying():
		it.set_meta("_shown", null)
	node._follow_variant()


func _fresh(file: String) -> Node:
	return (ResourceLoader.load(_folder.path_join(file), "", ResourceLoader.CACHE_MODE_REPLACE) as PackedScene).instantiate()


# The meshes keep the names of the materials that they started with, so those follow the model's own names.
func _refit_model(model: Variants, changed: Array) -> void:
	var first: Material = model.materials.values().front() if not model.materials.is_empty() else null
	var scene: String = "models/%s.tscn" % first.resource_path.get_base_dir().get_file() if first != null else ""
	if scene in changed:
		var fresh: Node = _fresh(scene)
		var successors: Dictionary = {}
		for material_name: String in fresh.materials:
			successors[model.materials.get(material_name)] = fresh.materials[material_name]
		var materials: Dictionary = fresh.materials.duplicate()
		for material_name: String in model.materials:
			materials.get_or_add(material_name, successors.get(model.materials[material_name], model.materials[material_name]))
		model.materials = materials
		for property: String in ["variants", "head_bone", "head_offset", "blend_shapes"]:
			model.set(property, fresh.get(property))
		fresh.free()
	model._put_on()


func _refit_screen(screen: Variants, changed: Array) -> void:
	if not FileAccess.file_exists(_folder.path_join("screen.tscn")):
		screen.plan = null
		screen.set_meta("variants", null)
	elif "screen.tscn" in changed:
		var fresh: Node = _fresh("screen.tscn")
		for property: String in ["variants", "plan", "sources", "sky_textures", "values"]:
			screen.set(property, fresh.get(property))
		screen.set_meta("variants", fresh.get_meta("variants", {}))
		fresh.free()
	if changed.any(func(it: String) -> bool: return it.begins_with("chain")):
		screen._keep_only([])


# Its lights, sky and ground are the look's too. The camera and the models stay as the game has them.
func _refit_stage(stage: Variants) -> void:
	var fresh: Node = _fresh("main.tscn")
	stage.variants = fresh.variants
	stage.get_node("Environment").environment = fresh.get_node("Environment").environment
	for part: Node in stage.find_children("*", "Light3D") + stage.find_children("Ground", "MeshInstance3D", false):
		if part.owner == stage:
			part.free()
	var screen: Node = fresh.get_node_or_null("Screen")
	var newcomers: Array = fresh.find_children("*", "Light3D").filter(func(it: Node) -> bool: return it.owner == fresh)
	for part: String in ["Ground", "Subject", "Focus", "Screen"]:
		if fresh.has_node(part) and not stage.has_node(part):
			newcomers.append(fresh.get_node(part))
		elif stage.has_node(part) and not fresh.has_node(part):
			stage.get_node(part).queue_free()
	for newcomer: Node in newcomers:
		var parent: Node = stage.get_node(fresh.get_path_to(newcomer.get_parent()))
		newcomer.owner = null
		newcomer.reparent(parent, false)
		newcomer.owner = stage
	for property: String in ["key_light", "subject", "focus", "ground"] if screen != null else []:
		var other: Node = screen.get(property)
		stage.get_node("Screen").set(property, stage.find_child(other.name) if other != null else null)
	fresh.free()
