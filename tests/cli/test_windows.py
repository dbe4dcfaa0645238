import shutil
import subprocess
import unittest

from harness import ON_WINE, ROOT, CliTest

NATIVE = ROOT / "build" / "riftmod"


@unittest.skipUnless(ON_WINE, "compares riftmod.exe with the native build")
class SameAsNative(CliTest):
    def assert_same_output(self, *arguments):
        self.riftmod(*arguments, "-o", "windows.out.glb" if arguments[0] == "bake" else "windows.out.rift")
        [windows] = self.dir.glob("windows.out.*")
        native = windows.with_stem("native")
        subprocess.run([NATIVE, *arguments, "-o", native], cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
        self.assertTrue(windows.read_bytes() == native.read_bytes())

    def copy_example(self, name):
        shutil.copytree(ROOT / "examples" / name, self.dir / name, ignore=shutil.ignore_patterns("build"))
        return name

    def test_the_arsenal_s_bundle(self):
        self.assert_same_output("build", self.copy_example("arsenal"))

    def test_the_town_s_bundle(self):
        self.assert_same_output("build", self.copy_example("town"))

    def test_the_baked_town(self):
        self.assert_same_output("bake", self.copy_example("town") + "/maps/town.glb")


class Paths(CliTest):
    def test_a_long_path_with_accents(self):
        folder = "/".join(["ein längerer Ordner 日本語"] * 14)
        self.riftmod("new", "item", folder)
        self.riftmod("build", folder, "-o", folder + "/build/mod.rift")
        self.assertTrue((self.dir / folder / "build" / "mod.rift").is_file())

    @unittest.skipUnless(ON_WINE, "needs drive letters")
    def test_a_drive_letter_and_backslashes(self):
        self.riftmod("new", "item", "mod")
        mod = "Z:" + str(self.dir / "mod").replace("/", "\\")
        self.riftmod("build", mod + "\\")
        self.assertTrue((self.dir / "mod" / "build" / "mod.rift").is_file())

    def test_a_dropped_folder_is_checked(self):
        self.write("my mod/entities/a.ent", 'EntityBlueprint\n{\n\tname "a\n}\n')
        self.assertIn("entities/a.ent:3:", self.riftmod("my mod", status=1).stdout)
