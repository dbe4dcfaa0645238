"""Tags objects and collections for `riftmod bake`, and exports glTF with the settings that keep the tags."""
import re
from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy_extras.io_utils import ExportHelper

bl_info = {
    "name": "riftmod tags",
    "description": "Tag props for riftmod's bake, and export them",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D View > Sidebar > riftmod, and File > Export",
    "category": "Import-Export",
}

TAGS = [
    ("DetailObject", "DetailObject", "Merge it into its cell"),
    ("DetailLOD", "DetailLOD", "Show it from afar in place of its parent"),
    ("Collider", "Collider", "Collide with it, and never draw it"),
    ("NoBake", "NoBake", "Leave it as it is"),
]
TAG_WORDS = re.compile("|".join(tag for tag, _, _ in TAGS), re.IGNORECASE)


def own_tag(thing: bpy.types.ID) -> str | None:
    """As the bake reads it: the custom property, or else the last tag word in the name."""
    stated = thing.get("tag")
    if isinstance(stated, str) and TAG_WORDS.fullmatch(stated):
        return stated
    return next(reversed(TAG_WORDS.findall(thing.name)), None)


def inherited_tag(thing: bpy.types.Object | None) -> str | None:
    while thing and not own_tag(thing):
        thing = thing.parent
    return thing and own_tag(thing)


def collection_tags(collection: bpy.types.Collection, above: str | None = None) -> dict[bpy.types.Object, str]:
    """The tag of the nearest tagged collection, for each object that is in one."""
    tag = own_tag(collection) or above
    tags = dict.fromkeys(collection.objects, tag) if tag else {}
    for child in collection.children:
        tags.update(collection_tags(child, tag))
    return tags


@contextmanager
def collection_tags_on_objects(scene: bpy.types.Scene) -> Iterator[None]:
    """glTF has no collections, so for the time of an export their objects carry their tags."""
    tags = collection_tags(scene.collection)
    lent = {}
    for thing, tag in tags.items():
        follows_parent = tags.get(thing.parent) == tag
        if not own_tag(thing) and not follows_parent and "tag" not in thing:
            lent[thing] = tag
    try:
        for thing, tag in lent.items():
            thing["tag"] = tag
        yield
    finally:
        for thing in lent:
            thing.pop("tag", None)


class RIFTMOD_OT_tag(bpy.types.Operator):
    """Set or clear the tag by which riftmod bakes it"""

    bl_idname = "riftmod.tag"
    bl_label = "Tag for riftmod"
    bl_options = {"REGISTER", "UNDO"}

    tag: bpy.props.EnumProperty(name="Tag", items=[*TAGS, ("NONE", "No tag", "Inherit it")])
    on_collection: bpy.props.BoolProperty(name="Active collection", description="And not the selected objects")

    def execute(self, context: bpy.types.Context) -> set[str]:
        for thing in [context.collection] if self.on_collection else context.selected_objects:
            if self.tag == "NONE":
                thing.pop("tag", None)
            else:
                thing["tag"] = self.tag
        return {"FINISHED"}


class RIFTMOD_OT_export(bpy.types.Operator, ExportHelper):
    """Export the scene as glTF with its tags, lights and cameras"""

    bl_idname = "riftmod.export"
    bl_label = "Export for riftmod"
    filename_ext = ".glb"

    filter_glob: bpy.props.StringProperty(default="*.glb", options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        with collection_tags_on_objects(context.scene):
            return bpy.ops.export_scene.gltf(
                filepath=self.filepath, export_format="GLB", use_active_scene=True, export_extras=True,
                export_lights=True, export_cameras=True, export_apply=True, export_draco_mesh_compression_enable=False)


class RIFTMOD_PT_tags(bpy.types.Panel):
    bl_label = "Bake tags"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "riftmod"

    def draw_buttons(self, title: str, current: str | None, on_collection: bool) -> None:
        column = self.layout.column(align=True)
        column.label(text=f"{title}: {current or 'no tag'}")
        for tag, label, _ in [*TAGS, ("NONE", "Clear", "")]:
            button = column.operator(RIFTMOD_OT_tag.bl_idname, text=label)
            button.tag, button.on_collection = tag, on_collection

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_buttons("Selection", inherited_tag(context.active_object), on_collection=False)
        self.draw_buttons(context.collection.name, own_tag(context.collection), on_collection=True)
        self.layout.separator()
        self.layout.operator(RIFTMOD_OT_export.bl_idname, icon="EXPORT")


def draw_export_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(RIFTMOD_OT_export.bl_idname, text="riftmod map (.glb)")


CLASSES = RIFTMOD_OT_tag, RIFTMOD_OT_export, RIFTMOD_PT_tags


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_export.append(draw_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_export_entry)
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
