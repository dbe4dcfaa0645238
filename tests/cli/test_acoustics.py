"""A map's sound, from its settings to the bundle and the report. The unit tests hold its values."""
import json
import queue
import re
import subprocess
import threading

from baking import Scene
from harness import RIFTMOD, CliTest


class Acoustics(CliTest):
    def write_map(self, *boxes, tag="Collider"):
        """The ground, a turned hut of two storeys, and any other boxes as (centre, size)."""
        scene = Scene()
        unit = scene.box((1, 1, 1))
        hut = scene.node("hut", translation=[3.3, 0, -7.1], rotation=[0, 0.28, 0, 0.96])
        for centre, size in [((0, 3, 4), (8, 6, 0.2)), ((0, 3, -4), (8, 6, 0.2)), ((-4, 3, 0), (0.2, 6, 8)),
                             ((4, 3, 0.5), (0.2, 6, 7)), ((0, 3, 0), (8, 0.2, 8)), ((0, 6, 0), (8, 0.2, 8))]:
            scene.node(tag, hut, mesh=unit, translation=centre, scale=size)
        for centre, size in [((0, -0.5, 0), (70, 1, 16)), *boxes]:
            scene.node(tag, mesh=unit, translation=centre, scale=size)
        self.write("mod/maps/yard.glb", scene.glb())

    def project_file(self, **settings):
        return {"id": "mod", "maps": [{"scene": "maps/yard.glb", **settings}]}

    def project(self, *boxes, tag="Collider", **settings):
        self.write_map(*boxes, tag=tag)
        self.write("mod/riftmod.json", self.project_file(**settings))

    def inspect(self, *options):
        self.riftmod("build", "mod", "-o", "out.rift", *options)
        return self.json("inspect", "out.rift")

    def test_it_is_baked_only_on_request_and_leaves_the_content_hash_alone(self):
        self.project()
        plain = self.inspect()
        self.project(acoustics=True, voxel=2)
        baked = self.inspect()
        self.assertEqual((plain["acoustics"], plain["content_hash"]), ([], baked["content_hash"]))
        (sound,) = baked["acoustics"]
        self.assertEqual((sound["map"], sound["voxel_size"]), ("mod:yard", 2))
        summary = self.json("build", "mod")["maps"][0]["summary"]["acoustics"]
        self.assertEqual((summary["colliders"], summary["voxels"]), (7, sound["stored_voxels"]))
        self.assertRegex(self.riftmod("build", "mod").stdout, r"sound: [\d,]+ voxels of 2 m")

    def test_the_bytes_are_the_same_for_any_jobs_and_on_every_system(self):
        self.project(acoustics=True)
        for jobs in 1, 5:
            digests = [section["digest"] for section in self.inspect("--jobs", jobs)["sections"] if section["kind"] == "SND1"]
            self.assertEqual(digests, ["884e856e4fd77a4d"])

    def test_shards_share_the_voxels(self):
        self.project(acoustics=True)
        whole = self.inspect()["acoustics"][0]
        shards = [self.inspect("--shard", f"{number}/3")["acoustics"][0] for number in (1, 2, 3)]
        for count in "stored_voxels", "passages":
            self.assertEqual(sum(shard[count] for shard in shards), whole[count])
        self.assertTrue(all(shard["stored_voxels"] for shard in shards))

    def test_wrong_settings_are_named(self):
        for settings, code in [({"acoustics": True, "voxel": 0.5}, "out-of-range"), ({"voxel": 2}, "no-acoustics"),
                               ({"accoustics": True}, "unknown-field")]:
            self.project(**settings)
            self.assertEqual([found[::2] for found in self.findings("check", "mod")], [("riftmod.json", code)])

    def test_a_map_with_no_tags_sounds_like_its_meshes(self):
        self.project(acoustics=True)
        tagged = self.inspect()["acoustics"]
        self.project(tag="wall", acoustics=True)
        self.assertEqual(self.inspect()["acoustics"], tagged)
        self.assertEqual(self.findings("build", "mod"), [])

    def test_a_map_with_nothing_to_collide_with_gets_a_warning(self):
        self.project(tag="NoBake", acoustics=True)
        self.assertIn("no-acoustics", [found[2] for found in self.findings("build", "mod", "--report", "report")])

    def test_a_vast_collider_is_refused(self):
        self.project(((0, -9, 0), (1e8, 1, 1e8)), acoustics=True)
        self.assertEqual([found[2] for found in self.findings("build", "mod")], ["over-limit"])

    def test_the_report_shows_each_floor_and_leaves_out_a_stray_prop(self):
        self.project(((9e8, 0, 0), (1, 1, 1)), acoustics=True)
        self.riftmod("build", "mod", "--report", "report")
        page = (self.dir / "report/yard.html").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r'<img alt="([^":]*)"', page), ["The lowest floor", "One floor up"])
        self.assertRegex(page, "X runs from -39 on the left to 39,.* too far from the rest to be shown: 1")

    def test_watching_keeps_the_sound_until_a_setting_changes(self):
        self.project(acoustics=True)
        watcher = subprocess.Popen([*RIFTMOD, "build", "mod", "--watch", "--format", "json"], cwd=self.dir, env=self.env,
                                   stdout=subprocess.PIPE)
        self.addCleanup(lambda: (watcher.kill(), watcher.wait(), watcher.stdout.close()))
        lines = queue.Queue()
        threading.Thread(target=lambda: [lines.put(line) for line in watcher.stdout], daemon=True).start()

        def next_build():
            text = lines.get(timeout=60)
            while not text.rstrip().endswith(b"]}"):
                text += lines.get(timeout=60)
            sounds = self.json("inspect", "mod/build/mod.rift")["acoustics"]
            return json.loads(text)["maps"][0]["summary"] is not None, [sound["voxel_size"] for sound in sounds]

        self.assertEqual(next_build(), (True, [3]))
        for name, content, expected in [("a.json", {"Item": {"id": "a"}}, (False, [3])),
                                        ("riftmod.json", self.project_file(acoustics=True, voxel=5), (True, [5])),
                                        ("riftmod.json", self.project_file(acoustics=False, voxel=5), (True, []))]:
            self.write("saving", content).replace(self.dir / "mod" / name)
            self.assertEqual(next_build(), expected)
