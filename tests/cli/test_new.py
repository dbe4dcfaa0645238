"""`riftmod new`, and its templates."""
import json
import os
import shutil
import subprocess
import unittest
import zipfile

from harness import CliTest


class New(CliTest):
    def templates(self):
        return [line.split()[0] for line in self.riftmod("new").stdout.splitlines() if line.startswith("  ")]

    def test_every_template_builds_with_nothing_to_say_and_passes_its_scenarios(self):
        self.assertLessEqual({"item", "map"}, set(self.templates()))
        for name in (name for name in self.templates() if not name.startswith("riftbreaker")):
            with self.subTest(name):
                self.riftmod("new", name, name)
                self.assertEqual(self.json("build", name)["diagnostics"], [])
                if name not in ("map", "tile-map", "game"):
                    self.assertRegex(self.riftmod("test", name).stdout, r"[1-9]\d* passed")

    def test_any_folder_name_gives_a_sound_id(self):
        for folder, expected in [("Größe 2 (neu)", "grosse_2_neu"), ("a/b/My-Mod.v1/", "my_mod_v1"), ("[con]", "con_mod"), ("武器", "mod_")]:
            with self.subTest(folder):
                self.riftmod("new", "item", folder)
                project = json.loads((self.dir / folder / "riftmod.json").read_text(encoding="utf-8"))
                self.assertRegex(project["id"], f"^{expected}([0-9a-f]{{6}})?$")
                self.assertEqual(project["name"], (self.dir / folder).name)
                self.assertEqual(self.json("build", folder)["diagnostics"], [])

    def test_nothing_is_overwritten(self):
        mine = self.write("mod/items/Ash.ent", "mine")
        self.riftmod("new", "item", "mod", status=2)
        self.assertEqual((mine.read_text(), os.listdir(self.dir / "mod")), ("mine", ["items"]))
        self.riftmod("new", "item", "mod/items/Ash.ent", status=2)

    def test_a_gitignore_gains_only_the_lines_that_it_lacks(self):
        uploads = "/steam-upload.vdf\n/modio-upload.reply\n"
        for number, (own, added, encoding) in enumerate([
                ("mine", "\n/build/\n" + uploads, "utf-8"), ("", "/build/\n" + uploads, "utf-8"),
                ("build\r\nmüll\r\n", uploads.replace("\n", "\r\n"), "utf-16"), ("!/build\n" + uploads, "", "utf-8-sig")]):
            with self.subTest(own):
                path = self.write(f"{number}/.gitignore", own.encode(encoding))
                self.riftmod("new", "item", number)
                self.assertEqual(path.read_bytes(), (own + added).encode(encoding))

    def test_a_workflow_of_one_s_own_stays(self):
        mine = self.write(".github/workflows/riftmod.yml", "mine")
        self.riftmod("new", "item", ".")
        self.assertEqual(mine.read_text(), "mine")

    def test_the_workflow_and_its_tarball_are_neither_checked_nor_shipped(self):
        self.riftmod("new", "riftbreaker-adopt", "mod")
        self.write("mod/entities/a.ent", 'EntityBlueprint\n{\n\tname "a"\n}\n')
        self.write("mod/.github/riftmod-0.1.0.tar.gz", "source")
        self.assertEqual(self.findings("pack", "mod", "--for", "zip", "-o", "out"), [])
        [archive] = self.dir.glob("out/**/*.zip")
        self.assertEqual([name for name in zipfile.ZipFile(archive).namelist() if "git" in name], [])

    @unittest.skipUnless(shutil.which("actionlint"), "needs actionlint")
    def test_the_workflow_passes_actionlint(self):
        self.riftmod("new", "item", ".")
        run = subprocess.run(["actionlint", ".github/workflows/riftmod.yml"], cwd=self.dir, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_a_misspelt_template(self):
        self.assertIn("did you mean `item`?", self.riftmod("new", "itme", "mod", status=2).stderr)
