import json
import zipfile

from harness import CliTest, as_given


def blueprint(name, body='\t\tmax_health "5"\n'):
    return f'EntityBlueprint\n{{\n\tname "{name}"\n\tHealthDesc\n\t{{\n{body}\t}}\n}}\n'


TYPO = '\t\tmax_helth "5"\n'
OPEN_QUOTE = '\t\tmax_health "5\n'


class Policy(CliTest):
    def code_of_typo(self):
        self.write("probe/entities/a.ent", blueprint("a", TYPO))
        [(_, _, code)] = self.findings("check", "probe")
        return code

    def test_warnings_fail_only_when_denied(self):
        self.write("mod/entities/a.ent", blueprint("a", TYPO))
        self.riftmod("check", "mod", status=0)
        self.riftmod("check", "mod", "--deny", "warnings", status=1)

    def test_levels_raise_and_silence_a_rule(self):
        code = self.code_of_typo()
        self.write("mod/entities/a.ent", blueprint("a", TYPO))
        self.write("mod/riftmod.json", {"game": "riftbreaker", "rules": {code: "error"}})
        self.riftmod("check", "mod", status=1)
        self.write("mod/riftmod.json", {"game": "riftbreaker", "rules": {code: "off"}})
        self.assertEqual(self.findings("check", "mod"), [])

    def test_a_misspelt_level_is_named(self):
        self.write("mod/riftmod.json", {"game": "riftbreaker", "rules": {"name-clsh": "off"}})
        self.assertIn("did you mean `name-clash`?", self.riftmod("check", "mod").stdout)

    def test_an_error_cannot_be_waived_into_a_bundle(self):
        self.write("mod/riftmod.json", {"id": "mod", "rules": {"unknown-field": "off"}})
        self.write("mod/items/a.ent", 'Item\n{\n\tid "mod:a"\n\tname "A"\n\tnmae "A" // riftmod-ignore\n}\n')
        self.riftmod("check", "mod", "--write-baseline", status=1)
        codes = [code for _, _, code in self.findings("build", "mod", status=1)]
        self.assertEqual(codes, ["unknown-field", "level-unused"])

    def test_ignore_comments(self):
        code = self.code_of_typo()
        cases = {
            "same line": ('\t\tmax_helth "5" // riftmod-ignore\n', 0),
            "line above": (f"\t\t// riftmod-ignore name-clash, {code}: on purpose\r\n{TYPO}", 0),
            "whole file": (f"{TYPO}\n\t\t// riftmod-ignore-file {code}\n", 0),
            "another code": (f"\t\t// riftmod-ignore name-clash\n{TYPO}", 1),
            "two lines above": (f"\t\t// riftmod-ignore\n\n{TYPO}", 1),
            "after the line above": (f'\t\thealth "1" // riftmod-ignore\n{TYPO}', 1),
        }
        for name, (body, expected) in cases.items():
            with self.subTest(name):
                self.write("mod/entities/a.ent", blueprint("a", body))
                self.assertEqual(len(self.findings("check", "mod")), expected)

    def test_the_baseline_follows_moved_lines_and_shows_new_findings(self):
        self.write("mod/entities/ä.ent", blueprint("a", TYPO) + blueprint("b", OPEN_QUOTE))
        self.assertEqual(self.json("check", "mod", "--write-baseline")["accepted"], 2)
        self.write("mod/entities/ä.ent", "\n\n" + blueprint("a", TYPO) + blueprint("b", OPEN_QUOTE) + blueprint("c", TYPO))
        self.assertEqual([line for _, line, _ in self.findings("check", "mod")], [24])
        self.assertEqual(len(self.findings("check", "mod", "--no-baseline")), 3)

    def test_the_baseline_outlasts_formatting(self):
        self.write("mod/entities/a.ent", blueprint("a", TYPO.replace(' "', ' \t "')).replace("HealthDesc\n\t{", "HealthDesc x {"))
        self.assertEqual(self.json("check", "mod", "--write-baseline")["accepted"], 2)
        self.assertEqual(len(self.json("fmt", "mod")["changed"]), 1)
        self.assertEqual(self.findings("check", "mod"), [])

    def test_each_mod_of_a_folder_has_its_own_baseline(self):
        for name in "ab":
            self.write(f"mods/{name}/entities/x.ent", blueprint(name, TYPO))
        self.riftmod("check", "mods/a", "--write-baseline")
        self.assertEqual([file for file, _, _ in self.findings("check", "mods")], ["b/entities/x.ent"])

    def test_fix_keeps_encoding_and_line_ends(self):
        for encoding in ("utf-8", "utf-8-sig", "cp1252"):
            with self.subTest(encoding):
                save = lambda body: ("// für\n" + blueprint("a", body)).replace("\n", "\r\n").encode(encoding)
                path = self.write("mod/entities/a.ent", save(OPEN_QUOTE))
                self.assertEqual(self.json("check", "mod", "--fix")["fixed"], 1)
                self.assertEqual(path.read_bytes(), save('\t\tmax_health "5"\n'))

    def test_naming_one_file_of_a_project_touches_no_other(self):
        self.write("mod/riftmod.json", {"game": "riftbreaker"})
        self.write("mod/entities/a.ent", blueprint("a", OPEN_QUOTE))
        other = self.write("mod/entities/b.ent", blueprint("b", OPEN_QUOTE))
        self.assertEqual(self.json("check", "mod/entities/a.ent", "--fix")["fixed"], 1)
        self.assertEqual(other.read_text(), blueprint("b", OPEN_QUOTE))
        self.riftmod("check", "mod/entities/a.ent", "--write-baseline", status=2)

    def test_a_zip_is_never_changed(self):
        with zipfile.ZipFile(self.dir / "mod.zip", "w") as archive:
            archive.writestr("entities/a.ent", blueprint("a", OPEN_QUOTE))
        before = (self.dir / "mod.zip").read_bytes()
        self.assertIn("unpack it first", self.riftmod("check", "mod.zip", "--fix", status=2).stdout)
        self.assertEqual((self.dir / "mod.zip").read_bytes(), before)

    def test_sarif_places_even_what_concerns_no_file(self):
        self.write("mod/entities/a.ent", 'EntityBlueprint\n{\n\tname "a"\n\tbase_blueprint "of/the/game"\n}\n')
        [result] = json.loads(self.riftmod("check", "mod", "--format", "sarif").stdout)["runs"][0]["results"]
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"], {"uri": ".", "uriBaseId": "%SRCROOT%"})

    def test_sarif_makes_uris_of_paths_however_they_were_typed(self):
        for mod in "a", "b":
            self.write(f"{mod}/entities/x.ent", blueprint("x", TYPO))
        [run] = json.loads(self.riftmod("check", "./a/", as_given(self.dir / "b"), "--format", "sarif").stdout)["runs"]
        places = [result["locations"][0]["physicalLocation"]["artifactLocation"] for result in run["results"]]
        relative, absolute = sorted(places, key=lambda place: place["uri"])
        self.assertEqual(relative, {"uri": "a/entities/x.ent", "uriBaseId": "%SRCROOT%"})
        self.assertEqual({key: uri.replace("/Z:", "") for key, uri in absolute.items()}, {"uri": (self.dir / "b/entities/x.ent").as_uri()})

    def test_sarif_says_whether_the_check_ran_to_its_end(self):
        self.write("mod/entities/a.ent", blueprint("a", OPEN_QUOTE))
        for path, status in ("mod", 1), ("absent", 2):
            [run] = json.loads(self.riftmod("check", path, "--format", "sarif", status=status).stdout)["runs"]
            self.assertEqual(run["invocations"], [{"executionSuccessful": status == 1}])

    def test_sarif_escapes_only_what_would_be_misread(self):
        for name, written in ("a[0]{1}", "a[0]{{1}}"), ("[a](b)", r"\[a\](b)"):
            self.write("mod/entities/a.ent", f'EntityBlueprint\n{{\n\tname "{name}"\n}}\n' * 2)
            results = json.loads(self.riftmod("check", "mod", "--format", "sarif", status=None).stdout)["runs"][0]["results"]
            self.assertIn(f"`{written}`", results[0]["message"]["text"])

    def test_sarif_names_rule_file_and_place(self):
        code = self.code_of_typo()
        self.write("mod/entities/my ä.ent", blueprint("a", TYPO))
        log = json.loads(self.riftmod("check", "mod", "--format", "sarif").stdout)
        [run] = log["runs"]
        [result] = run["results"]
        self.assertEqual((log["version"], result["ruleId"], result["level"]), ("2.1.0", code, "warning"))
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], code)
        self.assertEqual(result["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "entities/my%20%C3%A4.ent", "uriBaseId": "%SRCROOT%"},
                          "region": {"startLine": 6, "startColumn": 3, "endColumn": 12}})
