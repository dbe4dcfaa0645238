"""Maps from `riftmod build` to the client that `make demo` runs."""
import re
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, SHARED, CliTest, needs_shared, program


class Town(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples" / "town", self.dir / "town", ignore=shutil.ignore_patterns("build"))

    def walk(self, path):
        run = subprocess.run([*program(BUILD / "walk"), path], cwd=self.dir, capture_output=True, text=True, timeout=60)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def test_it_builds_with_no_warning_and_verifies(self):
        self.assertEqual(self.findings("build", "town", "-o", "town.rift"), [])
        self.assertIn("town:town", self.riftmod("inspect", "town.rift").stdout)

    def test_a_walk_lists_the_items_and_swaps_three_cells_at_a_time(self):
        self.riftmod("build", "town", "-o", "town.rift")
        printed = self.walk("town.rift")
        self.assertRegex(printed, r"item town:slingshot +Slingshot")
        middle_step = printed.split("at x ")[7]
        self.assertEqual(sorted(re.findall(r"shows (\w+): [1-9]", middle_step)), 3 * ["high"] + 3 * ["low"])

    def test_shards_walk_like_the_whole(self):
        self.riftmod("build", "town", "-o", "town.rift")
        for shard in (1, 2, 3):
            self.riftmod("build", "town", "--shard", f"{shard}/3", "-o", f"shards/{shard}.rift")
        self.assertEqual(self.walk("shards"), self.walk("town.rift"))

    @needs_shared
    @unittest.skipUnless(shutil.which("node"), "needs Node.js")
    def test_a_city_of_real_art_loads(self):
        self.write("city/riftmod.json", {"id": "city", "maps": [{"scene": "city.glb", "lod": "authored"}]})
        subprocess.run(["node", SHARED / "tools" / "make_city.mjs", self.dir / "city" / "city.glb", "--objects", "300",
                        "--authored"], check=True, capture_output=True)
        self.riftmod("build", "city", "-o", "city.rift")
        self.assertRegex(self.walk("city.rift"), r"shows high: [1-9]\d* meshes, \d{4,} triangles")
