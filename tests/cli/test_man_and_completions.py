import os
import re
import select
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, CliTest, native_only

# What is typed, and what one Tab makes of it.
LINES = {
    "riftmod confl": "riftmod conflicts",
    "riftmod schema exp": "riftmod schema export",
    "riftmod bake a.glb --colli": "riftmod bake a.glb --colliders",
    "riftmod bake --lod auth": "riftmod bake --lod authored",
    "riftmod check --format=sa": "riftmod check --format=sarif",
    "riftmod check --game riftb": "riftmod check --game riftbreaker",
    "riftmod new grena": "riftmod new grenade",
    "riftmod explain unknown-fie": "riftmod explain unknown-field",
    "riftmod bake --cell 32 tow": "riftmod bake --cell 32 town.glb",
    "riftmod build my_m": "riftmod build my_mod",
}


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"needs {program}")


class Answers(CliTest):
    def offered(self, *words):
        lines = self.riftmod("completions", "--at", len(words) - 1, "--", *words).stdout.splitlines()
        return [line.split("\t")[0] for line in lines]

    def test_every_command_and_option_of_the_help_is_offered_and_in_the_man_page(self):
        page = self.riftmod("man").stdout.replace("\\-", "-")
        for name in re.findall(r"^  (\w+(?: \w+)?)  ", self.riftmod("--help").stdout, re.MULTILINE):
            *group, last = name.split()
            self.assertIn(last, self.offered(*group, ""))
            options = re.findall(r"^  (-[\w-]+)", self.riftmod(*name.split(), "--help").stdout, re.MULTILINE)
            self.assertEqual(self.offered(*name.split(), "-"), options)
            section = re.search(rf"\.SS riftmod {name}\b(.*?)\n\.S[SH] ", page, re.DOTALL)[1]
            self.assertEqual(re.findall(r"^\.TP\n\\fB(-[\w-]+)", section, re.MULTILINE), options[:-1])

    def test_nothing_is_offered_for_a_number_or_past_the_last_operand(self):
        self.assertEqual(self.offered("bake", "--cell", ""), [])
        self.assertEqual(self.offered("build", "a", ""), [])
        self.assertEqual(self.offered("nonsense", ""), [])
        self.assertEqual(self.offered("check", "a", "b", ""), [":files"])

    def test_an_unknown_shell_is_refused(self):
        self.assertIn("bash|zsh|fish|powershell", self.riftmod("completions", "csh", status=2).stderr)


@native_only
class ManPage(CliTest):
    @needs("man")
    def test_it_is_typeset_without_a_warning_and_has_every_code(self):
        page = self.write("riftmod.1", self.riftmod("man").stdout)
        run = subprocess.run(["man", "--warnings=w", "-E", "UTF-8", "-l", page], capture_output=True, encoding="utf-8",
                             env={**self.env, "MANWIDTH": "80", "LC_ALL": "C.UTF-8"}, check=True)
        self.assertEqual(run.stderr, "")
        for code in re.findall(r"^## (.*)", self.riftmod("explain").stdout, re.MULTILINE):
            self.assertRegex(run.stdout, rf"\n +{code} \(")

    def test_it_names_every_variable_that_the_program_reads(self):
        page = self.riftmod("man").stdout
        for source in [*ROOT.glob("libsdk/**/*.c"), *ROOT.glob("cli/**/*.c")]:
            for call in re.findall(r"rift_environment\(.*?;", source.read_text(encoding="utf-8"), re.DOTALL):
                for name in re.findall(r'"(RIFTMOD_\w+)"', call):
                    self.assertIn(name, page, "add it to cli/commands/man.c")


@native_only
class Shells(CliTest):
    def setUp(self):
        super().setUp()
        self.write("town.glb", "")
        self.write("my_mod/riftmod.json", "{}")
        self.env.update(PATH=f"{BUILD}{os.pathsep}{self.env['PATH']}", HOME=str(self.settings), TERM="dumb",
                        POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off")
        self.settings.mkdir()

    def press_tab(self, shell, set_up):
        """Types each line at a real prompt, and has the shell print what the line has become."""
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(shell, stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.dir, env=self.env,
                              start_new_session=True) as process:
            os.close(theirs)
            try:
                self.exchange(ours, f"{set_up}; PS1='ready>'; echo GOT$?: up\n")
                return {line: self.exchange(ours, f"{line}\t\x01echo GOT$?: \n").rstrip("/") for line in LINES}
            finally:
                process.kill()

    def exchange(self, terminal, keys):
        os.write(terminal, keys.encode())
        shown = ""
        while not (found := re.search(r"GOT\d+: (.*?)\r?\n.*ready>", shown, re.DOTALL)):
            self.assertTrue(select.select([terminal], [], [], 60)[0], shown)
            shown += os.read(terminal, 4096).decode(errors="replace")
        return found[1]

    def assert_last_words(self, command):
        run = subprocess.run(command, cwd=self.dir, env=self.env, capture_output=True, encoding="utf-8", check=True)
        words = [line.split("\t")[0].removeprefix("./").rstrip("/") for line in run.stdout.splitlines()]
        self.assertEqual((words, run.stderr), ([line.split()[-1] for line in LINES.values()], ""))

    @needs("bash")
    def test_bash(self):
        self.assertEqual(self.press_tab(["bash", "--norc", "-i"], "source <(riftmod completions bash)"), LINES)

    @needs("zsh")
    def test_zsh_sourced(self):
        set_up = "bindkey -e; autoload compinit; compinit -u -D; source <(riftmod completions zsh)"
        self.assertEqual(self.press_tab(["zsh", "-f", "-i"], set_up), LINES)

    @needs("zsh")
    def test_zsh_installed(self):
        self.write("functions/_riftmod", self.riftmod("completions", "zsh").stdout)
        set_up = "bindkey -e; fpath+=($PWD/functions); autoload compinit; compinit -u -D"
        self.assertEqual(self.press_tab(["zsh", "-f", "-i"], set_up), LINES)

    @needs("fish")
    def test_fish(self):
        self.assert_last_words(["fish", "-c", "riftmod completions fish | source; " +
                                "; ".join(f"complete -C '{line}'" for line in LINES)])

    @needs("pwsh")
    def test_powershell(self):
        self.assert_last_words(["pwsh", "-NoProfile", "-Command",
                                "riftmod completions powershell | Out-String | Invoke-Expression; " +
                                "; ".join(f"(TabExpansion2 '{line}' {len(line)}).CompletionMatches.CompletionText"
                                          for line in LINES)])

    @needs("shellcheck")
    def test_shellcheck_passes_the_bash_script(self):
        subprocess.run(["shellcheck", "--shell=bash", ROOT / "cli/completions/riftmod.bash"], check=True)
