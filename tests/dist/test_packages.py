"""What `make dist` has made."""
import os
import re
import tarfile
import zipfile

from installed import DIST, LISTED, VERSION, InstalledTest

TARBALL = DIST / f"riftmod-{VERSION}.tar.gz"
LIBRARIES = ["cjson", "cmark", "libdeflate", "libmicrohttpd", "libstb", "libxml2", "libzip", "lua5.4", "meshoptimizer",
             "utf8proc", "xxhash", "zlib"]


class Packages(InstalledTest):
    def assert_licences(self, path, *more):
        text = path.read_text(encoding="utf-8")
        self.assertLessEqual({*LIBRARIES, *more}, set(re.findall(r"^======== (\S+)", text, re.M)))
        self.assertIn("GNU LESSER GENERAL PUBLIC LICENSE", text)

    def test_the_tarball_is_made_again_from_itself_byte_for_byte(self):
        with tarfile.open(TARBALL) as archive:
            self.assertEqual([name for name in archive.getnames() if re.search(r"/(\.git|build|node_modules)(/|$)", name)], [])
        self.call("sh", "-c", f"umask 077 && tar -xzf '{TARBALL}' --no-same-permissions")
        source = self.dir / f"riftmod-{VERSION}"
        os.utime(source / "README.md")
        self.call("make", "-C", source, "dist-source", env={"TZ": "Asia/Tokyo"})
        self.assertTrue((source / "build/dist" / TARBALL.name).read_bytes() == TARBALL.read_bytes())

    def test_the_debian_package(self):
        [package] = DIST.glob(f"riftmod_{VERSION}_*.deb")
        self.call("lintian", "--fail-on", "error,warning", package)
        self.assertRegex(self.call("dpkg-deb", "--field", package, "Depends"), r"libc6 .*libxml2")
        self.call("dpkg-deb", "--extract", package, "root")
        [lib] = self.dir.glob("root/usr/lib/*")
        self.assert_works(self.dir / "root/usr", lib)
        self.assert_licences(self.dir / "root/usr/share/doc/riftmod/THIRD-PARTY.txt")

    def test_the_windows_zip(self):
        top = self.dir / f"riftmod-{VERSION}-windows-x64"
        with zipfile.ZipFile(DIST / f"{top.name}.zip") as archive:
            archive.extractall(self.dir)
        self.assert_the_program_works("wine", top / "riftmod.exe")
        self.write_client("shared")
        self.build_with_cmake(top, "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc")
        self.assertIn("DLL Name: riftmod.dll", self.call("x86_64-w64-mingw32-objdump", "-p", "cmake/shared.exe"))
        client = (self.dir / "cmake/shared.exe").rename(top / "client.exe")
        self.assertRegex(self.call("wine", client), LISTED)
        self.assertIn("rift_mods_open", (top / "lib/riftmod.def").read_text())
        self.assertTrue((top / "docs/windows.md").is_file())
        self.assert_licences(top / "THIRD-PARTY.txt", "mingw-w64")
