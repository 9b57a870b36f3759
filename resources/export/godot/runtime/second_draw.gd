@tool
extends SubViewport
## Draws a viewport's world again, through the same camera, for what the engine does not keep.

const World := preload("world.gd")
const ALL_LAYERS: int = 0xfffff
## Above the layers that a game has. Our materials know by the first two what to show, and lights are kept in by the last.
const BASE_LAYER: int = 1 << 31
const GEOMETRY_LAYER: int = 1 << 29
const LIGHT_LAYER: int = 1 << 30

var camera: Camera3D = Camera3D.new()

var _served: Viewport


## It is drawn before the viewport `reader`.
func _init(screen: Node3D, served: Viewport, reader: RID) -> void:
	_served = served
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	camera.attributes = CameraAttributesPractical.new()
	camera.environment = Environment.new()
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	use_hdr_2d = true
	transparent_bg = true
	world_3d = served.find_world_3d()
	render_target_update_mode = UPDATE_ALWAYS
	add_child(camera)
	screen.add_child(self, false, Node.INTERNAL_MODE_BACK)
	RenderingServer.viewport_set_parent_viewport(get_viewport_rid(), reader)


## Under enough ambient light a material shows its base colour alone.
func flood(glare: float) -> void:
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = glare


## Shows those of the game's `layers` that the camera does, and `own_layers`.
func follow(followed: Camera3D, layers: int, own_layers: int) -> void:
	size = World.picture_size_of(_served)
	mesh_lod_threshold = _served.mesh_lod_threshold
	positional_shadow_atlas_size = _served.positional_shadow_atlas_size
	for property: String in ["projection", "fov", "size", "frustum_offset", "near", "far", "keep_aspect"]:
		camera.set(property, followed.get(property))
	camera.cull_mask = followed.cull_mask & layers | own_layers | LIGHT_LAYER
	camera.global_transform = followed.get_camera_transform()
	camera.force_update_transform()
	for light: Light3D in World.lights_round(followed) if followed.cull_mask & ALL_LAYERS & ~layers != 0 else []:
		if light.layers & followed.cull_mask != 0:
			RenderingServer.instance_set_layer_mask(light.get_instance(), light.layers | LIGHT_LAYER)


func end() -> void:
	render_target_update_mode = UPDATE_DISABLED
	queue_free()
