"""riftmod's verdict on game scripts against that of LuaJIT itself."""
import random
import shutil
import subprocess
import unittest

from harness import CliTest

STATEMENTS = ["goto a", "::a::", "::b::", "local x", "do", "end", "end", "while x do", "repeat", "until x", "break",
              "f()", "\n(f)()", "return", ";", "function f()", "goto = 1", "x = ...", "if x then", "else", "x = {a = 1,}"]
OPERANDS = ["1", "0x", "0b", ".", "e", "p", "-", "LL", "U", "i", " // ", " & ", "~", "..", "'\\z '", "'\\256'", "[=[]]]=]"]


@unittest.skipUnless(shutil.which("luajit"), "needs luajit")
class LuajitPeerTest(CliTest):
    def test_verdicts_agree(self):
        draw = random.Random(1)
        scripts = [" ".join(draw.choices(STATEMENTS, k=draw.randint(1, 4))) for _ in range(400)]
        scripts += ["x = " + "".join(draw.choices(OPERANDS, k=draw.randint(1, 3))) for _ in range(400)]
        for number, script in enumerate(scripts):
            self.write(f"lua/{number}.lua", script)
        program = f"for i = 0, {len(scripts) - 1} do if not loadfile('lua/' .. i .. '.lua') then print(i) end end"
        refused = subprocess.run(["luajit", "-e", program], cwd=self.dir, capture_output=True, text=True, check=True)
        theirs = {scripts[int(number)] for number in refused.stdout.split()}
        ours = {scripts[int(file[4:-4])] for file, _, code in self.findings("check") if code == "lua-syntax"}
        self.assertGreater(len(set(scripts) - theirs), 50)
        self.assertEqual(ours, theirs)
