"""Every command that writes is killed, is interrupted, runs out of disk or meets a locked file, at each of its writes in turn."""
import itertools
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from baking import Scene
from harness import BUILD, RIFTMOD
from mock_game import GameTest, braces, game_files

SHIM = BUILD / "tests" / "faults.so"
CAUSES = {"full": "No space left", "locked": "Permission denied"}
UNTIDY = 'EntityBlueprint\n{\n      name   "%s"\n}\n'


def scene(count):
    made = Scene()
    mesh = made.box()
    for i in range(count):
        made.node(f"crate {i}", mesh=mesh, translation=[40 * i, 0, 0])
    return made.glb()


def within(files, start):
    return {path: content for path, content in files.items() if start is not None and path.startswith(start)}


@unittest.skipUnless(SHIM.exists(), "needs the native build")
class Faults(GameTest):
    def state(self):
        """Every file, but for the hidden ones in which riftmod keeps its own books."""
        return {path: content for path, content in self.contents(".").items() if "/.riftmod-" not in f"/{path}"}

    def spoiled(self, arguments, fault, at):
        """None if the command has fewer writes than `at`."""
        mark = self.dir.parent / "struck"
        mark.unlink(missing_ok=True)
        env = {**self.env, "LD_PRELOAD": str(SHIM), "FAULT": fault, "FAULT_AT": str(at), "FAULT_MARK": str(mark),
               "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0:detect_leaks=0"}
        run = subprocess.run([*RIFTMOD, *arguments], cwd=self.dir, env=env, stdin=subprocess.DEVNULL, capture_output=True,
                             encoding="utf-8", timeout=300)
        return run if mark.exists() else None

    def restore(self, copy):
        shutil.rmtree(self.dir)
        shutil.copytree(copy, self.dir)

    def survives(self, *arguments, as_one=None, stride=1):
        """
        Each file is whole: as it was, or as a good run leaves it. After a reported failure, those whose paths start with
        `as_one` are all as they were, and after an interruption all old or all new. Running the command again
        then finishes the job.
        The sanitizers are slow, so only `make test-limits`, which sets EVERY_WRITE, ignores `stride`.
        """
        start = Path(shutil.copytree(self.dir, self.dir.parent / "start"))
        old = self.state()
        self.riftmod(*arguments)
        new = self.state()
        self.assertNotEqual(old, new)
        stride = 1 if os.environ.get("EVERY_WRITE") else stride
        for first, fault in enumerate(("kill", "interrupt", "full", "locked")):
            for at in itertools.count(1 + first % stride, stride):
                self.restore(start)
                run = self.spoiled(arguments, fault, at)
                if not run:
                    self.assertGreater(at, stride, "the fault never struck")
                    break
                with self.subTest(fault=fault, at=at):
                    self.judge(run, fault, old, new, as_one)
                    if self.state() != new:
                        self.riftmod(*arguments)
                        self.assertEqual(self.state(), new)

    def judge(self, run, fault, old, new, as_one):
        now = self.state()
        for path in {*old, *new, *now}:
            self.assertIn(now.get(path), (old.get(path), new.get(path)), path)
        if fault == "kill":
            self.assertEqual(run.returncode, -signal.SIGKILL)
        elif fault == "interrupt":
            self.assertEqual(run.returncode, -signal.SIGTERM)
            self.assertIn(within(now, as_one), (within(old, as_one), within(new, as_one)))
        elif run.returncode == 0:
            self.assertEqual(now, new)
        else:
            self.assertEqual(run.returncode, 2, run.stdout + run.stderr)
            self.assertIn(CAUSES[fault], run.stdout + run.stderr)
            self.assertEqual(within(now, as_one), within(old, as_one))

    def test_bake(self):
        self.write("scene.glb", scene(1))
        arguments = ("bake", "scene.glb", "-o", "out/baked.glb", "--report", "out/report.html")
        self.riftmod(*arguments)
        self.write("scene.glb", scene(2))
        self.survives(*arguments, stride=2)

    def test_build(self):
        self.riftmod("new", "item", "mod")
        self.riftmod("build", "mod")
        self.write("mod/maps/yard.glb", scene(2))
        self.survives("build", "mod", as_one="", stride=3)

    def test_build_for_the_riftbreaker(self):
        self.project({f"{folder}/a.ent": UNTIDY % folder for folder in ("entities/gone", "entities/same", "entities/changed")})
        self.riftmod("build", "mod")
        shutil.rmtree(self.dir / "mod/entities/gone")
        self.project({f"{folder}/a.ent": UNTIDY % (folder + "2") for folder in ("entities/new", "entities/changed")})
        self.survives("build", "mod", as_one="")

    def test_install(self):
        self.install_game(game_files())
        self.project({"entities/a.ent": UNTIDY % "a"})
        self.riftmod("build", "mod", "--install")
        self.project({"entities/a.ent": UNTIDY % "b"})
        self.survives("build", "mod", "--install", as_one="", stride=3)

    def test_pack(self):
        self.project({"entities/a.ent": UNTIDY % "a"})
        self.riftmod("pack", "mod", "--for", "zip", "-o", "upload")
        self.project({"entities/a.ent": UNTIDY % "b"})
        self.survives("pack", "mod", "--for", "zip", "-o", "upload", as_one="", stride=2)

    def test_recording_a_workshop_id(self):
        self.riftmod("new", "item", "mod")
        self.survives("pack", "mod", "--for", "steam", "--app", "480", "--id", "12345", as_one="mod/build/mod-steam", stride=7)

    def test_new(self):
        self.write("mod/notes.txt", "mine")
        self.survives("new", "item", "mod", as_one="", stride=2)

    def test_fmt(self):
        for name in "ab":
            self.write(f"mod/entities/{name}.ent", UNTIDY % name)
        self.survives("fmt", "mod")

    def test_check_with_fixes(self):
        self.write("mod/entities/a.ent", 'EntityBlueprint\n{\n\tname "a\n}\n')
        self.survives("check", "mod", "--fix", as_one="")

    def test_check_with_a_baseline(self):
        self.write("mod/entities/a.ent", braces('EntityBlueprint { name "a"; HealthDesc { max_helth "1" } }'))
        self.survives("check", "mod", "--write-baseline", as_one="")

    def test_diff(self):
        for name in ("old", "new"):
            self.write(f"{name}/entities/a.ent", braces(f'EntityBlueprint {{ name "a"; HealthDesc {{ max_health "{ord(name[0])}" }} }}'))
        self.survives("diff", "old", "new", "--patch", "-o", "patch.ent", as_one="")

    def test_schema_learn(self):
        self.write("mod/entities/a.ent", UNTIDY % "a")
        self.survives("schema", "learn", "mod", "--game", "none", "-o", "learned", as_one="")

    def test_schema_docs(self):
        self.write("game/game.json", {"game": {"name": "tiny"}, "components": {"Old": {}}})
        self.riftmod("schema", "docs", "game")
        self.write("game/game.json", {"game": {"name": "tiny"}, "components": {"New": {}}})
        self.survives("schema", "docs", "game", as_one="", stride=7)

    def test_schema_export(self):
        self.write("game.h", "the last one")
        self.survives("schema", "export", "--game", "sandbox", "-o", "game.h", as_one="")
