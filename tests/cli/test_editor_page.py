"""The item editor in Chromium. editor.mjs has each story."""
import shutil
import subprocess
import unittest

from editing import EditorTest
from harness import ROOT, native_only, needs_node_modules


@native_only
@needs_node_modules
@unittest.skipUnless(shutil.which("chromium"), "needs chromium")
class Page(EditorTest):
    def play(self, story):
        self.start()
        run = subprocess.run(["node", ROOT / "tests/cli/editor.mjs", shutil.which("chromium"), self.address, story],
                             cwd=self.dir, capture_output=True, encoding="utf-8", timeout=300)
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_a_weapon_is_made_from_nothing_fired_and_saved(self):
        self.play("weapon")
        self.assertEqual(self.findings("build", "mod"), [])
        figures = {figure["name"]: figure["value"] for figure in self.json("show", "nail_gun", "mod")["figures"]}
        self.assertGreater(figures["damage per second"], 0)

    def test_markup_shows_as_text(self):
        self.riftmod("new", "map", "mod")
        self.write("mod/a.png", (ROOT / "templates/item/icons/ash.png").read_bytes())
        self.write("mod/a.json", {"Item": {"id": "<script>", "name": "<script>alert(1)</script><img src=x onerror=alert(2)>",
                                           "icon": "a.png", "<script>": 1, "Behaviour": {"State": {"name": "<script>"}}}})
        self.play("hostile")

    def test_attachments_undo_and_a_change_made_meanwhile(self):
        shutil.copytree(ROOT / "examples/arsenal", self.dir / "mod", ignore=shutil.ignore_patterns("build"))
        self.play("arsenal")
