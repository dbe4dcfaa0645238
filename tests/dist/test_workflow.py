"""The steps of the templates' CI workflow, run as GitHub runs them, but for its actions and the one that calls apt."""
import json
import shutil

import yaml
from harness import BUILD
from installed import DIST, VERSION, InstalledTest


class Workflow(InstalledTest):
    def start(self, template):
        self.dir /= template
        self.dir.mkdir()
        self.call(BUILD / "riftmod", "new", template, ".")
        job = yaml.safe_load((self.dir / ".github/workflows/riftmod.yml").read_text())["jobs"]["check"]
        self.scripts = {step["name"]: step["run"] for step in job["steps"] if "run" in step}
        self.temporary = self.dir.parent
        self.env.update(TMPDIR=str(self.temporary), GIT_URL="", GIT_REF="")

    def step(self, name, status=0, **env):
        return self.call("sh", "-e", "-c", self.scripts[name], env=env, status=status)

    def results(self):
        self.step("Write the findings as SARIF")
        return json.loads((self.dir / "build/riftmod.sarif").read_text())["runs"][0]["results"]

    def test_from_the_tarball_with_no_git(self):
        self.start("rifle")
        self.assertIn("::error::", self.step("Install riftmod", status=1))
        shutil.copy(DIST / f"riftmod-{VERSION}.tar.gz", self.dir / ".github")
        git = self.write("../tools/git", f"#!/bin/sh\ntouch {self.temporary}/git-was-run\nexit 127\n")
        git.chmod(0o755)
        self.step("Install riftmod", PREFIX=str(self.temporary / "sdk"), CFLAGS="-O0 -g0", PATH=self.path_with(git.parent))
        self.assertFalse((self.temporary / "git-was-run").exists())

        self.env["PATH"] = self.path_with(self.temporary / "sdk/bin")
        self.assertEqual(self.results(), [])
        self.step("Check the mod")
        self.assertRegex(self.step("Play its scenarios"), r"[1-9] passed")
        self.write("items/typo.ent", 'Item\n{\n\tid "a"\n\tnmae "A"\n}\n')
        self.assertEqual([result["ruleId"] for result in self.results()], ["unknown-field"])
        self.step("Check the mod", status=1)

    def test_a_mod_for_the_riftbreaker_passes_without_the_game(self):
        self.start("riftbreaker-weapon")
        self.env["PATH"] = self.path_with(BUILD)
        self.assertEqual({(result["level"], len(result["locations"])) for result in self.results()}, {("note", 1)})
        self.step("Check the mod")
        self.step("Play its scenarios")

    def test_the_variables_pick_a_repository_and_a_ref(self):
        self.start("item")
        git = ["git", "-C", "../stand-in", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        self.call("git", "init", "-q", "../stand-in")
        for release in "v1", "v2":
            self.write("../stand-in/Makefile", f"install:\n\t@echo installs {release}\n")
            self.call(*git, "add", ".")
            self.call(*git, "commit", "-qm", release)
            self.call(*git, "tag", release)
        url = (self.temporary / "stand-in").as_uri()
        self.assertEqual(self.step("Install riftmod", GIT_URL=url), "installs v2\n")
        self.assertEqual(self.step("Install riftmod", GIT_URL=url, GIT_REF="v1"), "installs v1\n")
