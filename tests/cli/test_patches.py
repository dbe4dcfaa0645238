"""Patches to brace files, and `riftmod diff`."""
import random

from mock_game import GameTest, braces, game_files, parse

WALL = ('// Größe\r\nEntityBlueprint\r\n{\r\n  name   wall // kept\r\n\r\n  HealthDesc\r\n  {\r\n    max_health\t"10"  // why\r\n'
        '    health "10"\r\n  }\r\n  CostDesc\r\n  LuaDesc { database { pause float:"0.5" } }\r\n'
        '#ifdef win\r\n  LifeTimeDesc { time 1 }\r\n#endif\r\n}')


def patch(text):
    return {"patches/p.ent": braces(f"Patch {{ {text} }}")}


def written(nodes):
    return "".join(f'"{key}"' + (f' "{value}"' if value else "") + "\n" + (f"{{\n{written(children)}}}\n" if children else "")
                   for key, value, children in nodes)


class Patches(GameTest):
    def test_only_the_changed_bytes_differ(self):
        self.install_game({"entities/wall.ent": WALL})
        for change, old, new in [
            ("set HealthDesc.max_health 40", '\t"10"', '\t"40"'),
            ("set **.pause 2", '"0.5"', '"2"'),
            ('set **.pause int:"2"', 'float:"0.5"', 'int:"2"'),
            ("remove HealthDesc.max_health", '    max_health\t"10"  // why\r\n', ""),
            ("remove LuaDesc.database.pause", 'pause float:"0.5"', ""),
            ("after HealthDesc.max_health { regeneration 1 }", "why\r\n", "why\r\n    regeneration 1\r\n"),
            ("add CostDesc { is_unique 1 }", "CostDesc\r\n", "CostDesc\r\n  {\r\n  \tis_unique 1\r\n  }\r\n"),
            ("add { ShadowExcludeComponent }", "#endif\r\n", "#endif\r\n  ShadowExcludeComponent\r\n"),
        ]:
            with self.subTest(change):
                self.project(patch(f"blueprint wall; {change}"))
                self.riftmod("build", "mod")
                self.assertEqual(self.built("entities/wall.ent"), WALL.replace(old, new))

    def test_the_encoding_is_kept(self):
        self.install_game({"entities/wall.ent": WALL.encode("utf-16")})
        self.project(patch("file entities/WALL.ent; set *.HealthDesc.health 4"))
        self.riftmod("build", "mod")
        self.assertEqual(self.contents("mod/build/mod")["entities/wall.ent"], WALL.replace(' "10"', ' "4"').encode("utf-16"))

    def test_a_rebuild_follows_a_game_update(self):
        self.install_game({"entities/wall.ent": WALL})
        self.project(patch("blueprint wall; set HealthDesc.max_health 40"))
        self.riftmod("build", "mod")
        updated = WALL + braces("; EntityBlueprint { name gate }").join("\n\n")
        self.install_game({"entities/wall.ent": updated}, "01_update.zip")
        self.riftmod("build", "mod")
        self.assertEqual(self.built("entities/wall.ent"), updated.replace('\t"10"', '\t"40"'))
        self.install_game({"entities/wall.ent": WALL.replace("max_health", "top_health")}, "02_update.zip")
        self.assertEqual(self.findings("build", "mod", status=1), [("patches/p.ent", 4, "target-gone")])

    def test_faults(self):
        self.install_game({**game_files(), "entities/wall.ent": WALL.replace("CostDesc", "base_blueprint lost")})
        for text, line, code in [
            ("blueprint wal; set a 1", 3, "target-gone"),
            ("file ../wall.ent; set a 1", 3, "target-gone"),
            ("own_file *.ent; set a 1", 3, "target-gone"),
            ("blueprint wall; in HealthDesc { remove armour }", 6, "target-gone"),
            ("blueprint wall; replace 11 12", 4, "target-gone"),
            ("blueprint wall; set a[b 1", 4, "bad-path"),
            ("blueprint wall; remove **", 4, "bad-path"),
            ("blueprint wall; set a", 4, "bad-patch"),
            ("blueprint wall; sett a 1", 4, "bad-patch"),
            ("set a 1", 1, "bad-patch"),
            ("blueprint items/weapons/shotgun; set *.ammo_blueprint nothing", 4, "dangling-reference"),
            ("blueprint wall; add { MeshDesc { material nothing } }", 8, "dangling-reference"),
        ]:
            with self.subTest(text):
                self.project(patch(text))
                self.assertEqual(self.findings("check", "mod", status=1), [("patches/p.ent", line, code)])

    def test_patches_that_multiply_lines_are_stopped(self):
        self.project({**patch("own_file a.dat;" + "add ** { a; b; c }" * 30), "a.dat": "a\n"})
        self.assertEqual([code for _, _, code in self.findings("build", "mod", status=1)], ["over-limit"])

    def test_a_waived_error_builds_nothing(self):
        self.project({**patch("own_file a.dat; set b 1"), "a.dat": "a\n"}, rules={"target-gone": "off"})
        self.riftmod("build", "mod", status=1)

    def test_the_tweak_template(self):
        self.riftmod("new", "riftbreaker-tweak", "mod")
        self.assertEqual(self.findings("check", "mod", status=0), [])
        self.assertEqual({code for _, _, code in self.findings("build", "mod", status=1)}, {"needs-packs"})
        self.install_game(game_files())
        self.assertEqual(self.findings("build", "mod", status=0), [])
        changes = [change for file in self.json("diff", "game", "mod/build/mod")["files"] for change in file["changes"]]
        self.assertEqual([(change["kind"], change["new"]) for change in changes],
                         [("changed", "1.2"), ("removed", "")] + [("changed", value) for value in ("fire", "12", "12")] * 4)

    def test_the_mods_own_scenes(self):
        def scene(*props):
            return braces(f'entity_count "{len(props)}";' + "".join(f'EntityTemplate {{ base_blueprint "{p}" }}' for p in props))
        scenes = {"maps/a.scene": scene("rock", "bush/1", "tree"), "biomes/b.scene": scene("bush/2", "bush/3", "rock")}
        self.project({**scenes, **patch("own_file *.scene; replace rock stone; remove EntityTemplate[base_blueprint=bush/*]")})
        self.riftmod("build", "mod")
        self.assertEqual([self.built(path) for path in scenes], [scene("stone", "tree"), scene("stone")])
        self.assertEqual([(self.dir / "mod" / path).read_text() for path in scenes], list(scenes.values()))

    def test_a_fault_in_a_patched_file_of_the_mods_keeps_its_line(self):
        own = braces("EntityBlueprint { name a; CostDesc; HealthDesc { health many } }")
        self.project({"entities/a.ent": own})
        expected = self.findings("check", "mod")
        self.project(patch("own_file entities/a.ent; remove *.CostDesc"))
        self.assertEqual((self.findings("check", "mod"), expected[0][:2]), (expected, ("entities/a.ent", 7)))


class Diff(GameTest):
    def test_by_value(self):
        self.write("old/entities/wall.ent", WALL)
        self.write("same/entities/wall.ent", WALL.replace("\r\n", "\n\n").replace('"10"', "10").replace("why", ""))
        self.write("new/entities/wall.ent", WALL.replace('\t"10"', " 40").replace("CostDesc", "A 1"))
        self.assertEqual(self.riftmod("diff", "old", "same").stdout, "")
        self.assertEqual(self.riftmod("diff", "old/entities/wall.ent", "new/entities/wall.ent").stdout.splitlines(), [
            "entities/wall.ent", "  removed EntityBlueprint[wall].CostDesc",
            '  changed EntityBlueprint[wall].HealthDesc.max_health: "10" -> "40"', '  added   EntityBlueprint[wall].A: "1"'])

    def test_a_mod_drops_its_copy(self):
        path = "scripts/research/research_tree.rt"
        edited = game_files()[path].replace("count 3", "count 30")
        self.install_game(game_files())
        self.project({path: edited})
        self.riftmod("diff", "game/packs", f"mod/{path}", "-o", "mod/patches/p.ent")
        self.riftmod("diff", "game/packs", f"mod/{path}", "-o", "mod/patches/p.ent", status=2)
        self.assertIn(".ResearchNode[gui/research/guns_superior].research_costs.ResearchCost[download].count\" 30\n",
                      (self.dir / "mod/patches/p.ent").read_text())
        (self.dir / "mod" / path).unlink()
        self.riftmod("build", "mod")
        self.assertEqual(parse(self.built(path)), parse(edited))

    def test_what_no_patch_can_say_is_named(self):
        self.write("old.ent", WALL)
        self.write("new.ent", WALL.replace("win", "linux").replace("time 1", "time 2"))
        self.assertIn("keep the copy", self.riftmod("diff", "old.ent", "new.ent", "--patch", status=1).stdout)
        self.write("unmerged.ent", WALL.replace("  CostDesc", "<<<<<<< a\r\n  CostDesc\r\n=======\r\n>>>>>>> b"))
        self.write("new.ent", WALL.replace("time 1", "time 2"))
        for new in ("old.ent", "new.ent"):
            self.assertIn("No patch", self.riftmod("diff", "unmerged.ent", new, "--patch", status=1).stdout)
        self.write("new.ent", WALL[:-1])
        self.assertTrue(self.findings("diff", "old.ent", "new.ent", "--patch", status=1))

    def test_patches_give_the_new_tree(self):
        chance = random.Random(7)
        words = ["name", "a", "B", "B", "B", "x.y", "c[0]", "*", "**", "#1", "k=v", "a\\b", "two words"]

        def tree(depth):
            return [(chance.choice(words), chance.choice(["", *words]), tree(depth - 1) if chance.random() < 0.5 else [])
                    for _ in range(chance.randrange(6) if depth else 0)]

        def edit(nodes):
            nodes = [(key, chance.choice(["", *words]) if chance.random() < 0.1 else value, edit(children))
                     for key, value, children in nodes if chance.random() > 0.1]
            for node in tree(2)[:chance.random() < 0.2]:
                nodes.insert(chance.randint(0, len(nodes)), node)
            return chance.sample(nodes, len(nodes)) if chance.random() < 0.1 else nodes

        olds = {f"scripts/{i}.dat": tree(4) for i in range(200)}
        news = {path: edit(nodes) for path, nodes in olds.items()}
        self.project({path: written(nodes) for path, nodes in olds.items()})
        self.write("new/riftmod.json", {})
        for path, nodes in news.items():
            self.write(f"new/{path}", written(nodes))
        self.write("mod/patches/p.ent", self.riftmod("diff", "mod", "new", "--patch").stdout)
        self.riftmod("build", "mod")
        for path, nodes in news.items():
            self.assertEqual(parse(self.built(path)), nodes, path)
