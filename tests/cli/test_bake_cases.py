"""Scenes that have broken other mesh mergers, held to an outside verifier, where both are at hand."""
import shutil
import subprocess
import unittest

from baking import BakeTest
from harness import SHARED, needs_shared

CASES = SHARED / "cases" / "bake"
needs_node = unittest.skipUnless(shutil.which("node"), "needs node")


@needs_shared
class SharedCases(BakeTest):
    def copies(self, are_bad):
        shutil.copytree(CASES, self.dir, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.dir.chmod(0o755)
        return [path.name for path in sorted(CASES.glob("*.gl*")) if path.name.startswith("bad-") == are_bad]

    @needs_node
    def test_each_scene_is_baked_to_the_contract(self):
        for name in self.copies(are_bad=False):
            with self.subTest(name):
                baked = self.bake(name, lod="auto")
                run = subprocess.run(["node", SHARED / "tools" / "verify_bake.mjs", CASES / name, baked.path],
                                     capture_output=True, text=True)
                self.assertEqual(run.returncode, 0, run.stdout)

    def test_each_bad_scene_gets_one_error(self):
        for name in self.copies(are_bad=True):
            with self.subTest(name):
                self.assertEqual(len(self.findings("bake", name, "-o", "out.glb", status=1)), 1)
                self.assertFalse((self.dir / "out.glb").exists())
