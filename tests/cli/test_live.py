"""A bundle is rebuilt under a running game. On Windows that works only if the game has let go of the file."""
import subprocess

from harness import BUILD, CliTest, program

CLIENT = program(BUILD / "tests/live_client")


class Live(CliTest):
    def build(self, stack):
        self.write("base/riftmod.json", {"id": "base"})
        self.write("base/items.json", {"Item": {"id": "ash", "stack": stack}})
        self.riftmod("build", "base", "-o", "mods/base.rift")

    def test_a_running_game_takes_good_builds_and_survives_bad_files(self):
        self.build(12)
        with subprocess.Popen(CLIENT, cwd=self.dir, env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as game:
            def next_frame():
                print(file=game.stdin, flush=True)
                return game.stdout.readline().strip()

            self.assertEqual(next_frame(), "12")
            self.build(15)
            self.assertEqual(next_frame(), "15")
            self.write("mods/base.rift", (self.dir / "mods/base.rift").read_bytes()[:200])
            self.assertRegex(next_frame(), r"^15 mods/base.rift is damaged: it has 200 bytes")
            self.assertEqual(next_frame(), "15")
            self.build(20)
            self.assertEqual(next_frame(), "20")
        self.assertEqual(game.returncode, 0)


class ContentHash(CliTest):
    def hash_with(self, colour="1 0 0", corner="0 2 0"):
        self.write("mod/riftmod.json", {"id": "mod"})
        self.write("mod/maps/yard.mtl", f"newmtl paint\nKd {colour}\n")
        self.write("mod/maps/yard.obj", f"mtllib yard.mtl\nusemtl paint\nv 0 0 0\nv 2 0 0\nv {corner}\nf 1 2 3\n")
        self.riftmod("build", "mod")
        return self.json("inspect", "mod/build")["content_hash"], (self.dir / "mod/build/mod.rift").read_bytes()

    def test_a_map_counts_by_its_shape_and_not_by_its_paint(self):
        plain, repainted, taller = self.hash_with(), self.hash_with(colour="0.125 0.5 1"), self.hash_with(corner="0 3 0")
        self.assertNotEqual(plain[1], repainted[1])
        self.assertEqual(plain[0], repainted[0])
        self.assertNotEqual(plain[0], taller[0])
