"""`riftmod check` beside xmllint on the same blueprints, and with stand-in game packs beside without.

CHECK_MEGABYTES sets the size of the blueprints (100), and CHECK_PER_FILE how many share a file (40; 60,000 fill one).
"""
import io
import os
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from measure import RIFTMOD, WORK, print_table, run_once, side_by_side
from syntaxes import Block, as_ent, entries_of, write

FOLDER = WORK / "check"
MEGABYTES = int(os.environ.get("CHECK_MEGABYTES", "100"))
BLUEPRINTS_PER_FILE = int(os.environ.get("CHECK_PER_FILE", "40"))
RESOURCES = ["carbonium", "steel", "cobalt", "palladium", "titanium", "energy"]
PACK_MEMBERS, PACK_COUNT, PACK_BYTES = 70_000, 4, 4_400_000_000
ZEROS = bytes(1 << 20)


def blueprint(prefix: str, number: int, chance: random.Random) -> Block:
    def effect() -> Block:
        return {"blueprint": f"{prefix}/building_{chance.randrange(number + 1)}", "bone": f"att_{chance.randrange(9)}",
                "offset": f"0 {chance.uniform(0, 5):.2f} 0", "delay": round(chance.random(), 2)}

    def flow() -> Block:
        return {"GameplayResource": [{"resource": name, "value": chance.randrange(1, 200)}
                                     for name in chance.sample(RESOURCES, 2)]}

    base = {"base_blueprint": f"{prefix}/building_{chance.randrange(number)}"} if number else {}
    return {
        "name": f"{prefix}/building_{number}", **base,
        "BuildingDesc": {"name": f"building_{number}", "bp": f"{prefix}/building_{number}", "category": "defense",
                         "localization_id": f"gui/hud/building_name/kind_{number % 500}", "order": number % 50,
                         "menu_icon": f"gui/hud/building_icons/kind_{number % 500}", "sellable": 1},
        "HealthDesc": {"max_health": chance.randrange(50, 5000), "health": chance.randrange(50, 5000), "is_manual": 1,
                       "DestructionLevels": {"DestructionLevel": [
                           {"health": share, "destroy_comp_delay": 0.5, "destroy_comp_event": f"{share}_destroy"}
                           for share in (66, 33)]}},
        "MeshDesc": {"mesh": f"meshes/buildings/kind_{number % 500}.mesh",
                     "material": f"gui/hud/building_icons/kind_{number % 500}"},
        "ResourceConverterDesc": {"priority": 6, "in": flow(), "out": flow()},
        "EffectDesc": {"EffectGroup": [{"group": group, "enabled": 0, "Effects": {"Effect": [effect(), effect()]}}
                                       for group in ("working", "lamp")]},
    }


def as_xsd(name: str, block: Block, occurs: str = "") -> str:
    elements = "".join(as_xsd(key, entries_of(value)[0], ' minOccurs="0" maxOccurs="unbounded"')
                       for key, value in block.items() if isinstance(value, (dict, list)))
    attributes = "".join(f'<xs:attribute name="{key}" type="xs:{"string" if isinstance(value, str) else "double"}"/>'
                         for key, value in block.items() if not isinstance(value, (dict, list)))
    return (f'<xs:element name="{name}"{occurs}><xs:complexType><xs:sequence>{elements}</xs:sequence>{attributes}'
            "</xs:complexType></xs:element>")


def write_blueprints() -> None:
    chance, size, files = random.Random(1), 0, 0
    while size < MEGABYTES * 1_000_000:
        numbers = range(files * BLUEPRINTS_PER_FILE, (files + 1) * BLUEPRINTS_PER_FILE)
        top: Block = {"EntityBlueprint": [blueprint("buildings", number, chance) for number in numbers]}
        size += write(FOLDER / f"ent/entities/{files}.ent", top)
        write(FOLDER / f"json/entities/{files}.json", top)
        write(FOLDER / f"xml/entities/{files}.xml", top)
        files += 1
    schema = as_xsd("riftmod", {"EntityBlueprint": [blueprint("buildings", 1, chance)]})
    write(FOLDER / "blueprints.xsd", f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{schema}</xs:schema>')
    write(FOLDER / "game/game.ent", 'game { extends "riftbreaker" }\nblocks { BlueprintFile { top_of ".json" ".xml" } }\n')


def megabytes(folder: Path) -> int:
    return round(sum(path.stat().st_size for path in folder.rglob("*.*")) / 1e6)


def bench_syntaxes() -> None:
    write_blueprints()
    xml_files = sorted((FOLDER / "xml").rglob("*.xml"))
    parse, validate, *ours = side_by_side([
        ["xmllint", "--noout", *xml_files],
        ["xmllint", "--noout", "--schema", FOLDER / "blueprints.xsd", *xml_files],
        [RIFTMOD, "check", FOLDER / "ent", "--deny", "warnings"],
        [RIFTMOD, "check", FOLDER / "ent", "--deny", "warnings", "--jobs", "1"],
        *([RIFTMOD, "check", FOLDER / syntax, "--game", FOLDER / "game", "--deny", "warnings"] for syntax in ("json", "xml")),
    ], runs=3)
    cases = [(".ent", "ent", "--noout", parse, "2"), (".ent, one job", "ent", "--noout", parse, ""),
             ("JSON", "json", "--schema", validate, "1"), ("XML", "xml", "--schema", validate, "1")]
    print_table(f"A full check of {len(xml_files)} files of blueprints, beside xmllint on the same data as XML",
                ["Syntax", "MB", "riftmod s", "MiB", "xmllint", "s", "Times as fast", "Target"],
                [[label, megabytes(FOLDER / folder), f"{cost.seconds:.2f}", f"{cost.peak_mib:.0f}", option,
                  f"{peer.seconds:.2f}", f"{peer.seconds / cost.seconds:.1f}", target]
                 for (label, folder, option, peer, target), cost in zip(cases, ours)])


class SparseFile(io.FileIO):
    """Leaves a hole for each megabyte of zeros, so that large packs cost no disk."""

    def write(self, data: bytes) -> int:
        if data is not ZEROS:
            return super().write(data)
        self.seek(len(data), os.SEEK_CUR)
        return len(data)


def game_members() -> dict[str, str]:
    chance = random.Random(2)
    members = {f"entities/game/{n}.ent": as_ent({"EntityBlueprint": [blueprint("game", 5 * n + i, chance) for i in range(5)]})
               for n in range(4000)}
    members["scripts/resources/all.resource"] = as_ent({"GameplayResourceDef": [{"id": name} for name in RESOURCES]})
    members["materials/icons.material"] = "".join(f"material gui/hud/building_icons/kind_{n}\n{{\n}}\n" for n in range(20_000))
    members["gui/game_localizations.csv"] = ";ENGLISH\n" + "".join(f"gui/hud/building_name/kind_{n};Text\n" for n in range(20_000))
    return members | {f"meshes/buildings/kind_{n}.mesh": "mesh" for n in range(PACK_MEMBERS - len(members) - PACK_COUNT)}


def write_packs(folder: Path) -> None:
    folder.mkdir(parents=True)
    members = list(game_members().items())
    for number in range(PACK_COUNT):
        with SparseFile(folder / f"{number:02}_data.zip", "w") as file, zipfile.ZipFile(file, "w") as pack:
            with pack.open(f"materials/textures/large_{number}.dds", "w", force_zip64=True) as member:
                for _ in range(PACK_BYTES // PACK_COUNT // len(ZEROS)):
                    member.write(ZEROS)
            for name, text in members[number::PACK_COUNT]:
                pack.writestr(name, text, zipfile.ZIP_DEFLATED if len(text) > 100 else zipfile.ZIP_STORED)


def bench_packs() -> None:
    mod, packs, chance = FOLDER / "mod", FOLDER / "packs", random.Random(3)
    os.environ["RIFTMOD_CACHE_DIR"] = str(FOLDER / "cache")
    write_packs(packs)
    for n in range(500):
        own = [blueprint("game", 5 * n + i, chance) | {"name": f"mod/building_{5 * n + i}"} for i in range(5)]
        write(mod / f"entities/mod/{n}.ent", as_ent({"EntityBlueprint": own}))
    without = [RIFTMOD, "check", mod, "--deny", "warnings"]
    with_packs = [*without, "--packs", packs]
    first = run_once(with_packs)
    alone, again = side_by_side([without, with_packs], runs=15)
    size = sum(path.stat().st_size for path in packs.iterdir())

    with zipfile.ZipFile(packs / f"{PACK_COUNT:02}_patch.zip", "w") as patch:
        patch.writestr("entities/new.ent", as_ent({"EntityBlueprint": [{"name": "mod/building_0"}]}))
    if subprocess.run(with_packs, stdout=subprocess.DEVNULL).returncode != 1:
        sys.exit("a new pack that defines one of the mod's blueprints went unnoticed")
    print_table(f"A mod of 500 files, with packs of {PACK_MEMBERS:,} members and {size / 1e9:.1f} GB (a changed pack was noticed)",
                ["Check", "ms", "MiB", "Times as long", "Target"],
                [[label, f"{1000 * cost.seconds:.0f}", f"{cost.peak_mib:.0f}", f"{cost.seconds / alone.seconds:.2f}", target]
                 for label, cost, target in [("Without packs", alone, ""), ("First with packs", first, ""),
                                             ("Second with packs", again, "at most 2")]])


def main() -> None:
    os.environ.pop("RIFTMOD_PACKS", None)
    os.environ["RIFTMOD_SETTINGS_DIR"] = str(FOLDER / "settings")
    shutil.rmtree(FOLDER, ignore_errors=True)
    bench_syntaxes()
    bench_packs()
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
