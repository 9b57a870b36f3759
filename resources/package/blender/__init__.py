"""Celsmith's extension for Blender: its two commands, and where they show."""

from typing import Any, ClassVar

import bpy
from bpy.props import StringProperty

from . import link


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(
            name="Celsmith", description="The program. Leave it empty for the one on the path", subtype="FILE_PATH"
        )
    }

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "program")


def program_of(context: Any) -> str:
    return link.find_program(bpy.path.abspath(context.preferences.addons[__package__].preferences.program))


class SendSelection(bpy.types.Operator):
    bl_idname = "celsmith.send_selection"
    bl_label = "Send Selection to Celsmith"
    bl_description = "Open the selected objects in Celsmith, or update them there"
    bl_options: ClassVar = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("Select some objects first")
        return bool(context.selected_objects)

    def execute(self, context: Any) -> set[str]:
        try:
            link.show(program_of(context), link.write_model(context, link.selection_of(context)))
        except (OSError, link.Refusal) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self.report({"INFO"}, "Sent to Celsmith")
        return {"FINISHED"}


class ApplyLook(bpy.types.Operator):
    bl_idname = "celsmith.apply_look"
    bl_label = "Apply or Update Celsmith Look"
    bl_description = "Give the scene's look to the objects that were sent to Celsmith, or else to the selection"
    bl_options: ClassVar = {"UNDO"}
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
        "filter_glob": StringProperty(default="*.json", options={"HIDDEN"}),
    }

    def invoke(self, context: Any, event: Any) -> set[str]:
        if context.scene.celsmith_look:
            return self.execute(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        look = self.filepath or context.scene.celsmith_look
        try:
            model = link.write_model(context, link.sent_objects(context) or link.selection_of(context))
            notices = link.apply_look(program_of(context), model, bpy.path.abspath(look))
        except (OSError, link.Refusal) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        context.scene.celsmith_look = look
        self.report({"INFO"}, "The look is applied")
        for notice in notices:
            self.report({"WARNING"}, notice)
        return {"FINISHED"}


class Panel(bpy.types.Panel):
    bl_idname = "VIEW3D_PT_celsmith"
    bl_label = "Celsmith"
    bl_category = "Celsmith"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Any) -> None:
        self.layout.operator(SendSelection.bl_idname, text="Send Selection", icon="EXPORT")
        self.layout.prop(context.scene, "celsmith_look")
        self.layout.operator(ApplyLook.bl_idname, text="Apply or Update Look", icon="IMPORT")


def add_to_menu(menu: Any, context: Any) -> None:
    menu.layout.separator()
    menu.layout.operator_context = "INVOKE_DEFAULT"
    menu.layout.operator(SendSelection.bl_idname)
    menu.layout.operator(ApplyLook.bl_idname)


CLASSES = (Preferences, SendSelection, ApplyLook, Panel)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.celsmith_look = StringProperty(
        name="Look",
        description="A look file, or the name of a built-in look",
        subtype="FILE_PATH",
        options={"PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    bpy.types.VIEW3D_MT_object.append(add_to_menu)


def unregister() -> None:
    bpy.types.VIEW3D_MT_object.remove(add_to_menu)
    del bpy.types.Scene.celsmith_look
    for kind in CLASSES:
        bpy.utils.unregister_class(kind)
