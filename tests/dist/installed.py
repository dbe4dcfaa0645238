"""What must work wherever riftmod has been installed. The clients and the commands that link them are the docs' own."""
import os
import re
import subprocess

from harness import ROOT, CliTest
from pages import example

VERSION = re.search(r'RIFT_VERSION "(.*)"', (ROOT / "libsdk/base/version.h").read_text())[1]
DIST = ROOT / "build/dist"
LISTED = re.compile(r"my_guns:\w*rifle\w*: .+, [1-9]\d* damage")


class InstalledTest(CliTest):
    def setUp(self):
        super().setUp()
        # Neither make nor a shell that runs pkg-config copes with a space in a path.
        self.dir = self.dir.rename(self.dir.with_name("work"))
        for name in "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PREFIX", "LIBDIR", "DESTDIR":
            self.env.pop(name, None)

    def call(self, *command, env=None, status=0):
        run = subprocess.run(list(map(str, command)), cwd=self.dir, env={**self.env, **(env or {})},
                             stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        self.assertEqual(run.returncode, status, f"{command}\n{run.stdout}{run.stderr}")
        return run.stdout

    def assert_the_program_works(self, *riftmod):
        self.assertEqual(self.call(*riftmod, "--version"), f"riftmod {VERSION}\n")
        self.call(*riftmod, "new", "rifle", "my_guns")
        self.call(*riftmod, "build", "my_guns", "-o", "mods/my_guns.rift")
        self.assertRegex(self.call(*riftmod, "test", "my_guns"), r"[1-9] passed, 0 failed")
        self.call(*riftmod, "pack", "my_guns", "--for", "zip", "-o", "upload")
        self.assertEqual(len(list(self.dir.glob("upload/*.zip"))), 1)

    def write_client(self, *targets):
        headers = "".join(f"#include <riftmod/{header.name}>\n" for header in ROOT.glob("libsdk/include/riftmod/*.h"))
        self.write("client.c", headers + example("runtime.md", "main"))
        find, link = example("installing.md", "find_package").splitlines()
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.13)\nproject(game C)\n{find}\n{find}\n" + "".join(
            f"add_executable({target} client.c)\n{link.replace('client', target).replace('::shared', '::' + target)}\n"
            for target in targets))

    def build_with_cmake(self, prefix, *options):
        self.call("cmake", "-S", ".", "-B", "cmake", f"-DCMAKE_PREFIX_PATH={prefix}", *options)
        self.call("cmake", "--build", "cmake")

    def assert_lists_the_rifle(self, client, lib, is_shared):
        self.assertRegex(self.call(client, env={"LD_LIBRARY_PATH": str(lib)} if is_shared else {}), LISTED)
        self.assertEqual(f"[libriftmod.so.{VERSION.split('.')[0]}]" in self.call("readelf", "-d", client), is_shared)

    def assert_works(self, prefix, lib):
        self.assert_the_program_works(prefix / "bin/riftmod")
        self.write_client("shared", "static")
        for line, is_shared in zip(example("installing.md", "pkg-config").splitlines(), (True, False), strict=True):
            self.call("sh", "-c", line, env={"PKG_CONFIG_LIBDIR": str(lib / "pkgconfig")})
            self.assert_lists_the_rifle("./a.out", lib, is_shared)
        self.call(prefix / "bin/riftmod", "new", "game", "studio")
        found = {"PKG_CONFIG_LIBDIR": str(lib / "pkgconfig"), "PATH": self.path_with(prefix / "bin")}
        self.assertIn("it radiates 300 degrees", self.call("make", "-C", "studio", env=found))
        self.build_with_cmake(prefix)
        self.assert_lists_the_rifle("cmake/shared", lib, True)
        self.assert_lists_the_rifle("cmake/static", lib, False)
        self.assertIn("riftmod check", self.call("man", "-M", prefix / "share/man", "riftmod"))

    def path_with(self, *folders):
        return os.pathsep.join([*map(str, folders), self.env["PATH"]])
