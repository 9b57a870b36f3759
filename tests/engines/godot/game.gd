# A game round an exported look: its own sun and an object of its own, with a clip playing.
extends Node3D


func _ready() -> void:
	get_parent().get_node("Rig").visible = false
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees.y = 90.0
	add_child(sun)

	var red: StandardMaterial3D = StandardMaterial3D.new()
	red.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	red.albedo_color = Color.RED
	var card: MeshInstance3D = MeshInstance3D.new()
	card.mesh = QuadMesh.new()
	card.mesh.size = Vector2(0.6, 0.6)
	card.material_override = red
	card.position = Vector3(0.5, 0.5, 2.0)
	add_child(card)

	var player: AnimationPlayer = get_parent().find_child("AnimationPlayer", true, false)
	player.play("turn")
	player.seek(0.5, true)
	player.pause()
