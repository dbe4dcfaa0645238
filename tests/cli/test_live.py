"""A bundle is rebuilt under a running game. On Windows that works only if the game has let go of the file."""
import subprocess

from harness import BUILD, ON_WINE, CliTest

CLIENT = ["wine", BUILD / "tests/live_client.exe"] if ON_WINE else [BUILD / "tests/live_client"]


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
