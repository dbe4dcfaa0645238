"""Finding the installed game through Steam's libraries."""
import subprocess
import unittest
import zipfile

from harness import ON_WINE, CliTest, as_given

MOD = 'EntityBlueprint\n{\n\tname "mine"\n\tbase_blueprint "units/%s"\n}\n'


def quoted(folder):
    return '"' + as_given(folder).replace("\\", "\\\\") + '"'


def new_list(*libraries):
    entries = (f'\t"{number}"\n\t{{\n\t\t"path"\t\t{quoted(library)}\n\t\t"label"\t\t"my \\"fast\\" {{disk"\n'
               f'\t\t"apps"\n\t\t{{\n\t\t\t"228980"\t\t"4096"\n\t\t}}\n\t}}\n' for number, library in enumerate(libraries))
    return '"libraryfolders"\n{\n\t"contentstatsid"\t\t"-42"\n' + "".join(entries) + "}\n"


def old_list(*libraries):
    entries = (f'\t"{number}"\t\t{quoted(library)}\r\n' for number, library in enumerate(libraries, 1))
    return '"LibraryFolders"\r\n{\r\n\t"TimeNextStatsReport"\t\t"1600000000"\r\n' + "".join(entries) + "}\r\n"


class SteamTest(CliTest):
    def install(self, library, has_packs=True):
        self.write(f"{library}/steamapps/appmanifest_780310.acf",
                   '"AppState"\n{\n\t"appid"\t\t"780310"\n\t"installdir"\t\t"Riftbreaker"\n\t"UserConfig"\n\t{\n\t}\n}\n')
        packs = self.dir / library / "steamapps/common/Riftbreaker/packs"
        packs.mkdir(parents=True)
        if has_packs:
            with zipfile.ZipFile(packs / "00_data.zip", "w") as archive:
                archive.writestr("entities/mech.ent", 'EntityBlueprint\n{\n\tname "units/mech"\n}\n')

    def assert_finds(self, library, **options):
        found = self.json("locate", **options)
        self.assertTrue(found["packs"].endswith(f"/{library}/steamapps/common/Riftbreaker/packs"), found)
        return [place["found"] for place in found["searched"]]


class Libraries(SteamTest):
    def setUp(self):
        super().setUp()
        self.env["RIFTMOD_STEAM_DIR"] = "Steam"

    def test_lists_old_and_new_in_either_place(self):
        self.install("Spiele – 日本")
        for write_list in new_list, old_list:
            for folder in "config", "steamapps":
                with self.subTest(write_list.__name__, folder=folder):
                    listed = write_list(self.dir / "Steam", self.dir / "unplugged", self.dir / "Spiele – 日本")
                    path = self.write(f"Steam/{folder}/libraryfolders.vdf", listed)
                    self.assertEqual(self.assert_finds("Spiele – 日本"), ["library", "library-gone", "game"])
                    path.unlink()

    def test_an_install_with_no_packs_is_passed_over(self):
        self.install("Steam", has_packs=False)
        self.install("other")
        self.write("Steam/config/libraryfolders.vdf", new_list(self.dir / "other"))
        self.assertEqual(self.assert_finds("other"), ["game-without-packs", "game"])

    def test_a_damaged_list_is_not_the_modder_s_fault(self):
        self.install("Steam")
        self.write("mod/entities/a.ent", MOD % "mech")
        for damaged in b"", b"\0" * 99, b'"libraryfolders"\n{\n"0"\n{\n"path" "', b"}}{" * 999:
            self.write("Steam/config/libraryfolders.vdf", damaged)
            self.assertEqual(self.json("check", "mod")["diagnostics"], [])

    def test_check_uses_the_game_and_says_so(self):
        self.install("Steam")
        self.write("mod/entities/a.ent", MOD % "mehc")
        printed = self.riftmod("check", "mod", status=1).stdout
        self.assertIn("units/mech", printed)
        self.assertRegex(printed, r"The game's names come from .*/Steam/steamapps/common/Riftbreaker/packs\.")
        self.riftmod("check", "mod", "--packs", "none")

    def test_a_mod_is_installed_into_the_game_that_was_found(self):
        self.install("Steam")
        self.write("mod/riftmod.json", {"id": "mine", "game": "riftbreaker"})
        self.write("mod/entities/a.ent", MOD % "mech")
        self.riftmod("build", "mod", "--install")
        self.assertTrue((self.dir / "Steam/steamapps/common/Riftbreaker/mods/mine/entities/a.ent").is_file())

    def test_what_the_user_names_wins(self):
        self.install("Steam")
        self.install("other")
        named = as_given(self.dir) + "/other/steamapps/common/Riftbreaker/packs"
        self.assertEqual(self.assert_finds("other", env={"RIFTMOD_PACKS": named}), [])
        self.write(self.settings / "settings.json", {"packs": named})
        self.assertEqual(self.assert_finds("other"), [])
        self.write(self.settings / "settings.json", {"packs": "none"})
        self.assertIn("the settings file says `none`", self.riftmod("locate", status=1).stdout)
        self.riftmod("locate", env={"RIFTMOD_PACKS": "nowhere"}, status=2)

    def test_with_no_game_it_says_where_it_looked(self):
        self.assertRegex(self.riftmod("locate", status=1).stdout, r"settings\.json.*\n +no Steam +Steam\nThe game was not")


class SystemFolders(SteamTest):
    """Only `locate` runs here, since the search may reach a game that is really installed."""

    def setUp(self):
        super().setUp()
        for name in "RIFTMOD_STEAM_DIR", "XDG_DATA_HOME", "STEAM_COMPAT_CLIENT_INSTALL_PATH":
            self.env.pop(name, None)
        self.env["HOME"] = str(self.dir)

    def test_a_linux_user_s_steam(self):
        for home, steam in enumerate([".local/share/Steam", ".steam/debian-installation", "snap/steam/common/.local/share/Steam",
                                      ".var/app/com.valvesoftware.Steam/.local/share/Steam"]):
            with self.subTest(steam):
                self.install(f"{home}/{steam}")
                self.assert_finds(steam, env={"HOME": str(self.dir / str(home))})

    def test_under_proton(self):
        self.install("games")
        self.write("client/config/libraryfolders.vdf", f'"libraryfolders"\n{{\n"0"\n{{\n"path" "{self.dir}/games"\n}}\n}}\n')
        self.assert_finds("games", env={"STEAM_COMPAT_CLIENT_INSTALL_PATH": str(self.dir / "client")})

    @unittest.skipUnless(ON_WINE, "needs a registry")
    def test_the_registry(self):
        self.install("Stéam")
        for key, name in (r"HKCU\Software\Valve\Steam", "SteamPath"), (r"HKLM\Software\WOW6432Node\Valve\Steam", "InstallPath"):
            with self.subTest(key):
                subprocess.run(["wine", "reg", "add", key, "/f", "/v", name, "/d", as_given(self.dir / "Stéam")],
                               check=True, capture_output=True)
                try:
                    self.assert_finds("Stéam")
                finally:
                    subprocess.run(["wine", "reg", "delete", key, "/f"], check=True, capture_output=True)
