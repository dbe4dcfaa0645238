"""What is particular to riftmod.exe: its bytes beside Linux's, its paths, its console and its files."""
import contextlib
import os
import pty
import re
import select
import shutil
import subprocess
import termios
import time
import unittest
from pathlib import Path

from harness import BUILD, ON_WINE, RIFTMOD, ROOT, CliTest, as_given

NATIVE = ROOT / "build" / "riftmod"
BROKEN = 'EntityBlueprint\n{\n\tname "größe\n}\n'
wine_only = unittest.skipUnless(ON_WINE, "needs riftmod.exe")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@wine_only
class SameAsNative(CliTest):
    def assert_same_output(self, *arguments):
        """OUT stands for a folder."""
        for system, command in ("windows", RIFTMOD), ("linux", [NATIVE]):
            subprocess.run([*command, *(word.replace("OUT", "out") for word in arguments)], cwd=self.dir, env=self.env,
                           check=True, stdin=subprocess.DEVNULL, capture_output=True)
            shutil.rmtree(self.dir / system, ignore_errors=True)
            (self.dir / "out").rename(self.dir / system)
        windows, linux = contents(self.dir / "windows"), contents(self.dir / "linux")
        self.assertTrue(linux)
        self.assertEqual([name for name in {*windows, *linux} if windows.get(name) != linux.get(name)], [])

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples", self.dir, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))

    def test_every_example_s_bundle(self):
        examples = [path.parent.name for path in self.dir.glob("*/riftmod.json")]
        self.assertIn("town", examples)
        for name in examples:
            with self.subTest(name):
                self.assert_same_output("build", name, "-o", "OUT/mod.rift")

    def test_the_baked_town(self):
        self.assert_same_output("bake", "town/maps/town.glb", "-o", "OUT/town.glb")

    def test_the_zip_for_an_upload(self):
        self.assert_same_output("pack", "arsenal", "--for", "zip", "-o", "OUT")

    def test_exported_accessors(self):
        self.assert_same_output("schema", "export", "--game", "sandbox", "-o", "OUT/")


class Paths(CliTest):
    def assert_every_command_works(self, spelled, folder, cwd=None):
        """`spelled` is how the user writes `folder`, with a separator at its end."""
        def run(line, status=0):
            words = (word.replace("@", spelled).replace("|", spelled[-1]) for word in line.split())
            return self.riftmod(*words, status=status, cwd=cwd).stdout

        run("new rifle @gun")
        run("new map @yard|")
        run("fmt @gun")
        run("build @gun|")
        run("build @yard -o @out|deep|yard.rift")
        self.assertIn(" passed, 0 failed", run("test @gun"))
        self.assertIn("gun:", run("inspect @gun|build|gun.rift"))
        run("pack @gun --for zip -o @upload")
        self.assertIn("Checked", run("check @upload|gun.zip", status=None))
        run("schema docs @gun -o @site")
        run("bake @yard|models|hut.obj -o @out|hut.glb --report @out|hut.html")
        run("schema export @gun -o @out|game.h")
        for mod in "a", "b":
            self.write(folder / mod / "entities/x.ent", f'EntityBlueprint\n{{\n\tname "{mod}"\n}}\n')
        self.assertIn("entities/x.ent", run("conflicts @a @b", status=None))
        self.assertIn("entities/x.ent", run("diff @a @b", status=None))
        self.write(folder / "a/entities/x.ent", BROKEN)
        self.assertIn("--> entities/x.ent:3:", run("check @a", status=1))
        run("check @a|entities|x.ent --fix")
        self.assertLessEqual({Path("gun/build/gun.rift"), Path("out/deep/yard.rift"), Path("out/hut.html")}, set(contents(folder)))

    def attach(self, device):
        """Makes a new folder a drive or a share of Wine's."""
        link, folder = Path(os.environ["WINEPREFIX"], "dosdevices", device), self.dir / "disk"
        folder.mkdir()
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)
        self.addCleanup(link.unlink)
        return folder

    def test_a_long_path_with_accents(self):
        folder = "ein längerer Ordner 日本語 😀/" * 14
        self.assert_every_command_works(folder, self.dir / folder)

    @wine_only
    def test_a_drive_letter_and_backslashes(self):
        self.assert_every_command_works(as_given(self.dir).replace("Z:", "z:") + "\\a.b\\..\\My Mods\\", self.dir / "My Mods")

    @wine_only
    def test_the_top_of_a_drive(self):
        self.assert_every_command_works("Q:\\", self.attach("q:"))

    @wine_only
    def test_a_network_share(self):
        self.assert_every_command_works("\\\\studio\\mods\\", self.attach("unc/studio/mods"))

    @wine_only
    def test_a_path_with_the_prefix_for_long_ones(self):
        self.assert_every_command_works("\\\\?\\" + as_given(self.dir) + "\\", self.dir)

    @wine_only
    def test_a_project_that_is_a_whole_drive_or_share(self):
        for device, top in ("r:", "R:\\"), ("unc/studio/whole", "\\\\studio\\whole"):
            with self.subTest(top):
                folder = self.attach(device)
                self.riftmod("new", "item", top)
                for _ in "writing", "replacing":
                    self.riftmod("build", top)
                    self.riftmod("build", top, "-o", top.rstrip("\\") + "\\build\\mod.bin")
                self.assertEqual(self.findings("check", top.rstrip("\\") + "\\items\\ash.ent"), [])
                self.riftmod("pack", top, "--for", "zip")
                self.riftmod("build", top, "-o", top.rstrip("\\") + "\\items\\ash.ent", status=2)
                shutil.rmtree(folder)

    @wine_only
    def test_other_letter_case_is_the_same_file(self):
        self.riftmod("new", "item", "mod")
        source = (self.dir / "mod/items/ash.ent").read_bytes()
        self.riftmod("build", "MOD", "-o", "Mod\\ITEMS\\Ash.ent", status=2)
        self.assertEqual((self.dir / "mod/items/ash.ent").read_bytes(), source)

    @wine_only
    def test_a_quoted_folder_that_ends_in_a_backslash(self):
        self.write("my mod/entities/a.ent", BROKEN)
        shutil.copy(BUILD / "riftmod.exe", self.dir)
        for rest in "", " --format json":
            self.write("run.bat", f'@riftmod check ".\\my mod\\"{rest}\r\n')
            run = subprocess.run(["wine", "cmd", "/c", "run.bat"], cwd=self.dir, env=self.env, capture_output=True, encoding="utf-8")
            self.assertIn('"entities/a.ent"' if rest else "--> entities/a.ent", run.stdout)

    def test_a_dropped_folder_is_checked(self):
        self.write("my mod/entities/a.ent", BROKEN)
        self.assertIn("entities/a.ent:3:", self.riftmod("my mod", status=1).stdout)


class Console(CliTest):
    def shown(self, *arguments, **env):
        """What a terminal is sent, but for the moves of the cursor. Wine makes a console of it, and only passes colours on."""
        self.write("mod/entities/a.ent", BROKEN)
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (40, 160))
        program = subprocess.Popen([*RIFTMOD, *arguments], cwd=self.dir, env={**self.env, **env}, stdin=terminal,
                                   stdout=terminal, stderr=terminal, start_new_session=True)
        os.close(terminal)
        self.addCleanup(lambda: (program.kill(), program.wait(), os.close(screen)))
        sent, deadline = b"", time.monotonic() + 60
        with contextlib.suppress(OSError):
            while b"Enter" not in sent and time.monotonic() < deadline:
                has_ended = program.poll() is not None
                if select.select([screen], [], [], 0.2)[0]:
                    sent += os.read(screen, 4096)
                elif has_ended:
                    break
        return re.sub(r"\x1b\[(\?25[hl]|K|\d*C)", "", sent.decode())

    def test_colour_and_accents(self):
        shown = self.shown("check", "mod")
        self.assertRegex(shown, r"\x1b\[1;31merror\[(.|\n)*größe")
        self.assertNotIn("Enter", shown)
        self.assertNotIn("31m", self.shown("check", "mod", NO_COLOR="1"))
        self.assertIn("größe", self.shown("größe"))

    @wine_only
    def test_the_window_of_a_drop_stays(self):
        self.assertRegex(self.shown("mod"), r"Checked(.|\n)*Enter")


@wine_only
class Files(CliTest):
    def test_they_need_only_what_windows_has(self):
        for name in "riftmod.exe", "riftmod.dll":
            headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", BUILD / name], capture_output=True, text=True).stdout
            needed = set(re.findall(r"DLL Name: (\w+)", headers.replace("KERNEL", "kernel")))
            self.assertIn("kernel32", needed)
            self.assertLessEqual({dll.lower() for dll in needed}, {"advapi32", "bcrypt", "kernel32", "msvcrt", "shell32", "ws2_32"})

    def test_they_state_their_version(self):
        version = self.riftmod("--version").stdout.split()[1]
        for name in "riftmod.exe", "riftmod.dll":
            resources = subprocess.run(["x86_64-w64-mingw32-windres", BUILD / name], capture_output=True, text=True).stdout
            self.assertIn(f"FILEVERSION {version.replace('.', ', ')}, 0", resources)
            self.assertIn(f'VALUE "OriginalFilename", "{name}"', resources)
            self.assertEqual(b'level="asInvoker"' in (BUILD / name).read_bytes(), name.endswith(".exe"))
