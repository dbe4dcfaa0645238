"""What the command-line tests share. They run the program in BUILD, under Wine if that is riftmod.exe."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
BUILD = Path(os.environ.get("RIFTMOD_BUILD", ROOT / "build" / "sanitize")).resolve()
ON_WINE = (BUILD / "riftmod.exe").exists()
# What a program needs that links this build's runtime.
SANITIZERS = ["-fsanitize=address,undefined"] if BUILD.name == "sanitize" else []

needs_shared = unittest.skipUnless(SHARED.is_dir(), "needs ../shared")
native_only = unittest.skipIf(ON_WINE, "needs the native build")
needs_node_modules = unittest.skipUnless((ROOT / "node_modules").is_dir(), "needs `make node-modules`")


def program(path):
    """The command that runs a program of this build, from its path without `.exe`."""
    return ["wine", f"{path}.exe"] if ON_WINE else [str(path)]


def as_given(path):
    """An absolute path as a user of the build's system writes it."""
    return "Z:" + str(path).replace("/", "\\") if ON_WINE else str(path)


RIFTMOD = program(BUILD / "riftmod")


class CliTest(unittest.TestCase):
    """Each test has an empty folder, `self.dir`, in which the program runs, and user folders of its own."""

    maxDiff = None
    timeout = 300

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name) / "wörk dir"
        self.dir.mkdir()
        self.settings = Path(scratch.name) / "settings"
        self.cache = Path(scratch.name) / "cache"
        self.env = {k: v for k, v in os.environ.items() if k not in ("RIFTMOD_PACKS", "NO_COLOR")}
        self.env.update(RIFTMOD_SETTINGS_DIR=str(self.settings), RIFTMOD_CACHE_DIR=str(self.cache),
                        RIFTMOD_STEAM_DIR=str(Path(scratch.name) / "steam"))

    def write(self, name, content):
        """Writes text, bytes, or a dict or list as JSON."""
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, (dict, list)):
            content = json.dumps(content, indent="\t")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def riftmod(self, *arguments, status=0, env=None, cwd=None):
        """Runs the program and checks its exit code, unless `status` is None."""
        run = subprocess.run([*RIFTMOD, *map(str, arguments)], cwd=cwd or self.dir, env={**self.env, **(env or {})},
                             stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=self.timeout)
        self.assertIn(run.returncode, (0, 1, 2) if status is None else (status,), run.stdout + run.stderr)
        return run

    def json(self, *arguments, **options):
        run = self.riftmod(*arguments, "--format", "json", **options)
        self.assertTrue(run.stdout, run.stderr)
        return json.loads(run.stdout)

    def findings(self, *arguments, **options):
        """The errors and warnings, as (file, line, code)."""
        found = self.json(*arguments, **{"status": None, **options})["diagnostics"]
        return [(d["file"], d["line"], d["code"]) for d in found if d["severity"] != "note"]
