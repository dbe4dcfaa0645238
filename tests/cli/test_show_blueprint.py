import zipfile

from harness import CliTest

GAME = """EntityBlueprint
{
	name "game/tower"
	HealthDesc
	{
		max_health 100
		regeneration 1
	}
	SelectableDesc
	PhysicsDesc { Shapes { PhysicsBoxShape { x 1 } } }
}
"""
MOD = """EntityBlueprint "game/tower"
{
	name "mod/base"
	components { HealthDesc { regeneration 2 } }
}
EntityBlueprint
{
	name "mod/tower"
	base_blueprints { mod/base }
	removed_components { SelectableDesc }
	PhysicsDesc { Shapes { PhysicsSphereShape { r 3 } } }
}
"""


def leaves(node, path=""):
    for field in node.get("fields", []):
        if field.get("fields"):
            yield from leaves(field, path + field["key"] + ".")
        else:
            yield path + field["key"], field["value"], field["file"], field["line"]


class ShowBlueprintTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("mod/entities/a.ent", MOD)

    def test_each_value_names_its_origin(self):
        (self.dir / "packs").mkdir()
        with zipfile.ZipFile(self.dir / "packs/00.zip", "w") as pack:
            pack.writestr("entities/tower.ent", GAME)
        self.assertEqual(sorted(leaves(self.json("show", "mod/tower", "mod", "--packs", "packs"))), [
            ("HealthDesc.max_health", "100", "00.zip/entities/tower.ent", 6),
            ("HealthDesc.regeneration", "2", "entities/a.ent", 4),
            ("PhysicsDesc.Shapes.PhysicsSphereShape.r", "3", "entities/a.ent", 11),
            ("name", "mod/tower", "entities/a.ent", 8)])

    def test_a_base_that_is_not_at_hand_is_named(self):
        self.assertEqual(self.findings("show", "mod/tower", "mod", status=0), [("entities/a.ent", 1, "unknown-base")])

    def test_a_cycle_is_an_error(self):
        self.write("mod/entities/b.ent", 'EntityBlueprint "mod/tower" { name "game/tower" }')
        self.assertEqual(self.findings("show", "mod/tower", "mod", status=1), [("entities/b.ent", 1, "inheritance-cycle")])

    def test_a_misspelt_name_gets_a_suggestion(self):
        self.assertIn("mod/tower", self.json("show", "mod/towr", "mod", status=1)["diagnostics"][0]["help"])
