"""`riftmod check` under a studio's own schemas."""
import json
import unittest

from harness import ROOT, CliTest

GAME = """
game { name "tiny" }
names { item { namespaced true } }
files { picture { extensions ".png" } }
enums { Fuel { values wood coal oil } }
blocks
{
	File
	{
		top_of ".ent" ".json" ".xml"
		fields { Item "list Item" }
	}
	Item
	{
		takes_components true
		abstract "abstract"
		fields
		{
			id { type "id item" required true }
			extends "base item"
			abstract "boolean"
			icon "file picture"
			tags "list text"
			cost { type "map integer" keys "ref item" min 1 }
		}
	}
}
components
{
	Stove
	{
		fields
		{
			heat { type "number" min 0 max 900 required true doc "Degrees." }
			burns "flags Fuel"
			prefers "Fuel"
			ash "ref item"
			warm_up "duration"
			chimney "vector3"
		}
	}
	Slot
	{
		key "name"
		fields
		{
			name "text"
			size { type "integer" required true }
		}
	}
}
"""


def item(*lines):
    """Its first line is line 3."""
    return "Item\n{\n" + "".join(f"\t{line}\n" for line in lines) + "}\n"


def stove(*lines):
    """Its first line is line 7."""
    return item('id "a"', "Stove", "{", "\theat 5", *(f"\t{line}" for line in lines), "}")


class StudioTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("game/tiny.ent", GAME)

    def diagnostics(self, text, name="a.ent"):
        self.write(f"mod/{name}", text)
        return self.json("check", "mod", "--game", "game", status=None)["diagnostics"]

    def assert_one(self, text, line, code, help_has="", name="a.ent"):
        found = self.diagnostics(text, name)
        self.assertEqual([(d["line"], d["code"]) for d in found], [(line, code)], found)
        self.assertIn(help_has, found[0].get("help") or "")


class OneFile(StudioTest):
    def test_each_mistake_gives_one_diagnostic(self):
        for text, line, code, help_has in [
            (stove('prefrs "oil"'), 7, "unknown-field", "`prefers`"),
            (item('id "a"', "Stov", "{", "\theat 5", "}"), 4, "unknown-component", "`Stove`"),
            (item('id "a"', "heat 5"), 4, "misplaced", "Stove"),
            (stove("this keeps the room cosy"), 7, "stray-text", "//"),
            (item('id "a" icon "b.png"'), 3, "stray-text", "line of its own"),
            (stove('warm_up "soon"'), 7, "wrong-value", ""),
            (stove('chimney "0 1"'), 7, "wrong-value", ""),
            (stove("chimney", "{", "\tx 1", "\tq 2", "}"), 10, "unknown-field", ""),
            (item('id "a"', "Stove 5"), 4, "wrong-value", ""),
            (stove('burns "wood|cole"'), 7, "unknown-value", "`coal`"),
            (stove('prefers "uranium"'), 7, "unknown-value", "`wood`, `coal`, `oil`"),
            (item('id "a"', "Stove { heat 901 }"), 4, "out-of-range", ""),
            (item('id "a"', "cost { a 0 }"), 4, "out-of-range", ""),
            (stove("heat 6"), 7, "duplicate-field", "line 6"),
            (item('id "a"', *(["Slot", "{", '\tname "x"', "\tsize 1", "}"] * 2)), 9, "duplicate-field", "line 4"),
            (item('id "a"', "Stove"), 4, "missing-field", "Degrees."),
            (item('tags "x"'), 1, "missing-field", ""),
            (stove('ash "b"'), 7, "dangling-reference", ""),
            (item('id "a"', "cost { b 1 }"), 4, "dangling-reference", ""),
            (stove('ash " "'), 7, "blank-reference", ""),
            (item('id "a"', 'icon "a.png"'), 4, "missing-file", ""),
            (item('id "a"', 'icon "a.bmp"'), 4, "wrong-value", ""),
            (item('id "a"', 'icon "../game/a.png"'), 4, "outside-folder", ""),
            (item('id "a"', 'extends "a"'), 4, "inheritance-cycle", "a -> a"),
        ]:
            with self.subTest(text):
                self.assert_one(text, line, code, help_has)

    def test_the_three_syntaxes_agree(self):
        self.write("mod/a.ent", item('id "a"', 'tags "x" "y"', "Stove", "{", "\theat 5", '\tburns "wood|oil"', "}"))
        self.write("mod/b.json", {"$schema": "x", "Item": [{"id": "b", "tags": ["x", "y"], "Stove": {
            "heat": 5, "burns": ["wood", "oil"], "chimney": [0, 1, 0], "ash": "a"}}]})
        self.assertEqual(self.diagnostics('<Item id="c"><Stove heat="5" ash="b" chimney="0 1 0"/></Item>', "c.xml"), [])
        self.assert_one('<Item id="c">\n<Stove haet="5"/></Item>', 2, "unknown-field", "`heat`", "c.xml")

    def test_fix_mends_letter_case(self):
        path = self.write("mod/a.ent", stove('Prefers "oil"'))
        self.riftmod("check", "mod", "--game", "game", "--fix")
        self.assertEqual(path.read_text(), stove('prefers "oil"'))


class AcrossFiles(StudioTest):
    def test_the_later_of_two_definitions_is_reported(self):
        self.write("mod/a.ent", item('id "x"'))
        self.assert_one("\n" + item('id "x"'), 4, "duplicate-id", "a.ent:3", "b.ent")

    def test_files_follow_the_rules_of_windows(self):
        self.write("mod/Icons/Ä.png", b"")
        self.assertEqual(self.diagnostics(item('id "a"', r'icon "icons\ä.PNG"')), [])

    def test_a_required_field_may_come_from_a_base_or_an_heir(self):
        self.write("mod/bases.ent", item('id "open"', "abstract true", "Stove") + item('id "whole"', "Stove { heat 1 }"))
        sound = item('id "a"', 'extends "open"', "Stove { heat 2 }") + item('id "b"', 'extends "whole"', "Stove")
        self.assertEqual(self.diagnostics(sound), [])
        self.assert_one(item('id "a"', 'extends "open"') + item('id "b"', 'extends "a"'), 3, "missing-field", "`open`")

    def test_keyed_blocks_inherit_by_their_key(self):
        self.write("mod/base.ent", item('id "base"', "Slot", "{", '\tname "x"', "\tsize 1", "}"))
        self.assert_one(item('id "a"', 'extends "base"', 'Slot { name "x" }', 'Slot { name "y" }'), 6, "missing-field")

    def test_an_unreadable_file_leaves_no_reference_dangling(self):
        self.write("mod/b.json", '{"Item": {"id": "b",}}')
        self.write("mod/a.ent", stove('ash "b"'))
        self.assertEqual(self.findings("check", "mod", "--game", "game"), [("b.json", 1, "json-syntax")])

    def test_a_long_chain_and_its_cycle(self):
        count = 20000
        chain = [{"id": f"n{i}", "extends": f"n{i + 1}", "Stove": {}} for i in range(count)]
        self.assertEqual(self.diagnostics({"Item": chain + [{"id": f"n{count}", "Stove": {"heat": 1}}]}, "a.json"), [])
        found = self.diagnostics({"Item": chain + [{"id": f"n{count}", "extends": "n0"}]}, "a.json")
        self.assertEqual([d["code"] for d in found], ["inheritance-cycle"])

    def test_suggestions_among_many_names(self):
        names = [f"{kind}_{i}_of_iron" for kind in ("sword", "shield") for i in range(3000)]
        slips = {"xword_77_of_iron": "sword_77_of_iron", "shield_2999_of_iorn": "shield_2999_of_iron",
                 "shield_1234of_iron": "shield_1234_of_iron"}
        found = self.diagnostics({"Item": [{"id": n} for n in names] + [{"id": f"x{s}x", "extends": s} for s in slips]}, "a.json")
        self.assertEqual([d["help"] for d in found], [f"did you mean `{name}`?" for name in slips.values()])

    def test_the_number_of_jobs_does_not_show(self):
        for i in range(40):
            self.write(f"mod/{i}.ent", item(f'id "n{i % 30}"', f'extends "n{i + 1}"', "haet 1"))
        runs = [self.riftmod("check", "mod", "--game", "game", "--jobs", jobs, status=1).stdout for jobs in (1, 8)]
        self.assertEqual(*runs)


class Games(StudioTest):
    def test_a_project_brings_its_own_game_and_namespace(self):
        self.write("mod/riftmod.json", {"id": "demo", "game": "schemas"})
        self.write("mod/schemas/tiny.ent", GAME)
        self.write("mod/a.ent", item('id "a"') + item('id "demo:b"', 'extends "demo:a"') + item('id "c"', 'extends "b"'))
        self.assertEqual(self.findings("check", "mod"), [])

    def test_a_game_extends_another_in_any_syntax(self):
        self.write("more/game.json", {"game": {"name": "more", "extends": "sandbox"}})
        self.write("more/stove.xml", '<components><Stove><fields><heat type="number" max="9"/></fields></Stove></components>')
        self.write("mod/a.ent", item('id "a"', "Stove { heat 10 }", "Projectile { damage 1 }"))
        self.assertEqual(self.findings("check", "mod", "--game", "more"), [("a.ent", 4, "out-of-range")])

    def test_mistakes_in_a_schema(self):
        self.write("mod/a.ent", "")
        for text, code in [('blocks { A { fields { x "numbr" } } }', "bad-schema"),
                           ('blocks { A { fields { x "ref thing" } } }', "bad-schema"),
                           ('blocks { A { fields { x { type "integer" default "many" } } } }', "wrong-value"),
                           ('blocks { A { fields { x { type "number" min 2 max 1 } } } }', "bad-schema"),
                           ('blocks { A { fields { x { tpye "number" } } } }', "unknown-field"),
                           ('blocks { A { like "A" } }', "bad-schema"),
                           ('blocks { A { key "name" } }', "bad-schema"),
                           ('game { extends "chess" }', "bad-schema")]:
            with self.subTest(text):
                self.write("bad/game.ent", text)
                self.assertEqual(self.findings("check", "mod", "--game", "bad"), [("bad/game.ent", 1, code)])

    def test_the_built_in_schemas_keep_to_the_language(self):
        self.write("mod/a.ent", "")
        for game in ("sandbox", "riftbreaker"):
            for path in (ROOT / "schemas" / game).glob("*.ent"):
                self.write(f"copy_of_{game}/{path.name}", path.read_bytes())
            self.assertEqual(self.findings("check", "mod", "--game", f"copy_of_{game}"), [])

    def test_what_cannot_be_read_exits_with_two(self):
        self.write("mod/a.ent", "")
        self.riftmod("check", "nowhere", status=2)
        self.riftmod("check", "mod", "--game", "nowhere", status=2)

    def test_a_folder_with_nothing_to_check_says_so(self):
        self.write("mod/notes.txt", "")
        self.assertEqual([code for _, _, code in self.findings("check", "mod")], ["nothing-checked"])


class Learning(CliTest):
    def test_a_schema_from_nothing_accepts_its_sources_and_finds_slips(self):
        for i in range(6):
            self.write(f"good/{i}.json", {"Unit": [{"name": f"unit {i}", "health": i, "team": "raiders", "Gun": {"range": 2}}]})
        self.riftmod("schema", "learn", "good", "--game", "none", "-o", "game")
        self.assertEqual(self.json("check", "good", "--game", "game")["diagnostics"], [])
        self.write("bad/a.json", json.dumps({"Unit": {"helth": 1, "team": "raidres", "Gun": {"range": "far"}}}, indent=1))
        self.assertEqual(self.findings("check", "bad", "--game", "game"),
                         [("a.json", 3, "unknown-field"), ("a.json", 4, "unknown-value"), ("a.json", 6, "wrong-value")])

    def test_what_is_learned_does_not_depend_on_the_jobs(self):
        for i in range(30):
            self.write(f"good/{i}.ent", f'EntityBlueprint\n{{\n\tNewDesc\n\t{{\n\t\tfield_{i % 7} "word_{i % 3}"\n\t}}\n}}\n')
        texts = [self.riftmod("schema", "learn", "good", "--jobs", jobs).stdout for jobs in (1, 8)]
        self.assertEqual(*texts)
        self.assertIn("NewDesc", texts[0])


if __name__ == "__main__":
    unittest.main()
