"""riftmod.json, and where and when `build` writes."""
import json
import os
import queue
import subprocess
import threading

from harness import RIFTMOD, native_only
from projects import ProjectTest


class ProjectFile(ProjectTest):
    def test_faults(self):
        for settings, code in [({"id": "My Mod"}, "bad-id"), ({"verison": "1"}, "unknown-field"), ({"version": "one"}, "bad-version"),
                               ({"dependencies": {"a": ">2 <1"}}, "bad-version"), ({"maps": [{"cell": 8}]}, "bad-map"),
                               ({"maps": ["gone.glb"]}, "missing-file"), ({"maps": ["../a.glb"]}, "outside-folder"),
                               ({"budgets": {"cell_triangles": -1}}, "out-of-range"), ({"rules": {"no-supply": "loud"}}, "unknown-value"),
                               ({"texts": "/etc/texts.csv"}, "outside-folder"), ({"game": "sandbx"}, "bad-schema")]:
            with self.subTest(settings):
                self.project(**settings)
                self.assertEqual(self.codes(), [code])

    def test_a_misspelt_key_gets_a_suggestion(self):
        self.project(dependancies={})
        self.assertIn("did you mean `dependencies`?", self.riftmod("build", "mod", status=1).stdout)

    def test_a_folder_that_is_no_project(self):
        self.assertIn("riftmod new", self.riftmod("build", ".", status=2).stdout)
        self.riftmod("build", "gone", status=2)


class Output(ProjectTest):
    def test_an_error_leaves_the_last_bundle(self):
        self.riftmod("new", "map", "mod")
        self.riftmod("build", cwd=self.dir / "mod" / "maps")
        bundle = self.dir / "mod/build/mod.rift"
        before = bundle.read_bytes()
        for name, text in [("mod/a.ent", 'Item\n{\n\tid "a"\n\tstack 0\n}\n'), ("mod/maps/b.glb", "junk")]:
            broken = self.write(name, text)
            self.riftmod("build", "mod", status=1)
            self.assertEqual((bundle.read_bytes(), os.listdir(bundle.parent)), (before, ["mod.rift"]))
            broken.unlink()

    def test_a_broken_budget_fails_the_build(self):
        self.riftmod("new", "map", "mod")
        self.write("mod/riftmod.json", {"id": "mod", "budgets": {"cell_triangles": 10}})
        self.assertEqual({code for _, _, code in self.findings("build", "mod", status=1)}, {"over-budget"})
        self.write("mod/riftmod.json", {"id": "mod", "budgets": {"cell_triangles": 10},
                                        "maps": [{"scene": "maps/village.ent", "name": "home", "budgets": {"cell_triangles": 999}}]})
        self.assertEqual([m["name"] for m in self.json("build", "mod")["maps"]], ["mod:home"])

    def test_a_source_is_never_replaced(self):
        self.project({"id": "a"})
        self.riftmod("build", "mod", "-o", "mod/items.json", status=2)
        for _ in range(2):
            self.assertEqual(self.json("build", "mod", "-o", "mod/out.bin")["items"], 1)

    @native_only
    def test_never_through_a_link_out_of_the_project(self):
        self.project({"id": "a"})
        (self.dir / "elsewhere").mkdir()
        (self.dir / "mod/build").symlink_to(self.dir / "elsewhere")
        self.assertIn("outside-folder", self.riftmod("build", "mod", status=1).stdout)
        self.assertEqual(os.listdir(self.dir / "elsewhere"), [])

    def test_a_project_in_a_game_s_mods_builds_outside(self):
        self.project({"id": "a"}, folder="game/Mods/mine", id="mine")
        (self.dir / "game/packs").mkdir()
        self.riftmod("build", "game/Mods/mine")
        self.assertEqual([p.relative_to(self.dir).as_posix() for p in self.dir.rglob("*.rift")], ["game/riftmod-build/mine.rift"])

    def test_any_other_folder_named_mods_is_no_game(self):
        self.project({"id": "a"}, folder="mods/mine", id="mine")
        self.riftmod("build", "mods/mine")
        self.assertEqual(os.listdir(self.dir / "mods/mine/build"), ["mine.rift"])

    def test_a_file_among_the_maps_that_is_none_is_named(self):
        self.write("mod/maps/town.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("mod/maps/axe.json", {"Item": {"id": "axe"}})
        self.project({"id": "a"}, maps=["maps/town.obj"])
        self.assertEqual(self.codes(), ["nothing-checked"])

    def test_the_item_rules_need_no_project(self):
        behaviour = {"State": {"name": "on", "Transition": {"on": "trigger", "to": "nowhere"}}}
        self.project({"id": "a", "Behaviour": behaviour})
        found = self.findings("check", "mod")
        self.assertTrue(found)
        (self.dir / "mod/riftmod.json").unlink()
        self.assertEqual(self.findings("check", "mod", "--game", "sandbox"), found)

    def test_shards_mount_as_one_mod(self):
        self.riftmod("new", "map", "mod")
        self.write("mod/a.json", {"Item": {"id": "a"}})
        self.assertEqual([self.json("build", "mod", "--shard", f"{n}/2", "--instanced")["items"] for n in (1, 2)], [1, 0])
        self.assertEqual(sorted(os.listdir(self.dir / "mod/build")), ["mod.1-of-2.rift", "mod.2-of-2.rift"])
        self.riftmod("inspect", "mod/build", "mod:a")


class Watch(ProjectTest):
    def save(self, name, content):
        os.replace(self.write("saving", content), self.dir / name)
        return self.next_result()

    def next_result(self):
        text = self.results.get(timeout=60)
        while not text.endswith(b"]}\n"):
            text += self.results.get(timeout=60)
        return json.loads(text)

    def test_only_what_changed_is_baked(self):
        self.riftmod("new", "map", "mod")
        watcher = subprocess.Popen([*RIFTMOD, "build", "mod", "--watch", "--format", "json"], cwd=self.dir, env=self.env, stdout=subprocess.PIPE)
        self.addCleanup(lambda: (watcher.kill(), watcher.wait(), watcher.stdout.close()))
        self.results = queue.Queue()
        threading.Thread(target=lambda: [self.results.put(line) for line in watcher.stdout], daemon=True).start()
        bundle = self.dir / "mod/build/mod.rift"
        self.assertIsNotNone(self.next_result()["maps"][0]["summary"])

        result = self.save("mod/a.json", {"Item": {"id": "a"}})
        self.assertEqual((result["items"], result["maps"][0]["summary"]), (1, None))
        self.assertEqual(bundle.read_bytes(), self.bundle())
        self.assertEqual(self.save("mod/a.json", {"Item": {"id": "a", "stack": 0}})["diagnostics"][0]["code"], "out-of-range")
        self.assertIsNone(self.save("mod/a.json", {"Item": {"id": "b"}})["maps"][0]["summary"])
        self.assertIsNotNone(self.save("mod/models/crate.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n")["maps"][0]["summary"])
        self.assertIsNotNone(self.save("mod/riftmod.json", {"id": "mod", "maps": [{"scene": "maps/village.ent", "cell": 8}]})["maps"][0]["summary"])
        self.assertEqual(bundle.read_bytes(), self.bundle())
