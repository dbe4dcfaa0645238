"""The JSON Schema and XSD of `schema export`, held by ajv and xmllint against what riftmod itself accepts."""
import json
import os
import re
import shutil
import subprocess
import unittest

from harness import ROOT, CliTest, native_only, needs_node_modules
from syntaxes import STYLES, read_braces

needs_xmllint = unittest.skipUnless(shutil.which("xmllint"), "needs xmllint")

GAME = {
    "game": {"name": "Ünïts & <more>", "doc": "A \"game\" -- with ]]> in its texts."},
    "names": {"thing": {}},
    "files": {"picture": {"extensions": [".png", ".tar.gz"]}},
    "enums": {"Fuel": {"values": ["wood", "coal", "c++", "$(x)", "2"]}, "Hint": {"values": ["alpha"], "open": True}},
    "blocks": {
        "Top": {"top_of": [".json", ".xml"], "fields": {"Thing": "list Thing", "Note": "list Note", "Change": "list Change"}},
        "Loot": {"top_of": ".loot.json", "fields": {"Drop": {"fields": {"text": {"type": "text", "required": True}}}}},
        "Note": {"fields": {"text": {"type": "text", "required": True}}},
        "Change": {"partial": True, "fields": {"Note": "Note"}},
        "Ball": {"fields": {"radius": "number"}},
        "Box": {"fields": {"size": "vector3"}},
        "Tagged": {"label": "integer", "fields": {"more": "Tagged"}},
        "Thing": {"abstract": "abstract", "fields": {
            "id": "id thing", "extends": "base thing", "abstract": "boolean",
            "mass": {"type": "number", "required": True, "doc": "In <kg> & such."},
            "count": {"type": "integer", "min": 1, "max": 9, "default": 2}, "share": {"type": "number", "min": 0, "max": 1},
            "wait": {"type": "duration", "max": 90, "default": "250ms"}, "on": "boolean", "day": "date", "label": "text",
            "at": {"type": "vector3", "default": {"y": 1}}, "path": "list vector2", "tint": "colour", "fuel": "Fuel", "hint": "Hint",
            "burns": "flags Fuel", "fuels": {"type": "list Fuel", "separator": ",-"}, "sizes": "list integer", "tags": "list text",
            "icon": "file picture", "free": "any", "a/b": "integer", "Tagged": "Tagged", "prices": "map number",
            "uses": {"keys": "Fuel", "entries": "Note"}, "volume": {"classes": ["Ball", "Box"]},
        }},
    },
}

# Members of a Thing, in JSON, and attributes or elements of one, in XML.
RIGHT = """
    "count": 9 | "count": "3" | "count": 2.0 | "count": "2,0" | "count": " +3 " | "share": "15%" | "share": "0,5" | "share": ".5e-1"
    "wait": 0.4 | "wait": "250 MS" | "wait": "1,5min" | "on": "Yes" | "on": 1 | "on": false | "day": "26 October" | "label": 12
    "label": null | "label": true | "at": [0, 1.5, 0] | "at": "0,1, 0" | "at": {"x": 1, "z": "2"} | "path": [[0, 1], [2, 3]]
    "path": [0, 1] | "path": ["0 1", {"x": 1}] | "tint": "#F80" | "tint": "#ff880080" | "tint": [1, 0, 0] | "tint": "1 0 0 0.5"
    "tint": {"r": 1} | "fuel": "WOOD" | "fuel": "c++" | "fuel": "$(X)" | "fuel": 2 | "hint": "other" | "burns": "wood|Coal, c++"
    "burns": ["wood", "coal"] | "burns": "" | "burns": [] | "fuels": "wood, coal-wood" | "fuels": ["wood"] | "sizes": [1, 2]
    "sizes": "1 2" | "sizes": 1 | "tags": "a" | "tags": ["a", 1] | "tags": {"String": "a"} | "tags": null | "icon": "" | "icon": null
    "icon": "a.PNG" | "free": {"a": [{"b": 1}]} | "a/b": 1 | "Tagged": 3 | "Tagged": {"$value": 3, "more": {"more": null}}
    "Tagged": [{}] | "prices": {"a/b": 1, "//": "x"} | "uses": {"Wood": {"text": "a"}} | "volume": {"$value": "Box", "size": "1 1 1"}
    "volume": "Ball" | "$comment": "x" | "//": ["x"]
    count="9" | count=" 2.0 " | count="2,0" | share="15%" | share="0,5" | share=".5e-1" | wait="250 MS" | wait="90" | on="Yes"
    day="26 October" | at="0,1, 0" | tint="#F80" | tint="1 0 0 0.5" | fuel="WOOD" | fuel="c++" | fuel="$(X)" | hint="other"
    burns="wood|Coal, c++" | burns="" | fuels="wood, coal-wood" | sizes="1 2" | icon="a.PNG" | icon="" | Tagged="3" | volume="Ball"
    xmlns:my="urn:my" my:note="x" | <count> 3 </count> | <label/> | <at>0 1 0</at> | <at x="1"/> | <at><z>1</z></at>
    <tags>a</tags><on>no</on><tags>b</tags> | <tags><tag>a</tag></tags> | <burns>wood</burns><burns>coal</burns>
    <free a="1"><b/></free> | <entry _key="a/b">1</entry> | <Tagged _value="3"><more/></Tagged> | <Tagged>3</Tagged>
    <prices a="1"><entry _key="a/b">1</entry></prices> | <volume _value="Box" size="1 1 1"/> | <uses><wood text="a"/></uses>
"""
WRONG = """
    "cuont": 1 | "count": 10 | "count": 1.5 | "count": "many" | "share": -1 | "wait": "3 days" | "wait": 91 | "on": 2 | "on": "maybe"
    "at": [0, 1] | "at": "0 1" | "at": {"w": 1} | "tint": "#ff88f" | "tint": [2, 0, 0] | "fuel": "oil" | "fuel": "cc"
    "burns": "wood|oil" | "fuels": ["oil"] | "sizes": "1 x" | "icon": "a.gif" | "icon": "apng" | "label": {"a": 1} | "Tagged": "x"
    "Tagged": [{}, {}] | "Tagged": {"mroe": {}} | "prices": {"a": "x"} | "uses": {"oil": {"text": "a"}} | "uses": {"wood": {"txet": 1}}
    "volume": "Cone" | "volume": {"$value": "Ball", "raduis": 1}
    cuont="1" | <cuont>1</cuont> | count="10" | count="1.5" | <count>0</count> | share="-1" | share="INF" | wait="3 days" | wait="91"
    on="maybe" | at="0 1" | <at w="1"/> | tint="#ff88f" | fuel="oil" | burns="wood|oil" | sizes="1 x" | icon="a.gif" | Tagged="x"
    <Tagged><mroe/></Tagged> | <volume _value="Cone"/> | <volume _value="Ball" raduis="1"/>
"""


@needs_node_modules
@needs_xmllint
class Validators(CliTest):
    def refused(self, *groups):
        """Each group is a schema's path without its ending, and the files to hold against it."""
        words, refused = [], set()
        for schema, files in groups:
            words += ["--", f"{schema}.schema.json", *(file for file in files if file.endswith(".json"))]
            if xml := [file for file in files if file.endswith(".xml")]:
                run = self.run_peer("xmllint", "--noout", "--nonet", "--schema", f"{schema}.xsd", *xml)
                self.assertIn(run.returncode, (0, 3), run.stderr)
                refused |= set(xml) - set(re.findall(r"^(.*) validates$", run.stderr, re.MULTILINE))
        run = self.run_peer("node", ROOT / "tests/cli/ajv.mjs", *words)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return refused | set(json.loads(run.stdout))

    def run_peer(self, *command):
        return subprocess.run(command, cwd=self.dir, capture_output=True, encoding="utf-8")

    def convert(self, source, folder, is_schema=False):
        """Gives the files in each style, and the same with the first key of the first block misspelt."""
        tree = read_braces(source.read_text(encoding="utf-8"), is_schema)
        key, tokens, children = tree[0]
        misspelt = [(key, tokens, [(children[0][0] + "x", *children[0][1:]), *children[1:]]), *tree[1:]]
        stem = f"{folder}/{len(list(self.dir.glob(f'{folder}/*')))}-{source.stem}"
        for style, write in STYLES.items():
            self.write(f"{stem}.{style}", write(tree))
            self.write(f"{stem}.misspelt.{style}", write(misspelt))
        return [f"{stem}.{kind}{style}" for style in STYLES for kind in ("", "misspelt.")]

    def test_every_example_and_template_is_accepted_in_each_syntax_until_a_field_is_misspelt(self):
        for name in ("item", "game", "riftbreaker-weapon"):
            self.riftmod("new", name, name)
        groups = {f"{name}/.riftmod/game": [] for name in ("item", "game", "riftbreaker-weapon")}
        groups.update({"game/.riftmod/schemas": [], "item/.riftmod/riftmod": []})
        for project in (path.parent for top in ("examples", "templates", "tests/projects") for path in ROOT.glob(f"{top}/*/riftmod.json")):
            settings = json.loads((project / "riftmod.json").read_text(encoding="utf-8"))
            self.write(good := f"settings/{project.parent.name}-{project.name}.json", settings)
            self.write(bad := good.replace(".json", ".misspelt.json"), {**settings, "verison": "1"})
            groups["item/.riftmod/riftmod"] += [good, bad]
            game = {"schemas": "game", "riftbreaker": "riftbreaker-weapon"}.get(settings.get("game"), "item")
            for source in sorted(project.rglob("*.ent")):
                folder = source.relative_to(project).parts[0]
                if folder not in ("patches", "build"):
                    schema = "schemas" if folder == "schemas" else "game"
                    groups[f"{game}/.riftmod/{schema}"] += self.convert(source, "converted", folder == "schemas")
        self.assertGreater(min(map(len, groups.values())), 0)
        self.assertEqual(self.refused(*groups.items()), {file for files in groups.values() for file in files if "misspelt" in file})

    def test_the_conversions_are_what_riftmod_takes_for_the_same_items(self):
        shown = set()
        for style, write in STYLES.items():
            shutil.copytree(ROOT / "examples/arsenal", self.dir / style, ignore=shutil.ignore_patterns("build"))
            for source in list((self.dir / style).rglob("*.ent")):
                source.with_suffix(f".{style}").write_text(write(read_braces(source.read_text(encoding="utf-8"))), encoding="utf-8")
                source.unlink()
            self.assertEqual(self.findings("check", style), [])
            shown.add(self.riftmod("test", style).stdout.splitlines()[-1])
        self.assertEqual(len(shown), 1)

    def studio(self, files, **game):
        self.write("mod/riftmod.json", {"id": "mod", "game": "schemas"})
        self.write("mod/schemas/game.json", {**GAME, "game": {**GAME["game"], **game}})
        self.write("mod/a.PNG", "")
        for name, text in files.items():
            self.write(f"mod/{name}", text)
        self.riftmod("schema", "export", "mod")
        refused = self.refused(("mod/.riftmod/game", [f"mod/{name}" for name in files]), ("mod/.riftmod/schemas", ["mod/schemas/game.json"]))
        return sorted(files.get(name.removeprefix("mod/"), name) for name in refused)

    def things(self, cases):
        files = {}
        for case in re.split(r" \| |\n +", cases.strip()):
            name = f"t{len(files)}"
            if case[0] == '"':
                files[f"{name}.json"] = f'{{"Thing": {{"id": "{name}", "mass": 1, {case}}}}}'
            elif case[0] == "<":
                files[f"{name}.xml"] = f'<Thing id="{name}" mass="1">{case}</Thing>'
            else:
                files[f"{name}.xml"] = f'<Thing id="{name}" mass="1" {case}/>'
        return files

    def faulted(self, files):
        return sorted({files[file] for file, _, _ in self.findings("check", "mod") if file in files})

    def test_every_way_to_write_a_value_is_accepted(self):
        files = {**self.things(RIGHT),
                 "partial.json": '[{"Thing": {"id": "base", "abstract": true}}, {"Thing": {"id": "b", "extends": "t0"}, "Change": {"Note": {}}}]',
                 "pointer.json": '{"$schema": "./.riftmod/game.schema.json"}', "a.loot.json": '{"Drop": {"text": "a"}}',
                 "pointer.xml": '<riftmod xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
                                'xsi:noNamespaceSchemaLocation=".riftmod/game.xsd"><Change/><Note text="a"/><Change/></riftmod>'}
        self.assertEqual(self.studio(files), [])
        self.assertEqual(self.faulted(files), [])

    def test_wrong_values_are_refused_as_riftmod_refuses_them(self):
        files = {**self.things(WRONG), "bare.loot.json": '{"Drop": {}}', "top.json": '{"Thnig": {}}', "top.xml": "<Thnig/>"}
        self.assertEqual(self.studio(files), sorted(files.values()))
        self.assertEqual(self.faulted(files), sorted(files.values()))

    def test_an_incomplete_game_takes_what_it_does_not_know(self):
        self.assertEqual(self.studio(self.things(RIGHT + '    "cuont": 1 | cuont="1" | <cuont><a/></cuont> | "on": "1.000"'), complete=False), [])

    def test_descriptions_defaults_ranges_and_words_are_there(self):
        self.studio({})
        schema = json.loads((self.dir / "mod/.riftmod/game.schema.json").read_text(encoding="utf-8"))
        fields = schema["definitions"]["Thing"]["anyOf"][0]["properties"]
        self.assertEqual(fields["mass"]["description"], "In <kg> & such. (number, required)")
        self.assertEqual([fields[name]["default"] for name in ("count", "wait", "at")], [2, "250ms", "0 1 0"])
        count, fuel = (schema["definitions"][fields[name]["$ref"].split("/")[-1]]["anyOf"][0] for name in ("count", "fuel"))
        self.assertEqual((count, fuel), ({"type": "integer", "minimum": 1, "maximum": 9}, {"enum": GAME["enums"]["Fuel"]["values"]}))
        xsd = (self.dir / "mod/.riftmod/game.xsd").read_text(encoding="utf-8")
        for part in ("In &lt;kg&gt; &amp; such.", 'default="250ms"', '<xs:maxInclusive value="9"/>', '<xs:enumeration value="c++"/>'):
            self.assertIn(part, xsd)


class Pointers(CliTest):
    def notes(self):
        return [found["code"] for found in self.json("check", "mod")["diagnostics"]]

    def test_every_template_points_to_schemas_that_are_there(self):
        for name in (path.parent.name for path in ROOT.glob("templates/*/riftmod.json")):
            self.riftmod("new", name, name)
            project, settings = (json.loads((self.dir / name / file).read_text()) for file in ("riftmod.json", ".vscode/settings.json"))
            for path in (project["$schema"], *(entry["url"] for entry in settings["json.schemas"]),
                         *(entry["systemId"] for entry in settings["xml.fileAssociations"])):
                self.assertTrue((self.dir / name / path).is_file(), f"{name}: {path}")

    def test_no_command_is_troubled_by_them(self):
        self.riftmod("new", "item", "mod")
        self.assertEqual(self.notes(), [])
        self.riftmod("fmt", "--check", "mod")
        self.riftmod("new", "riftbreaker-adopt", "native")
        self.write("native/lua/a.lua", "return 1\n")
        for project in ("mod", "native"):
            self.assertEqual(self.findings("pack", project, "--for", "zip", "-o", f"{project}.out"), [])
            self.assertNotRegex(next(self.dir.glob(f"{project}.out/*.zip")).read_bytes(), rb"\.riftmod/|\.vscode")

    def test_a_changed_schema_is_noted_by_check_and_exported_again_by_build(self):
        self.riftmod("new", "game", "mod")
        self.write("mod/schemas/more.json", {"components": {"Kettle": {}}})
        self.assertEqual(self.notes(), ["stale-export"])
        self.assertEqual(self.json("build", "mod")["diagnostics"], [])
        self.assertEqual(self.notes(), [])
        self.assertIn("Kettle", (self.dir / "mod/.riftmod/game.xsd").read_text())

    def test_a_clone_gets_them_from_its_first_build_and_another_project_does_not(self):
        self.riftmod("new", "item", "mod")
        shutil.rmtree(self.dir / "mod/.riftmod")
        self.write("plain/riftmod.json", {"id": "plain"})
        for project in ("mod", "plain"):
            self.riftmod("build", project)
        self.assertEqual([path.parent.name for path in self.dir.glob("*/.riftmod")], ["mod"])

    def test_settings_that_are_there_are_kept(self):
        self.write("mod/riftmod.json", {"id": "mod"})
        mine = self.write("mod/.vscode/settings.json", "{}")
        self.assertIn('"json.schemas"', self.riftmod("schema", "export", "mod").stdout)
        self.assertEqual(mine.read_text(), "{}")

    @native_only
    def test_nothing_is_written_through_a_link(self):
        self.riftmod("new", "item", "mod")
        shutil.rmtree(self.dir / "mod/.riftmod")
        (self.dir / "outside").mkdir()
        os.symlink(self.dir / "outside", self.dir / "mod/.riftmod")
        self.riftmod("build", "mod", status=None)
        self.assertIn("outside-folder", self.riftmod("schema", "export", "mod", status=1).stdout)
        self.assertEqual(os.listdir(self.dir / "outside"), [])

    @native_only
    def test_a_link_to_a_folder_of_sources_changes_none_of_them(self):
        self.riftmod("new", "item", "mod")
        shutil.rmtree(self.dir / "mod/.riftmod")
        os.symlink(".", self.dir / "mod/.riftmod")
        before = {path: path.read_bytes() for path in (self.dir / "mod").iterdir() if path.is_file()}
        self.riftmod("build", "mod")
        self.assertIn("outside-folder", self.riftmod("schema", "export", "mod", status=1).stdout)
        self.assertEqual({path: path.read_bytes() for path in (self.dir / "mod").iterdir() if path.is_file()}, before)

    @native_only
    def test_settings_are_not_read_through_a_link(self):
        self.riftmod("new", "item", "mod")
        (self.dir / "mod/.vscode/settings.json").rename(self.dir / "outside.json")
        os.symlink(self.dir / "outside.json", self.dir / "mod/.vscode/settings.json")
        self.assertIn('"json.schemas"', self.riftmod("schema", "export", "mod").stdout)
