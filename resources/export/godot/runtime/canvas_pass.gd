@tool
extends RefCounted
## A viewport of half floats that one shader fills.

var viewport: RID = RenderingServer.viewport_create()

var _canvas: RID = RenderingServer.canvas_create()
var _item: RID = RenderingServer.canvas_item_create()
var _size: Vector2i


## It is drawn before the viewport `reader`.
func _init(material: ShaderMaterial, reader: RID) -> void:
	RenderingServer.canvas_item_set_parent(_item, _canvas)
	RenderingServer.canvas_item_set_material(_item, material.get_rid())
	RenderingServer.viewport_attach_canvas(viewport, _canvas)
	RenderingServer.viewport_set_disable_3d(viewport, true)
	RenderingServer.viewport_set_use_hdr_2d(viewport, true)
	RenderingServer.viewport_set_transparent_background(viewport, true)
	RenderingServer.viewport_set_clear_mode(viewport, RenderingServer.VIEWPORT_CLEAR_NEVER)
	RenderingServer.viewport_set_update_mode(viewport, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.viewport_set_parent_viewport(viewport, reader)
	RenderingServer.viewport_set_active(viewport, true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for resource: RID in [viewport, _item, _canvas]:
			RenderingServer.free_rid(resource)


func resize(size: Vector2i) -> void:
	if size != _size:
		_size = size
		RenderingServer.viewport_set_size(viewport, size.x, size.y)
		RenderingServer.canvas_item_clear(_item)
		RenderingServer.canvas_item_add_rect(_item, Rect2(Vector2.ZERO, size), Color.WHITE)
