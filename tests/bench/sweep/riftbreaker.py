"""Mods for The Riftbreaker, with stand-ins for the game's packs."""
import random
import zipfile
from pathlib import Path

from bench_check import blueprint
from sweep.shape import Run, in_hundreds, shape, slip, word
from syntaxes import Block, as_ent, write

LONGEST_SHOWN_CHAIN = 200
LANGUAGES = ";ENGLISH;POLISH\n"


def write_packs(folder: Path, files: dict[str, str]) -> None:
    (folder / "packs").mkdir()
    with zipfile.ZipFile(folder / "packs/00_data.zip", "w") as pack:
        for path, text in files.items():
            pack.writestr(path, text)


def tower(number: int, health: int = 100) -> Block:
    return {"name": f"towers/{word(number)}", "HealthDesc": {"max_health": health, "health": 100}}


def towers(numbers: range, health: int = 100) -> Block:
    return {"EntityBlueprint": [tower(number, health) for number in numbers]}


@shape("blueprints in one file", 1000)
def one_file(folder: Path, count: int) -> list[str | Run]:
    chance = random.Random(1)
    write(folder / "entities/all.ent", {"EntityBlueprint": [blueprint("buildings", number, chance) for number in range(count)]})
    return ["check", "fmt", f"show buildings/building_{count - 1}", "schema learn . --game none", "pack --for zip -o ../packed"]


@shape("blueprints, one to a file", 2000)
def tiny_files(folder: Path, count: int) -> list[str | Run]:
    write_packs(folder, {f"entities/{n}.ent": as_ent(towers(range(n, n + 1))) for n in range(count)})
    for n in range(count):
        write(folder / f"mod/entities/{n}.ent", towers(range(n, n + 1), 200))
    return ["check mod --packs packs", "fmt mod --check", "diff packs mod --patch", "conflicts mod --packs packs",
            "schema learn packs", "pack mod --for zip"]


@shape("a chain of blueprints", 3000)
def chain(folder: Path, count: int) -> list[str | Run]:
    write(folder / "entities/all.ent", {"EntityBlueprint": [
        tower(n) | {"base_blueprint": f"towers/{word(n + 1)}"} for n in range(count)] + [tower(count)]})
    return ["check", Run(f"show towers/{word(0)}", count >= LONGEST_SHOWN_CHAIN)]


@shape("misspelt references", 2000)
def misspelt(folder: Path, count: int) -> list[str | Run]:
    write_packs(folder, {f"entities/{numbers[0]}.ent": as_ent(towers(numbers)) for numbers in in_hundreds(count)})
    write(folder / "mod/entities/all.ent", {"EntityBlueprint": [
        {"name": f"mine/{n}", "base_blueprint": f"towers/{slip(word(n))}", f"{word(n)}Desc": {word(n): 1}} for n in range(count)]})
    return [Run("check mod --packs packs", 1), "schema learn mod"]


@shape("one wide blueprint", 3000)
def wide(folder: Path, count: int) -> list[str | Run]:
    body = {"LuaDesc": {"database": {word(n): n for n in range(count)}},
            "EffectDesc": {"EffectGroup": [{"group": word(n), "enabled": 1} for n in range(count)]},
            "HealthDesc": {word(n): n for n in range(count)}}
    write(folder / "entities/wide.ent", {"EntityBlueprint": [{"name": "wide", **body}, {"name": "heir", "base_blueprint": "wide", **body}]})
    return ["check", "show heir", "schema learn . --game none"]


@shape("blueprints with a fault of grammar", 2000, ["brace", "quote"])
def grammar(folder: Path, count: int, fault: str) -> list[str | Run]:
    texts = (as_ent({"EntityBlueprint": tower(n)}) for n in range(count))
    write(folder / "entities/all.ent", "".join(text + "}\n" if fault == "brace" else text.replace('100"', "100", 1) for text in texts))
    return [Run("check", 1), "check --fix"]


@shape("accepted findings", 2000)
def baseline(folder: Path, count: int) -> list[str | Run]:
    write(folder / "entities/all.ent", {"EntityBlueprint": [tower(n) | {"HealthDesc": {"max_helth": 1}} for n in range(count)]})
    return ["check --write-baseline", "check --deny warnings"]


@shape("one long file", 5000, ["material", "csv", "lua", "logic", "rt"])
def other_files(folder: Path, count: int, kind: str) -> list[str | Run]:
    names = list(map(word, range(count)))
    write(folder / f"scripts/localizations.{kind}", {
        "material": lambda: "".join(f"material {name}{f' : {names[n - 1]}' if n else ''}\n{{\n}}\n" for n, name in enumerate(names)),
        "csv": lambda: LANGUAGES + "".join(f"gui/{name};Text;Tekst\n" for name in names),
        "lua": lambda: "".join(f"function {name}(a)\n\tlocal b = a + {n}\n\treturn b\nend\n" for n, name in enumerate(names)),
        "logic": lambda: {"FlowGraphTemplate": {"GraphNodes": {"LuaBehaviourNode": [{"self_id": name} for name in names]}}},
        "rt": lambda: {"Research": {"categories": {"ResearchTree": {"nodes": {"ResearchNode": [
            {"research_name": name, "requirements": {"ResearchNodeRequirement": {"research_name": names[n - 1]}}}
            for n, name in enumerate(names)]}}}}}}[kind]())
    return ["check"]


@shape("changes within one block", 1500, ["named", "nameless", "shuffled", "values"])
def one_block(folder: Path, count: int, kind: str) -> list[str | Run]:
    def scene(version: int) -> Block:
        numbers = random.Random(version).sample(range(count), count) if kind == "shuffled" else range(count)
        if kind == "values":
            return {"Table": {word(n): n + version for n in numbers}}
        return {"EntityTemplate": [{**({} if kind == "nameless" else {"name": word(n)}), "kind": n % 7,
                                    "components": {"TransformComponent": {"position": {"x": n, "z": version}}}} for n in numbers]}

    write_packs(folder, {"biomes/big.scene": as_ent(scene(0))})
    for version, mod in enumerate(["mod", "other"], 1):
        write(folder / mod / "biomes/big.scene", scene(version))
    write(folder / "patched/riftmod.json", {"id": "patched", "game": "riftbreaker"})
    return ["diff packs mod", "diff packs mod -o patched/patches/scene.ent", "build patched --packs packs",
            "conflicts mod other --packs packs --merge merged", "check mod --packs packs"]


@shape("patches", 1000, ["one file", "many files"])
def patches(folder: Path, count: int, spread: str) -> list[str | Run]:
    groups = [range(count)] if spread == "one file" else [range(n, n + 1) for n in range(count)]
    write_packs(folder, {f"entities/{numbers[0]}.ent": as_ent(towers(numbers)) for numbers in groups})
    write(folder / "mod/riftmod.json", {"id": "mod", "game": "riftbreaker"})
    write(folder / "mod/patches/all.ent", "".join(
        f'Patch\n{{\n\tblueprint "towers/{word(n)}"\n\tset "HealthDesc.max_health" "{n}"\n}}\n' for n in range(count)))
    return ["build mod --packs packs"]


@shape("mods that change one file", 30)
def many_mods(folder: Path, count: int) -> list[str | Run]:
    write_packs(folder, {"entities/all.ent": as_ent(towers(range(50)))})
    for n in range(count):
        write(folder / f"mods/{n:05}/entities/all.ent", {"EntityBlueprint": [tower(i, 100 + n * (i == n % 50)) for i in range(50)]})
        write(folder / f"mods/{n:05}/entities/own_{n}.ent", towers(range(50, 60), n))
    return ["conflicts mods --packs packs --merge merged", "check mods"]


@shape("lines that two mods change", 2000)
def lines(folder: Path, count: int) -> list[str | Run]:
    def script(changed: int) -> str:
        return "".join(f"if a then\n\t{word(n)} = {int(n % 4 == changed)}\nend\n" for n in range(count))

    write_packs(folder, {"lua/rules.lua": script(-1)})
    write(folder / "first/lua/rules.lua", script(0))
    write(folder / "second/lua/rules.lua", script(2))
    return ["conflicts first second --packs packs --merge merged"]
