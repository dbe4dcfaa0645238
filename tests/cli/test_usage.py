import re

from harness import CliTest


class Usage(CliTest):
    def test_every_command_has_help(self):
        names = re.findall(r"^  (\w+(?: \w+)?)  ", self.riftmod("--help").stdout, re.MULTILINE)
        self.assertIn("explain", names)
        for name in names:
            self.assertIn(f"usage: riftmod {name} ", self.riftmod(*name.split(), "--help").stdout)

    def test_a_misspelt_command_gets_a_suggestion(self):
        self.assertIn("did you mean `explain`?", self.riftmod("explian", status=2).stderr)

    def test_a_misspelt_option_gets_a_suggestion(self):
        self.assertIn("did you mean --help?", self.riftmod("explain", "--hlep", status=2).stderr)

    def test_a_spare_argument_is_named(self):
        run = self.riftmod("explain", "my", "mod", status=2)
        self.assertIn("`mod` is one argument too many", run.stderr)
        self.assertEqual(run.stdout, "")

    def test_explain_gives_one_entry(self):
        self.assertTrue(self.riftmod("explain", "name-clash").stdout.startswith("Two files have the same name"))

    def test_no_library_prints_for_itself(self):
        self.write("riftmod.json", {"id": "mod"})
        self.write("a.xml", b'<?xml version="1.0" encoding="Shift_JIS"?><Item id="a" name="\x81\xff\xff"/>')
        run = self.riftmod("check", status=1)
        self.assertEqual((run.stderr, run.stdout.count("--> a.xml:1:")), ("", 1))
