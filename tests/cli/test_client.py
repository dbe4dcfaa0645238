"""The reference client, driven by a script on a display of its own."""
import os
import re
import shutil
import struct
import subprocess
import unittest
import zlib

from harness import BUILD, ROOT, CliTest, native_only


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda value: abs(guess - value))


def read_png(path):
    """The rows of RGB pixels of a PNG with one chunk of data, as stb writes it."""
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    packed, stride, rows = zlib.decompress(data[41:-16]), 3 * width, []
    above = [0] * (stride + 3)
    for start in range(0, len(packed), stride + 1):
        row = [0, 0, 0]
        for i, byte in enumerate(packed[start + 1:start + 1 + stride]):
            left, up = row[i], above[i + 3]
            row.append((byte + (0, left, up, (left + up) // 2, paeth(left, up, above[i]))[packed[start]]) % 256)
        rows.append([tuple(row[i:i + 3]) for i in range(3, stride + 3, 3)])
        above = row
    assert len(rows) == height
    return rows


@native_only
@unittest.skipUnless((BUILD / "client").exists() and shutil.which("xvfb-run"), "needs SDL2, libepoxy and Xvfb")
class ClientTest(CliTest):
    def start(self, example="town"):
        self.example = example
        if not (self.dir / example).exists():
            shutil.copytree(ROOT / "examples" / example, self.dir / example, ignore=shutil.ignore_patterns("build"))
        self.build()
        # The OpenGL driver keeps memory to the end.
        env = {**os.environ, "SDL_VIDEODRIVER": "x11", "ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}
        command = ["xvfb-run", "-a", BUILD / "client", "mods", "--size", "160x90", "--script", "-"]
        self.client = subprocess.Popen(command, cwd=self.dir, env=env, text=True, stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(self.finish)

    def finish(self):
        rest = self.client.communicate(timeout=60)[0]
        self.assertEqual(self.client.returncode, 0, rest)

    def build(self, *options):
        self.riftmod("build", self.example, "-o", f"mods/{self.example}.rift", *options)

    def play(self, *commands):
        """What the commands print, and then a status line."""
        print(*commands, "status", sep="\n", file=self.client.stdin, flush=True)
        printed, asked = "", commands.count("status") + 1
        for line in self.client.stdout:
            printed += line
            if printed.count("status:") == asked:
                return printed
        self.fail(printed)


class Town(ClientTest):
    def shoot(self):
        return re.findall(r"dealt (\S+) to target 2", self.play("send trigger", "wait 20"))

    def test_walking_swaps_cells_and_stops_at_walls(self):
        self.start()
        self.assertIn("49 cells high", self.play("wait 25"))
        self.assertIn(" 9 cells high", self.play("radius 1", "wait 20"))
        self.assertIn("at 2.50 0.00 -10.55", self.play("go 2.5 0 -6", "walk 10"))

    def test_pictures_show_the_town_its_layers_and_what_is_faded(self):
        self.start()
        printed = self.play("toggle hud", "radius 0", "go 16 60 60", "look 0 -50", "wait 1", "screenshot plain.png",
                            "toggle tint", "screenshot tinted.png", "go 24 0 30", "look -70 0", "radius 1", "wait 9",
                            "toggle camera", "screenshot above.png")
        plain, tinted = read_png(self.dir / "plain.png"), read_png(self.dir / "tinted.png")
        self.assertGreater(len({pixel for row in plain for pixel in row}), 2000)
        shifts = [(t[0] - p[0]) - (t[1] - p[1]) for rows in zip(plain, tinted) for p, t in zip(*rows)]
        self.assertGreater(sum(shift < -20 for shift in shifts), 200, "high cells turn green")
        self.assertGreater(sum(shift > 20 for shift in shifts), 5000, "low cells turn red")
        self.assertRegex(printed, r"tinted.png: \d+ draw calls, 0 faded")
        self.assertRegex(printed, r"above.png: \d+ draw calls, [1-9]\d* faded")

    def test_the_arsenal_fires_at_targets(self):
        self.start()
        self.riftmod("build", ROOT / "examples" / "arsenal", "-o", "mods/arsenal.rift")
        printed = self.play("wait 1", "weapon arsenal:piercing_rifle", "wait 1", "send trigger", "wait 5")
        self.assertRegex(printed, r"arsenal:piercing_rifle dealt \d+ to target 2")
        self.play("weapon arsenal:sticky_grenade", "look 0 7", "wait 1")
        for _ in range(2):
            self.assertIn("a blast dealt 3 to target 2", self.play("send trigger", "wait 100"))

    def test_edits_show_without_a_restart_and_a_bad_bundle_changes_nothing(self):
        self.start()
        self.assertEqual(self.shoot(), ["12"])
        item = self.dir / "town" / "items" / "slingshot.ent"
        item.write_text(item.read_text().replace('"12"', '"15"'))
        self.build()
        self.assertIn("reloaded the items\n", self.play("wait 1"))
        self.assertEqual(self.shoot(), ["15"])
        self.write("mods/town.rift", (self.dir / "mods" / "town.rift").read_bytes()[:-100])
        self.assertIn("is damaged", self.play("wait 1"))
        self.assertEqual(self.shoot(), ["15"])
        self.build("--instanced")
        self.assertIn("reloaded the items and the map\n", self.play("wait 1"))
        self.assertEqual(self.shoot(), ["15"])


class Missions(ClientTest):
    def test_the_cave_is_played_to_its_end(self):
        self.start("cave")
        printed = self.play(*(ROOT / "examples" / "client" / "cave.txt").read_text().splitlines())
        self.assertRegex(printed, r"status: at \S+ \S+ 23.45", "the rubble stops the player")
        for told in ["[x] Dig through the rubble  3/3", "[ ] Kill the crawlers  0/4", "[ ] The roof is coming down. Get out!  0:", "mission won by rich"]:
            self.assertIn(told, printed)
        self.assertEqual(printed.count("killed cave:crawler"), 4)
        nook, hall, field = ([float(weight) for weight in found] for found in re.findall(r"near (\S+), middle (\S+), far (\S+), outdoors (\S+)", printed))
        self.assertEqual(nook, [1, 0, 0, 0])
        self.assertEqual((hall.index(max(hall)), hall[3]), (2, 0))
        self.assertEqual(field[3], 1)

        def occlusion(*commands):
            return float(re.search(r"occlusion (\S+)", self.play(*commands, "wait 15", "listen"))[1])
        self.assertEqual(occlusion("go 0 0 -10", "bell 0 1.7 -30"), 0)
        self.assertTrue(0.05 < occlusion("go 14 0 -12") < 0.3, "round one corner")
        self.assertEqual(occlusion("bell 30 1.7 -35"), 1, "out of the mouth and along the hill")

    def test_the_rubble_stops_sound(self):
        self.start("cave")
        self.assertIn("obstruction 1.00, occlusion 1.00", self.play("go 0 0 26", "bell 0 1.7 14", "wait 15", "listen"))

    def test_the_city_is_played_to_its_end_and_leads_to_the_drawn_one(self):
        self.riftmod("build", ROOT / "examples" / "arsenal", "-o", "mods/arsenal.rift")
        self.start("tile-city")
        shots = ["aim", "send trigger", "wait 40"] * 2
        printed = self.play("weapon arsenal:piercing_rifle", "look 180 0", "walk 58", "face market", "walk 6", "objectives", *shots, "wait 400",
                            *shots * 2, "look -90 0", "walk 4.5", "look 0 0", "walk 264", "next", "wait 1", "objectives")
        self.assertRegex(printed, r"(?s)Drive the pests off  0/5.*Next wave  0:15.*spawned 3 .*mission won by aboard\nentered tile-city:drawn\n")
        self.assertIn("[ ] Go to the market\nstatus: at -23.00 0.12 -16.00", printed)

    def test_an_edit_keeps_what_was_dug_and_done(self):
        self.start("cave")
        self.play("wait 1", "walk 12", "dig", "wait 1")
        for name, old, new in [("missions/escape.ent", 'dig "3"', 'dig "2"'), ("maps/cave.ent", "Rock", 'Point\n{\nname "new"\nposition "0 0 0"\n}\nRock')]:
            path = self.dir / "cave" / name
            path.write_text(path.read_text().replace(old, new))
        self.build()
        printed = self.play("walk 4", "objectives")
        self.assertRegex(printed, r"(?s)reloaded the items and the map.*rubble  1/2.*status: at \S+ \S+ 21.45")

    def test_the_end_leads_to_the_next_map(self):
        self.riftmod("new", "mission", "camp")
        self.start("camp")
        shots = ["aim", "send trigger", "wait 20"] * 8
        printed = self.play("face gate", "walk 32", *shots, "wait 910", "next", "wait 1", "objectives")
        self.assertRegex(printed, r"mission won by held\nentered camp:outpost\n\[ \] Go to the outpost\nstatus: at 32.00 0.00 56.00")
