"""What `riftmod check` finds in behaviours, and where its carets stand."""
from harness import CliTest


def block(key, *lines):
    return "\n".join([key, "{", *lines, "}"])


def fields(key, *children, **values):
    return block(key, *(f'{name} "{value}"' for name, value in values.items()), *children)


def rule(**values):
    return fields("Transition", **values)


def state(name, *rules, **values):
    return fields("State", *rules, name=name, **values)


class Behaviours(CliTest):
    def check(self, *behaviour, parts=()):
        """Each finding's code, and the text from its column on."""
        text = fields("Item", fields("Projectile", damage=1), *parts, block("Behaviour", *behaviour), id="thing")
        self.write("riftmod.json", {"id": "mod"})
        self.write("item.ent", text)
        found = self.json("check", status=None)["diagnostics"]
        self.help = [d.get("help") for d in found]
        return [(d["code"], text.split("\n")[d["line"] - 1][d["column"] - 1:].rstrip('"')) for d in found]

    def test_guards(self):
        for guard, code, rest in [
                ("ammo > 0 and heat", "behaviour-type", "heat"), ("1 + is_held > 0", "behaviour-type", "is_held > 0"),
                ("is_held == 1", "behaviour-type", "1"), ("not ammo", "behaviour-type", "ammo"),
                ("0 < Projectile.damage_type", "behaviour-type", "Projectile.damage_type"),
                ("heat < 1 and amo > 0", "behaviour-name", "amo > 0"), ("Projectile.damge > 0", "behaviour-name", "damge > 0"),
                ("0 < Magazine.size", "behaviour-name", "Magazine.size"), ("0 < mni(1, 2)", "behaviour-name", "mni(1, 2)"),
                ("ammo = 0", "behaviour-syntax", "= 0"), ("is_held && true", "behaviour-syntax", "&& true"),
                ("heat < 0,5", "behaviour-syntax", "0,5"), ("time > 2days", "behaviour-syntax", "days"),
                ("(ammo > 0", "behaviour-syntax", ""), ("0 < ammo < 5", "behaviour-syntax", "< 5"),
                ("(" * 40 + "true", "behaviour-syntax", "(" * 8 + "true")]:
            with self.subTest(guard):
                self.assertEqual(self.check(rule(on="trigger", when=guard, do="fire")), [(code, rest)])

    def test_a_guard_takes_the_units_that_a_field_does(self):
        for time in ("2sec", "1 hour", "2 Hours", "400ms", "5 seconds"):
            self.assertEqual(self.check(rule(on="trigger", when=f"time > {time}", do="fire")), [], time)

    def test_actions(self):
        for action, code, rest in [
                ("fire; fier", "behaviour-name", "fier"), ("sound bang", "behaviour-name", "bang"),
                ("spawn nothing", "behaviour-name", "nothing"), ("fire; explode", "behaviour-name", "explode"),
                ("fire; time = 1", "behaviour-type", "time = 1"), ("ammo = true", "behaviour-type", "true"),
                ("noise", "behaviour-syntax", ""), ("stick 2", "behaviour-syntax", "2")]:
            with self.subTest(action):
                self.assertEqual(self.check(rule(on="trigger", do=action)), [(code, rest)])

    def test_suggestions(self):
        self.check(state("ready", rule(on="triger", when="damage > 0", to="raedy")))
        self.assertEqual(self.help, [f"did you mean `{name}`?" for name in ("trigger", "Projectile.damage", "ready")])

    def test_flow(self):
        there, back = state("a", rule(on="use", to="b")), state("b", rule(after="1s", to="a"))
        self.assertEqual(self.check(there, back), [])
        self.assertEqual(self.check(there, back, state("c", rule(on="use", to="a"))), [("state-unused", '"c')])
        self.assertEqual(self.check(there, state("b")), [("dead-end", '"b')])
        self.assertEqual(self.check(there, state("b", final="true")), [])
        self.assertEqual(self.check(there, state("b", enter="remove")), [])
        self.assertEqual(self.check(state("a", rule(on="use", do="fire"), rule(on="use", do="fire"))),
                         [("transition-unused", "Transition")])

    def test_loops_that_take_no_time(self):
        loop = [("instant-loop", '"a')]
        self.assertEqual(self.check(state("a", rule(to="b")), state("b", rule(after="0s", to="a"))), loop)
        self.assertEqual(self.check(state("a", rule(when="heat < 1", to="b")), state("b", rule(to="a"))), loop)
        self.assertEqual(self.check(state("a", rule(when="heat < 1", to="b")), state("b", rule(when="heat >= 1", to="a"))), [])
        self.assertEqual(self.check(fields("Variable", name="n"), state("a", rule(when="n < 3", do="n += 1", to="a"))), [])

    def test_loops_under_several_guards(self):
        for there, back, overlap in [
                ("heat > 1", "heat < 2", True), ("heat > 0", "heat < 1", True), ("n >= 5", "n <= 5", True),
                ("ammo > 0 and is_held", "heat < 0.5", True), ("n > 0.2", "n < 0.3", True),
                ("heat > 2", "heat < 1", False), ("ammo > 0", "ammo < 1", False), ("n > 0", "n < 1", False),
                ("is_held", "not is_held", False), ("is_held", "is_flying", False), ("time > 1", "time > 1", False),
                ("heat > n", "heat < Projectile.damage", False), ("chance(50%)", "heat < 1", False),
                ("other.is_enemy", "not other.exists", False)]:
            with self.subTest(f"{there}, {back}"):
                found = self.check(fields("Variable", name="n"), state("a", rule(when=there, to="b")), state("b", rule(when=back, to="a")))
                self.assertEqual(found, [("guards-overlap", '"a')] * overlap)

    def test_actions_need_no_quotes(self):
        self.assertEqual(self.check(block("Transition", "after 5 seconds", "do noise 4 * 10; fire", 'do "fire" "drop"')), [])
        self.assertEqual(self.check(block("Transition", "on use", "do noise 40; fier")), [("behaviour-name", "fier")])

    def test_parts(self):
        self.assertEqual(self.check(parts=[fields("Modifier", stat="Projectile.damage", word="fire")]), [("behaviour-type", '"fire')])
        clip = fields("Animation", fields("Cue", name="step", at="2s", point="foot"), name="walk", length="1s")
        self.assertEqual(self.check(parts=[clip]), [("cue-past-end", '"2s'), ("behaviour-name", '"foot')])
        self.assertEqual(self.check(parts=[fields("Modifier", stat="Recoil.kik", add=1)]), [("behaviour-name", "kik")])

    def test_what_an_item_starts_with(self):
        slot = fields("Slot", name="top", accepts="rail", default="thing")
        self.assertEqual(self.check(parts=[slot]), [("bad-default-part", '"thing')])
        self.assertEqual(self.check(parts=[slot, fields("Attachment", tags="rail")]), [("bad-default-part", '"thing')])
        self.assertEqual(self.check(parts=[fields("Modifier", stat="damage", add=1)]), [("bad-modifier", '"damage')])
        self.assertEqual(self.check(parts=[fields("Modifier", stat="weight", add=1)]), [])

    def test_a_shared_behaviour_is_held_against_each_item(self):
        behaviour = {"Transition": {"on": "use", "do": "noise loudness"}}
        self.write("riftmod.json", {"id": "mod"})
        self.write("a.json", {"Item": {"id": "a", "Behaviour": behaviour, "Stat": {"name": "loudness", "value": 1}}})
        self.write("b.json", {"Item": {"id": "b", "Behaviour": behaviour}})
        self.assertEqual([(file, code) for file, _, code in self.findings("check", "--jobs", "1")], [("b.json", "behaviour-name")])
