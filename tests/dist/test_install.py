"""`make install` and `make uninstall`."""
import shutil
import unittest

from harness import ROOT
from installed import InstalledTest


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


class Install(InstalledTest):
    @unittest.skipUnless((ROOT / ".git").exists(), "needs a git repository")
    def test_from_a_clone_that_is_then_deleted_and_with_the_tree_moved(self):
        self.call("git", "clone", "-q", ROOT.as_uri(), "clone")
        self.call("make", "-C", "clone", "install", f"PREFIX={self.dir}/first", "CFLAGS=-O0 -g0")
        shutil.rmtree(self.dir / "clone")
        prefix = (self.dir / "first").rename(self.dir / "moved")
        self.assert_works(prefix, prefix / "lib")

    def test_staging_and_uninstalling(self):
        stage = self.dir / "a stäge"
        others = {"opt/my sdk/lib64/libother.so", "opt/my sdk/share/doc/riftmod/notes.txt"}
        for name in others:
            self.write(stage / name, "")
        places = [f"DESTDIR={stage}", "PREFIX=/opt/my sdk/", "LIBDIR=lib64"]
        for _ in "installing", "upgrading":
            self.call("make", "-C", ROOT, "install", *places)
        top = stage / "opt/my sdk"
        self.assertEqual(len(files_in(stage)), len(files_in(top)))
        self.assertLessEqual({"bin/riftmod", "lib64/libriftmod.a", "lib64/libriftmod.so", "include/riftmod/runtime.h",
                              "share/bash-completion/completions/riftmod", "share/zsh/site-functions/_riftmod",
                              "share/fish/vendor_completions.d/riftmod.fish"}, files_in(top))
        for described in *top.glob("lib64/pkgconfig/*"), *top.glob("lib64/cmake/riftmod/*"):
            self.assertNotRegex(described.read_text(), r"/opt|stäge|@\w+@")
        self.call("make", "-C", ROOT, "uninstall", *places)
        self.assertEqual(files_in(stage), others)
        self.assertEqual([str(path.relative_to(top)) for path in top.rglob("riftmod")], ["share/doc/riftmod"])

    def test_cmake_refuses_another_series(self):
        self.call("make", "-C", ROOT, "install", "PREFIX=~/sdk", env={"HOME": str(self.dir)})
        for wanted, status in ("", 0), ("0.0", 1), ("99", 1):
            self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.13)\nproject(a NONE)\nfind_package(riftmod {wanted} REQUIRED)")
            self.call("cmake", "-S", ".", "-B", f"cmake{wanted}", f"-DCMAKE_PREFIX_PATH={self.dir}/sdk", status=status)
