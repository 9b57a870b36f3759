@tool
extends Node3D
## Switches and blends the variants of a Celsmith look, such as day and night.
## Each material, light and screen chain keeps the values that differ in its "variants" metadata.

const GROUP: StringName = &"celsmith"

## The names that the calls below take.
@export var variants: PackedStringArray = []


func _enter_tree() -> void:
	add_to_group(GROUP)
	# The live link lies in a hidden folder, which Godot leaves out of every build.
	var watcher: String = (preload("world.gd") as Script).resource_path.get_base_dir().get_base_dir().path_join(".live/watcher.gd")
	if not Engine.is_editor_hint() and FileAccess.file_exists(watcher):
		load(watcher).watch(get_tree())


## Shows a variant on every Celsmith node in the game, and on those that come later.
func show_variant(variant: String) -> void:
	blend_variants(variant, variant, 0.0)


## The same, part of the way from one variant to another. What cannot be blended changes half way.
func blend_variants(from: String, to: String, amount: float) -> void:
	for variant: String in [from, to]:
		if variant not in variants:
			push_error("The look has no variant called \"%s\". It has: %s" % [variant, ", ".join(variants)])
			return
	Engine.set_meta(GROUP, [from, to, clampf(amount, 0.0, 1.0)])
	if is_inside_tree():
		get_tree().call_group(GROUP, &"_follow_variant")


## Those materials, and all that are their next passes in any variant.
static func passes_of(firsts: Array) -> Array:
	var found: Dictionary = {}
	var waiting: Array = firsts.duplicate()
	while not waiting.is_empty():
		var material: Material = waiting.pop_back()
		if material != null and not found.has(material):
			found[material] = true
			waiting.append(material.next_pass)
			for state: Dictionary in material.get_meta("variants", {}).values():
				waiting.append(state.get("next_pass"))
	return found.keys()


## The materials and nodes that this one answers for.
func _varying() -> Array:
	return []


func _follow_variant() -> void:
	if not Engine.has_meta(GROUP):
		return
	var wanted: Array = Engine.get_meta(GROUP)
	var is_past_half: bool = wanted[2] >= 0.5
	for it: Object in _varying():
		var states: Dictionary = it.get_meta("variants", {})
		# Instances share their materials, and one of them is enough to set each.
		if states.has(wanted[0]) and states.has(wanted[1]) and it.get_meta("_shown", []) != wanted:
			it.set_meta("_shown", wanted)
			_blend(it, states[wanted[int(is_past_half)]], states[wanted[int(not is_past_half)]], minf(wanted[2], 1.0 - wanted[2]))


func _blend(it: Object, nearer: Dictionary, farther: Dictionary, share: float) -> void:
	var blended: Dictionary = farther.merged(_mixed("", nearer, farther, share), true)
	# A shader's parameters can be set only after the shader.
	for property: String in ["shader"] + blended.keys():
		if blended.has(property) and not is_same(it.get(property), blended[property]):
			it.set(property, blended[property])
	if it is Light3D and blended.has("light_energy"):
		it.visible = it.light_energy > 0.0


func _mixed(property: String, nearer: Variant, farther: Variant, share: float) -> Variant:
	if nearer is Dictionary:
		var all: Dictionary = {}
		for key: String in nearer:
			all[key] = _mixed(key, nearer[key], farther.get(key, nearer[key]), share)
		return all
	if property == "rotation":
		return Vector3(lerpf(nearer.x, farther.x, share), lerp_angle(nearer.y, farther.y, share), 0.0)
	if nearer is Color:
		return nearer.srgb_to_linear().lerp(farther.srgb_to_linear(), share).linear_to_srgb()
	# A lamp's specular holds its style.
	var is_number: bool = nearer is float and property != "light_specular"
	return lerp(nearer, farther, share) if is_number or nearer is Vector3 else nearer
