"""Baked scenes, held to Khronos' glTF validator."""
import shutil
import subprocess

from baking import BakeTest, Scene
from harness import ROOT, SHARED, needs_node_modules, needs_shared


@needs_node_modules
class Valid(BakeTest):
    def errors(self, *paths):
        run = subprocess.run(["node", ROOT / "tests/cli/validate_gltf.mjs", *paths], capture_output=True, text=True)
        self.assertEqual(run.returncode, int(run.stdout != ""), run.stderr)
        return run.stdout.splitlines()

    def test_the_validator_sees_a_fault(self):
        scene = Scene()
        scene.node("lost", mesh=7)
        self.assertIn("/nodes/0/mesh", str(self.errors(self.write("scene.glb", scene.glb()))))

    def test_the_town_and_a_shard_of_it(self):
        shutil.copy(ROOT / "examples/town/maps/town.glb", self.dir)
        self.assertEqual(self.errors(self.bake("town.glb", "--colliders", "box", lod="auto").path,
                                     self.bake("town.glb", "--shard", "2/5").path), [])

    @needs_shared
    def test_the_shared_cases(self):
        shutil.copytree(SHARED / "cases/bake", self.dir, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.dir.chmod(0o755)
        names = [path.name for path in sorted(self.dir.glob("*.gl*")) if not path.name.startswith("bad-")]
        self.assertTrue(names)
        self.assertEqual(self.errors(*(self.bake(name, lod="auto").path for name in names)), [])
