"""Definitions: ids, inheritance, tiers, patches, dependencies and generators."""
from projects import ProjectTest, png

RIFLE = {"id": "rifle", "name": "Rifle", "tag": ["gun", "long"], "Projectile": {"damage": 12, "speed": 200},
         "Magazine": {"size": 5}, "Recoil": {"kick": 1},
         "Slot": [{"name": "scope", "accepts": "optic"}, {"name": "muzzle", "accepts": "silencer"}]}

MARKSMAN = """Item
{
	id "arsenal:marksman_rifle"
	extends "arsenal:rifle"
	name "Marksman Rifle"
	icon "icons/marksman.png"
	Projectile
	{
		damage "12"
		distribution "dissipation"
	}
	Slot
	{
		name "scope"
		accepts "optic"
	}
	Behaviour
	{
		State
		{
			name "ready"
			Transition
			{
				on "trigger"
				when "ammo > 0 and heat < 1"
				do "fire"
				to "cycling"
			}
		}
		State
		{
			name "cycling"
			Transition
			{
				after "0.4s"
				to "ready"
			}
		}
	}
}
"""

SYNTAXES = {
    "a.ent": """Item
{
	Slot
	{
		accepts optic laser
		name "scope"
	}
	id "mod:gun"
	Point
	{
		name "scope"
		position
		{
			y 0.50
		}
	}
	tag "a"
	found yes
	tag "b"
	icon "Icons\\GUN.png"
	name "Gun & <más>"
	Projectile
	{
		distribution "Dissipation"
		damage "12.0"
	}
}
""",
    "a.json": """{"Item": {"id": "gun", "name": "Gun & <m\\u00e1s>", "icon": "icons/gun.png", "tag": ["a", "b"], "found": true,
"Projectile": {"damage": 12, "distribution": "dissipation"}, "Point": {"name": "scope", "position": [0, 0.5, 0]},
"Slot": [{"name": "scope", "accepts": ["optic", "laser"]}]}}""",
    "a.xml": """<Item id="gun" found="1" icon="./icons/gun.png"><name>Gun &amp; &lt;más></name><tag>a</tag><tag>b</tag>
<Projectile damage="1.2e1" distribution="dissipation"/><Point name="scope" position="0 .5 0"/>
<Slot name="scope" accepts="optic, laser"/></Item>""",
}


class Inheritance(ProjectTest):
    def test_three_syntaxes_give_one_bundle(self):
        bundles = set()
        for index, (name, text) in enumerate(SYNTAXES.items()):
            self.write(f"{index}/riftmod.json", {"id": "mod"})
            self.write(f"{index}/icons/gun.png", png(8, 8))
            self.write(f"{index}/{name}", text)
            bundles.add(self.bundle(str(index), "--jobs", 1 + index))
        self.assertEqual(len(bundles), 1)

    def test_an_item_with_a_base_an_icon_and_a_behaviour(self):
        self.project({**RIFLE, "id": "arsenal:rifle", "Heat": {"per_shot": 0.25}}, id="arsenal")
        self.write("mod/icons/marksman.png", png(8, 8))
        self.write("mod/marksman.ent", MARKSMAN)
        self.assertEqual(self.codes(), [])
        self.assertEqual(self.values("arsenal:marksman_rifle")["Projectile.speed"], ["200"])

    def test_fields_override_and_lists_append(self):
        self.project({"id": "long", "extends": "rifle", "tag": ["long", "rare"], "Projectile": {"damage": 20},
                      "Slot": [{"name": "scope", "accepts": "laser"}, {"name": "grip", "accepts": "grip"}]}, RIFLE)
        values = self.values("long")
        self.assertEqual((values["name"], values["Projectile.damage"], values["Projectile.speed"]), (["Rifle"], ["20"], ["200"]))
        self.assertEqual(values["tag"], ["gun", "long", "rare"])
        self.assertEqual(values["Slot.name"], ["scope", "muzzle", "grip"])
        self.assertEqual(values["Slot.accepts"], ["optic", "laser", "silencer", "grip"])
        self.assertEqual(self.values("rifle")["Projectile.damage"], ["12"])

    def test_removal(self):
        self.project(RIFLE, {"id": "short", "extends": "rifle", "Slot": {"name": "scope", "accepts": "sight"},
                             "remove": ["tag[long]", "Slot[muzzle]", "Slot[scope].accepts", "Recoil", "Projectile.speed"]})
        self.assertEqual(self.values("short"), {"name": ["Rifle"], "tag": ["gun"], "Projectile.damage": ["12"],
                                                "Magazine.size": ["5"], "Slot.name": ["scope"], "Slot.accepts": ["sight"]})

    def test_faulty_changes(self):
        for change, code in [({"remove": "Slot[sight]"}, "nothing-there"), ({"remove": "Projectile.damge"}, "bad-path"),
                             ({"remove": "Slot[scope"}, "bad-path"), ({"remove": "name[x]"}, "bad-path"),
                             ({"remove": "Magazine.size"}, "missing-field"), ({"Scale": {"stat": "name"}}, "bad-path"),
                             ({"Scale": {"stat": "Heat.drain", "by": 2}}, "nothing-there"),
                             ({"Scale": {"stat": "Magazine.size", "by": 0}}, "out-of-range"),
                             ({"Tier": {"rarity": "extreme", "extends": "rifle"}}, "bad-patch"),
                             ({"Roll": {"stat": "Projectile.damage", "min": 2, "max": 1}}, "bad-bounds"),
                             ({"extends": "rifel"}, "dangling-reference"), ({"extends": "x"}, "inheritance-cycle"),
                             ({"id": "rifle"}, "duplicate-id"), ({"id": "my gun"}, "bad-id"), ({"id": "other:gun"}, "foreign-id")]:
            with self.subTest(change):
                self.project(RIFLE, {"id": "x", "extends": "rifle", **change})
                self.assertEqual(self.codes(), [code])

    def test_a_file_that_notepad_renamed(self):
        self.project()
        self.write("mod/rifle.ent.txt", "")
        self.write("mod/notes.txt", "")
        self.assertEqual(self.findings("check", "mod"), [("rifle.ent.txt", 1, "nothing-checked")])

    def test_an_item_needs_an_id(self):
        self.project({"name": "Nameless"})
        self.assertEqual(self.codes(), ["bad-id"])

    def test_show_names_each_value_s_line(self):
        self.write("mod/riftmod.json", {"id": "mod"})
        self.write("mod/a.ent", 'Item\n{\n\tid "a"\n\tstack 5\n\tweight 1\n}\n')
        self.write("mod/b.xml", '<Item id="b" extends="a"\n weight="2"/>')
        fields = self.json("show", "b", "mod")["fields"]
        self.assertEqual([(f["key"], f["file"], f["line"]) for f in fields], [("stack", "a.ent", 4), ("weight", "b.xml", 2)])
        self.assertRegex(self.riftmod("show", "mod:b", cwd=self.dir / "mod").stdout, r'stack "5" +a.ent:4')

    def test_abstract_bases_are_not_built(self):
        base = {"id": "gun", "abstract": True, "Magazine": {"per_shot": 2}}
        self.project(base, {"id": "a", "extends": "gun", "Magazine": {"size": 3}})
        self.assertEqual(self.json("build", "mod")["items"], 1)
        self.project(base, {"id": "box", "Loot": {"Drop": {"item": "gun"}}})
        self.assertEqual(self.codes(), ["abstract-used"])

    def test_a_long_chain(self):
        chain = [{"id": f"i{n}", "extends": f"i{n + 1}", "weight": n} for n in range(20000)]
        self.project(*chain, {"id": "i20000", "stack": 7})
        self.assertEqual(self.values("i0"), {"stack": ["7"], "weight": ["0"]})

    def test_too_much_copying_is_refused(self):
        self.project({"id": "a", "tag": [f"t{n}" for n in range(20000)]}, patches=[{"target": "a", "remove": [f"tag[t{n}]" for n in range(300)]}])
        self.assertEqual([code for _, _, code in self.findings("check", "mod")], ["over-limit"])

    def test_long_lists_merge_by_key(self):
        slots = lambda numbers, tag: [{"name": f"s{n}", "accepts": tag} for n in numbers]
        self.project({"id": "a", "Slot": slots(range(80), "old")}, {"id": "b", "extends": "a", "Slot": slots(range(40, 120), "new")})
        values = self.values("b")
        self.assertEqual(values["Slot.name"], [f"s{n}" for n in range(120)])
        self.assertEqual(values["Slot.accepts"], ["old"] * 40 + ["old", "new"] * 40 + ["new"] * 40)


class Tiers(ProjectTest):
    TIERS = [{"rarity": "standard", "tag": "cheap"},
             {"rarity": "advanced", "Scale": [{"stat": "Projectile.damage", "by": "110%"}, {"stat": "Magazine.size", "by": 1.5},
                                              {"stat": "Magazine.reload_time", "by": 0.5}]},
             {"rarity": "superior", "name": "Fine Rifle", "remove": "Recoil"},
             {"rarity": "extreme", "Roll": {"stat": "Projectile.damage", "min": 1.5, "max": 2}}]

    def test_four_rarities_from_an_abstract_base(self):
        self.project({"id": "tiered", "abstract": True, "Tier": self.TIERS}, {"id": "child", "extends": "rifle_superior"},
                     {**RIFLE, "extends": "tiered"}, {"id": "box", "Loot": {"Drop": {"item": "rifle_extreme"}}})
        self.assertEqual(self.codes(), [])
        self.assertEqual(self.json("build", "mod")["items"], 6)
        advanced = self.values("rifle_advanced")
        self.assertEqual([advanced[path][0] for path in ("rarity", "Projectile.damage", "Magazine.size", "Magazine.reload_time")],
                         ["advanced", "13.2", "8", "1s"])
        self.assertEqual((self.values("rifle")["tag"], advanced["tag"]), (["gun", "long", "cheap"], ["gun", "long"]))
        self.assertEqual(self.values("child")["name"], ["Fine Rifle"])
        self.assertEqual(self.values("rifle_extreme")["Roll.max"], ["2"])

    def test_a_tier_s_id_must_be_free(self):
        self.project({**RIFLE, "Tier": self.TIERS}, {"id": "rifle_advanced"})
        self.assertEqual(self.codes(), ["bad-id"])

    def test_a_scale_applies_once(self):
        self.project({"id": "a", "Stat": {"name": "zoom", "value": 2}},
                     {"id": "b", "extends": "a", "Scale": {"stat": "zoom", "by": 3, "add": 1}}, {"id": "c", "extends": "b"})
        self.assertEqual(self.values("c")["Stat.value"], ["7"])


class OtherMods(ProjectTest):
    NEEDS = {"dependencies": {"base": "^1.0"}}

    def setUp(self):
        super().setUp()
        self.write("base/gun.png", png(4, 4))
        self.project({**RIFLE, "icon": "gun.png"}, folder="base")

    def test_extending_a_dependency(self):
        self.project({"id": "mine", "extends": "base:rifle", "remove": "tag[gun]"}, **self.NEEDS)
        self.assertEqual(self.codes(), [])
        self.assertEqual((self.values("mine")["icon"], self.values("mine")["tag"]), (["base:gun.png"], ["long"]))
        self.assertEqual(self.json("show", "mine", "mod")["fields"][0]["file"], "../base/items.json")

    def test_a_chain_of_dependencies_passes_on_items_and_patches(self):
        self.project(folder="tuned", patches=[{"target": "base:rifle", "Projectile": {"damage": 40}}], **self.NEEDS)
        self.project({"id": "idle"}, folder="between", dependencies={"tuned": "*"})
        self.project({"id": "long", "extends": "base:rifle"}, {"id": "box", "Loot": {"Drop": {"item": "between:idle"}}},
                     folder="near", dependencies={"between": "*"})
        self.project({"id": "mine", "extends": "near:long"}, {"id": "plain", "extends": "base:rifle"}, dependencies={"near": "*"})
        self.assertEqual([self.values(name)["Projectile.damage"] for name in ("mine", "plain")], [["40"], ["40"]])
        self.project({"id": "long", "extends": "base:rifel"}, folder="near", dependencies={"between": "*"})
        self.assertIn("bad-dependency", self.codes())

    def test_a_dependency_in_another_folder(self):
        self.project({"id": "mine", "extends": "base:rifle"}, folder="deep/mod", id="mod", **self.NEEDS)
        self.assertEqual(self.codes("deep/mod"), ["bad-dependency"])
        self.riftmod("build", "deep/mod", env={"RIFTMOD_MODS": "."})

    def test_unusable_dependencies(self):
        self.project({"id": "box", "Loot": {"Drop": {"item": "base:rifel"}}}, **self.NEEDS)
        self.assertEqual(self.codes(), ["dangling-reference"])
        self.project(**self.NEEDS)
        for settings in ({"version": "2.0"}, {"dependencies": {"mod": "*"}}, {"game": "riftbreaker"}, {"texts": "gone.csv"}):
            with self.subTest(settings):
                self.project(RIFLE, folder="base", **settings)
                self.assertEqual(self.codes(), ["bad-dependency"])

    def test_a_patch_gives_what_extending_gives(self):
        blast = {"radius": 9, "damage": 1, "Ring": {"radius": 3, "damage": 2}}
        self.project({**RIFLE, "Explosion": blast}, folder="base")
        change = {"remove": ["Slot[muzzle]", "tag[gun]", "Recoil"], "tag": "new", "Explosion": {"Ring": {"radius": 5, "damage": 3}},
                  "Projectile": {"damage": 40},
                  "Slot": {"name": "scope", "accepts": "laser"}}
        self.project(patches=[{"target": "base:rifle", **change}, {"target": "base:rifle", "stack": 3}], **self.NEEDS)
        self.project({"id": "twin", "extends": "base:rifle", "stack": 3, **change}, folder="twin", **self.NEEDS)
        for folder in ("base", "mod", "twin"):
            self.riftmod("build", folder, "-o", "all/")
        mounted = self.json("inspect", "all", "base:rifle", "twin:twin")["values"]
        self.assertEqual(mounted["base:rifle"], mounted["twin:twin"])
        self.assertEqual(mounted["base:rifle"]["Projectile"], {"damage": 40, "speed": 200})

    def test_a_patch_needs_no_sources(self):
        self.project(patches=[{"target": "far:rifle", "Projectile": {"damage": 40}}], dependencies={"far": "*"})
        self.assertEqual(self.json("build", "mod")["patches"], 1)

    def test_a_patch_to_a_behaviour_needs_the_sources(self):
        states = [{"name": "off", "Transition": {"on": "use", "to": "on"}}, {"name": "on", "Transition": {"after": "1s", "to": "off"}}]
        change = {"Behaviour": {"State": {"name": "on", "Transition": {"after": "2s", "to": "off"}}}}
        self.project({"id": "lamp", "Behaviour": {"State": states}}, folder="base")
        self.project(patches=[{"target": "base:lamp", **change}], **self.NEEDS)
        self.assertEqual(self.codes(), [])
        self.assertEqual(self.values("base:lamp")["Behaviour.State.Transition.after"], ["2s"])
        self.project(patches=[{"target": "far:lamp", **change}], dependencies={"far": "*"})
        self.assertEqual(self.codes(), ["bad-patch"])

    def test_faulty_patches(self):
        for patch, code in [({"target": "base:rifel"}, "dangling-reference"), ({"stack": 2}, "bad-patch"),
                            ({"target": "base:rifle", "Scale": {"stat": "weight"}}, "bad-patch"),
                            ({"target": "base:rifle", "Projectile": {"damge": 1}}, "unknown-field")]:
            with self.subTest(patch):
                self.project(patches=[patch], **self.NEEDS)
                self.assertEqual(self.codes(), [code])


class OwnGame(ProjectTest):
    SCHEMA = {"game": {"name": "tiny"}, "names": {"item": {"namespaced": True}}, "enums": {"Fuel": {"values": ["wood", "coal", "oil"]}},
              "blocks": {"Top": {"top_of": [".ent", ".json", ".xml"], "fields": {"Item": "list Item"}},
                         "Item": {"takes_components": True, "fields": {"id": "id item", "extends": "base item"}}},
              "components": {"Slot": {"fields": {"burns": "flags Fuel", "tint": "colour", "since": "date", "prices": "map integer", "extra": "any"}}}}

    def test_every_type_is_inherited_alike_in_each_syntax(self):
        base = {"id": "a", "Slot": {"burns": ["oil", "wood"], "tint": "#ff0000", "since": "10-26", "prices": {"y": 1, "x": 2}, "extra": {"k": 1}}}
        self.write("mod/schemas/game.json", self.SCHEMA)
        self.project(base, {"id": "b", "extends": "a", "Slot": {"prices": {"y": 5, "w": 0}}}, game="schemas")
        from_json = self.bundle()
        self.assertEqual(self.json("inspect", "out.rift", "mod:b")["values"]["mod:b"]["Slot"]["prices"], {"w": 0, "x": 2, "y": 5})
        self.project(game="schemas")
        self.write("mod/a.xml", """<riftmod><Item id="b" extends="a"><Slot><prices w="0" y="5"/></Slot></Item>
<Item id="a"><Slot burns="wood|oil" tint="1 0 0" since="26 October"><extra k="1"/><prices x="2" y="1"/></Slot></Item></riftmod>""")
        self.assertEqual(self.bundle(), from_json)


class Generators(ProjectTest):
    def test_generated_items_are_like_written_ones(self):
        self.project(RIFLE, *({"id": f"mk{n}", "extends": "rifle", "Projectile": {"damage": 10 * n}} for n in (1, 2, 3)))
        written = self.bundle()
        self.project(RIFLE, generators=["variants.lua"])
        self.write("mod/variants.lua", 'for n = 1, 3 do\nemit { Item = { id = "mk" .. n, extends = "rifle", Projectile = { damage = 10 * n } } }\nend')
        self.assertEqual(self.bundle(), written)

    def test_their_faults_name_the_script_s_line(self):
        self.project(generators=["variants.lua"])
        self.write("mod/variants.lua", '\nemit { Item = { id = "a", stack = 0 } }\nemit { Item = { id = "b", extends = "zzz" } }')
        self.assertEqual(self.findings("check", "mod"), [("variants.lua", 2, "out-of-range"), ("variants.lua", 3, "dangling-reference")])
