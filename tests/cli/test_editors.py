import json
import shlex
import shutil
import subprocess
import unittest
import zipfile
from xml.etree import ElementTree

from harness import ON_WINE, RIFTMOD, ROOT, CliTest, native_only, needs_node_modules
from pages import example

EXTENSION = ROOT / "editors" / "vscode"
# VS Code's own module is stood in for by one that has everything.
LOAD_EXTENSION = """
const Module = require("module"), load = Module._load, all = new Proxy(function () {}, { get: (own, key) => own[key] ?? all });
Module._load = (name, ...rest) => (name === "vscode" ? all : load(name, ...rest));
console.log(Object.keys(require(process.argv[1])).join());
"""


@unittest.skipUnless(shutil.which("nvim"), "needs Neovim")
class Neovim(CliTest):
    def drive(self, **settings):
        self.write("init.lua", example("editors.md", language="lua"))
        self.write("bin/riftmod", f'#!/bin/sh\nexec {shlex.join(RIFTMOD)} "$@"\n').chmod(0o755)
        self.write("mod/riftmod.json", {"id": "mod"})
        self.write("mod/items/büchse 枪.json", '\ufeff{"Item": {"name": "🔫", "id": "büchse"}}\r\n')
        self.write("mod/items/größe.xml", '<Item id="a" name="Größe 🔫" wieght="2" extends="büchse"/>\r\n')
        homes = {f"XDG_{kind}_HOME": str(self.dir / "home") for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
        subprocess.run(["nvim", "--headless", "-u", "NONE", "-n", "-S", ROOT / "tests/cli/neovim.lua"], cwd=self.dir, timeout=120, capture_output=True,
                       stdin=subprocess.DEVNULL, env={**self.env, **homes, **settings, "PATH": f"{self.dir / 'bin'}:{self.env['PATH']}"})
        seen = json.loads((self.dir / "seen.json").read_text(encoding="utf-8"))
        uri = seen.pop("uri", None)
        self.assertEqual(seen, {"marked": "wieght", "message": "Item has no field `wieght`\ndid you mean `weight`?", "is_cleared": True,
                                "line": '<Item id="a" name="Größe 🔫" weight="2" extends="büchse"/>', "file": "büchse 枪.json", "word": 'büchse"}}'})
        return uri

    @native_only
    def test_the_lines_of_the_docs(self):
        self.assertTrue(self.drive().startswith(f"file://{self.dir.parent}"))

    def test_with_windows_uris(self):
        """Wine's drive Z is the whole disk. Outside Wine, a link of that name in the current folder does the same."""
        if not ON_WINE:
            (self.dir / "z:").symlink_to("/")
        self.assertTrue(self.drive(WINDOWS_URIS="1").startswith("file:///z%3A/"))


@native_only
@needs_node_modules
class VsCode(CliTest):
    def test_the_package_holds_all_that_it_loads(self):
        vsix = self.dir.parent / "riftmod.vsix"
        made = subprocess.run(["make", "-C", ROOT, "-o", "node-modules", "vsix", f"VSIX={vsix}"], capture_output=True, text=True)
        self.assertEqual(made.returncode, 0, made.stdout + made.stderr)
        with zipfile.ZipFile(vsix) as package:
            package.extractall(self.dir)
        top = self.dir / "extension"
        manifest = json.loads((top / "package.json").read_text())
        self.assertEqual(f"riftmod {manifest['version']}\n", self.riftmod("--version").stdout)
        for name in (manifest["contributes"]["languages"][0]["configuration"], manifest["contributes"]["grammars"][0]["path"]):
            json.loads((top / name).read_text())
        self.assertEqual(subprocess.check_output(["node", "-e", LOAD_EXTENSION, top], cwd=top, text=True), "activate,deactivate\n")

    def test_a_workspace_can_change_no_setting(self):
        settings = json.loads((EXTENSION / "package.json").read_text())["contributes"]["configuration"]["properties"]
        self.assertEqual({setting["scope"] for setting in settings.values()}, {"machine"})

    def test_highlighting(self):
        text = 'Item { id "a // b" } // c\n#ifdef DEMO\n\tname "open\n\tafter 0.4s\n\t"a/b" float:"1.5" true a/b//d'
        tokens = json.loads(subprocess.check_output(["node", ROOT / "tests/cli/tokenize.mjs", EXTENSION / "riftmod.tmLanguage.json"], input=text, text=True))
        self.assertEqual([(word, scope.split(".")[0]) for word, scope in tokens], [
            ("Item", "entity"), ("{", "punctuation"), ("id", "variable"), ('"a // b"', "string"), ("}", "punctuation"), ("// c", "comment"),
            ("#ifdef", "keyword"), ("DEMO", "constant"), ("name", "variable"), ('"open', "invalid"), ("after", "variable"), ("0.4s", "constant"),
            ('"a/b"', "variable"), ("float:", "storage"), ('"1.5"', "constant"), ("true", "constant"), ("a/b", "string"), ("//d", "comment")])


@native_only
class NotepadPlusPlus(CliTest):
    def test_every_ending_is_one_of_a_brace_file(self):
        endings = ElementTree.parse(ROOT / "editors/notepad-plus-plus/riftmod.udl.xml").find("UserLang").get("ext").split()
        for ending in endings:
            self.write(f"mod/a.{ending}", "a { b }\n")
        self.riftmod("fmt", "mod")
        self.assertEqual(set(self.dir.joinpath(f"mod/a.{ending}").read_text() for ending in endings), {"a\n{\n\tb\n}\n"})
