"""The Blender add-on, and a baked file's round trip through Blender."""
import os
import shutil
import subprocess
import unittest

from baking import BakeTest, Scene
from harness import ROOT

# Debian 12's Blender 3.4 imports glTF through a name that its NumPy no longer has.
PRELUDE = """
import bpy, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
"""

TAG_AND_EXPORT = f"""
bpy.ops.preferences.addon_install(filepath={str(ROOT / "addons" / "blender" / "riftmod_tags.py")!r})
bpy.ops.preferences.addon_enable(module="riftmod_tags")

def cube(name, x):
    bpy.ops.mesh.primitive_cube_add(location=(x, -16, 0))
    bpy.context.object.name = name
    return bpy.context.object

cube("Terrain", 0)
bpy.ops.object.light_add(type="POINT")
bpy.context.scene.collection.children.link(bpy.data.collections.new("Props"))
bpy.context.view_layer.active_layer_collection = bpy.context.view_layer.layer_collection.children["Props"]
bpy.ops.riftmod.tag(tag="DetailObject", on_collection=True)
crate = cube("Crate", 16)
cube("Crate", 48)
cube("Hull", 80)
bpy.ops.riftmod.tag(tag="Collider")
door = cube("Door NoBake", 112)
cube("Handle", 0).parent = door
bpy.ops.riftmod.export(filepath="map.glb")
assert "tag" not in crate
bpy.ops.preferences.addon_disable(module="riftmod_tags")
"""

EDIT_AND_EXPORT = """
bpy.ops.import_scene.gltf(filepath="baked-1.glb")
bpy.data.objects.remove(bpy.data.objects["cell_1_0_collider"])
bpy.ops.export_scene.gltf(filepath="without extras.glb")
bpy.ops.export_scene.gltf(filepath="with extras.glb", export_extras=True)
"""


@unittest.skipUnless(shutil.which("blender"), "needs Blender")
class Blender(BakeTest):
    def blender(self, script):
        self.write("script.py", PRELUDE + script)
        # Blender takes its folder from PWD, and its Python from the first on the PATH.
        env = {**self.env, "BLENDER_USER_SCRIPTS": str(self.dir), "HOME": str(self.dir.parent), "PWD": str(self.dir),
               "PATH": os.path.dirname(shutil.which("blender")) + os.pathsep + self.env["PATH"]}
        run = subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
                              "script.py"], cwd=self.dir, env=env, capture_output=True, text=True, timeout=300)
        if "No module named 'numpy'" in run.stdout + run.stderr:
            self.skipTest("Blender's glTF exporter needs NumPy")
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_the_add_on_exports_the_tags_of_objects_and_collections(self):
        self.blender(TAG_AND_EXPORT)
        baked = self.bake("map.glb")
        self.assertEqual((baked.cells("high"), baked.cells("collider")), ({(0, 0): 12, (1, 0): 12}, {(2, 0): 12}))
        self.assertTrue(all("mesh" in baked.named(name) for name in ("Terrain", "Door NoBake", "Handle")))
        self.assertIn("KHR_lights_punctual", baked.json["extensions"])
        self.assertEqual(self.diagnostics, [])

    def test_a_baked_file_is_edited_and_baked_again(self):
        scene = Scene()
        for x in 16, 48:
            house = scene.node("DetailObject", mesh=scene.box((8, 8, 8)), translation=[x, 4, 16])
            scene.node("DetailLOD", house, mesh=scene.box((7, 7, 7)))
            scene.node("Collider", house, mesh=scene.box((9, 9, 9)))
        scene.node("Terrain", mesh=0)
        first = self.bake(scene)
        self.blender(EDIT_AND_EXPORT)
        for name in "without extras.glb", "with extras.glb":
            again = self.bake(name, lod="auto")
            self.assertEqual([again.cells(layer) for layer in ("high", "low", "collider")],
                             [first.cells("high"), first.cells("low"), {(0, 0): 12}])
            self.assertIn("mesh", again.named("Terrain"))
