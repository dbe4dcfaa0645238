"""Projects of items, scenarios, tables and schemas."""
from collections.abc import Callable
from pathlib import Path

from scenes import png
from sweep.shape import SYNTAXES, Run, in_hundreds, shape, slip, word
from syntaxes import Block, write

# Of Stats, Slots and the like. The refusal of more must be quick too.
MOST_ENTRIES = 128
GUN: Block = {"id": "gun", "Projectile": {"speed": 250, "damage": 5}, "Magazine": {"size": 30}, "Behaviour": {"State": [
    {"name": "ready", "Transition": {"on": "trigger", "do": "fire", "to": "cycling"}},
    {"name": "cycling", "Transition": {"after": "0.1s", "to": "ready"}}]}}


def project(folder: Path, definitions: Block, syntax: str = "ent", **settings: object) -> None:
    write(folder / "riftmod.json", {"id": "mod", "name": "Mod", "description": "A mod.", "version": "1.0.0", **settings})
    write(folder / f"items.{syntax}", definitions)


def gun(number: int) -> Block:
    return {"id": word(number), "extends": "gun", "name": f"Gun {number}", "tag": f"lot_{number % 97}",
            "weight": 1 + number % 40 / 8, "Projectile": {"damage": 5 + number % 50, "spread": number % 7}}


def guns(count: int) -> Block:
    return {"Item": [GUN, *map(gun, range(count))]}


@shape("items in one file", 4000, SYNTAXES)
def one_file(folder: Path, count: int, syntax: str) -> list[str | Run]:
    project(folder, guns(count), syntax)
    return ["check", "build", "fmt"]


@shape("items, 100 to a file", 4000)
def usual_files(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": GUN})
    for numbers in in_hundreds(count):
        write(folder / f"items/{numbers[0]}.ent", {"Item": list(map(gun, numbers))})
    return ["check", "build", "pack --for zip", "inspect build/mod.rift --all", f"show {word(0)}", Run(f"show {slip(word(0))}", 1)]


@shape("items, one to a file", 5000)
def tiny_files(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": GUN})
    for number in range(count):
        write(folder / f"items/{number}.{SYNTAXES[number % 3]}", {"Item": gun(number)})
    return ["check", "build", "fmt --check items.ent", "pack --for zip"]


@shape("a chain of bases", 4000)
def chain(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": [gun(n) | {"extends": word(n + 1) if n + 1 < count else "gun", "tag": "gun"} for n in range(count)] + [GUN]})
    return ["build", f"show {word(0)}"]


@shape("a ring of bases", 4000)
def ring(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": [{"id": word(n), "extends": word((n + 1) % count)} for n in range(count)]})
    return [Run("check", 1)]


@shape("one wide item", 3000, ["tag", "Slot", "Modifier", "Animation", "Socket", "Rule"])
def wide(folder: Path, count: int, part: str) -> list[str | Run]:
    names = list(map(word, range(count)))
    stats = [{"name": name, "value": 1} for name in names]
    parts = {"tag": lambda: {"tag": names},
             "Slot": lambda: {"Slot": [{"name": name, "accepts": "part", "point": name} for name in names],
                              "Point": [{"name": name} for name in names]},
             "Modifier": lambda: {"Stat": stats, "Modifier": [{"stat": name, "add": 1} for name in names]},
             "Animation": lambda: {"Animation": [{"name": name, "length": "1s", "Cue": {"name": name, "at": "0s"}} for name in names]},
             "Socket": lambda: {"Piece": {"grounded": "true", "Socket": [{"name": name, "type": name} for name in names]}},
             "Rule": lambda: {"Match": {"Rule": stats, "Preset": {"name": "all", "sets": dict.fromkeys(names, 1)}}}}[part]()
    project(folder, {"Item": [{"id": "wide", **parts}, {"id": "heir", "extends": "wide", **parts},
                              {"id": "part", "Attachment": {"tags": "part"}}]})
    is_refused = count > MOST_ENTRIES and part not in ("tag", "Socket", "Rule")
    return [Run("build", is_refused), Run("show heir", is_refused)]


@shape("items that change 50 stats", 50, ["Scale", "remove", "Patch"])
def wide_changes(folder: Path, count: int, change: str) -> list[str | Run]:
    names = list(map(word, range(50)))
    changes = {"Scale": [{"stat": name, "by": 2} for name in names if change == "Scale"],
               "remove": [f"Stat[{name}]" for name in names if change == "remove"]}
    project(folder, {"Item": [{"id": "wide", "Stat": [{"name": name, "value": 1} for name in names]},
                              *({"id": word(n), "extends": "wide", **changes} for n in range(count))],
                     "Patch": [{"target": word(n), "Stat": {"name": name, "value": 2}}
                               for n in range(count) for name in names if change == "Patch"]})
    return ["build"]


@shape("items with a mistake", 2000, ["field", "base", "reference", "id", "file", "syntax"])
def mistakes(folder: Path, count: int, kind: str) -> list[str | Run]:
    def wrong(n: int) -> Block:
        return {"field": {"Projectile": {"damge": 1}}, "base": {"extends": slip(word(n + 1))}, "id": {"id": "same"},
                "reference": {"Loot": {"Drop": {"item": slip(word(n + 1))}}}, "file": {"icon": f"icons/{slip(word(n))}.png"},
                "syntax": {"name": 'a" {'}}[kind]

    project(folder, {"Item": [GUN, *(gun(n) | wrong(n) for n in range(count))]})
    for number in range(count // 10 if kind == "file" else 0):
        write(folder / f"icons/{word(number)}.png", png((1, 2, 3), 4))
    return [Run("check", 1)] + [Run(command, 1) for command in ["check --format sarif", "check --fix"] if kind == "field"]


@shape("misspelt names in one wide item", 1000, ["point", "rule"])
def wide_mistakes(folder: Path, count: int, kind: str) -> list[str | Run]:
    names = list(map(word, range(count)))
    stats = [{"name": name, "value": 1} for name in names]
    project(folder, {"Item": {"id": "wide", **{
        "point": {"Point": [{"name": name} for name in names], "Slot": [{"name": name, "accepts": "a", "point": slip(name)} for name in names]},
        "rule": {"Match": {"Rule": stats, "Preset": {"name": "all", "sets": dict.fromkeys(map(slip, names), 1)}}}}[kind]}})
    return [Run("check", 1)]


@shape("patches and tiers", 2000)
def patches(folder: Path, count: int) -> list[str | Run]:
    tiers = [{"rarity": rarity, "Scale": {"stat": "Projectile.damage", "by": 2}} for rarity in ("advanced", "extreme")]
    project(folder, {"Item": [GUN | {"Tier": tiers}, *map(gun, range(count))],
                     "Patch": [{"target": word(n), "Projectile": {"damage": 1}} for n in range(count)]})
    return ["build"]


@shape("rows of a balance table", 3000)
def balance(folder: Path, count: int) -> list[str | Run]:
    project(folder, guns(count), balance=["balance.csv"])
    write(folder / "balance.csv", "id,weight,Projectile.damage,Magazine.size\n" + "".join(f"{word(n)},1,{n},7\n" for n in range(count)))
    return ["build"]


@shape("rows of a text table", 3000, ["right", "misspelt"])
def texts(folder: Path, count: int, kind: str) -> list[str | Run]:
    project(folder, {"Item": [{"id": word(n), "name": word(n)} for n in range(count)]}, texts=["texts.csv"])
    key = slip if kind == "misspelt" else str
    write(folder / "texts.csv", "en,de,fr,pl\n" + "".join(f"{key(word(n))},Nr. {n},No {n},Nr {n}\n" for n in range(count)))
    return ["build"]


@shape("columns of a text table", 100)
def languages(folder: Path, count: int) -> list[str | Run]:
    project(folder, guns(50), texts=["texts.csv"])
    write(folder / "texts.csv", "en" + "".join(f",de-{word(n)[:6]}" for n in range(count)) + "".join(f"\nGun {n}" + ",Text" * count for n in range(50)))
    return ["build"]


@shape("states in each of 20 behaviours", 100, ["timed", "guarded", "misspelt"])
def states(folder: Path, count: int, kind: str) -> list[str | Run]:
    def state(item: int, n: int) -> Block:
        to = word((n + 1) % count)
        return {"name": word(n), "Transition": {"when": f"heat > {n + item}", "to": to} if kind == "guarded" and n
                else {"after": f"{item + 1}s", "to": slip(to) if kind == "misspelt" else to}}

    project(folder, {"Item": [{"id": f"machine_{item}", "Behaviour": {"State": [state(item, n) for n in range(count)]}} for item in range(20)]})
    return [Run("build", kind == "misspelt")]


@shape("recipes", 2000, ["chain", "star", "ring"])
def recipes(folder: Path, count: int, web: str) -> list[str | Run]:
    def recipe(n: int) -> Block:
        needs = range(1, count) if web == "star" and not n else [] if web == "star" else [(n + 1) % count]
        return {"Recipe": {"Ingredient": [{"item": word(need)} for need in needs]}} if needs and (web != "chain" or n + 1 < count) else {}

    project(folder, {"Item": [{"id": word(n), **({"found": "true"} if web == "star" or n + 1 == count else {}), **recipe(n)} for n in range(count)]})
    return ["check", f"show {word(0)}"]


@shape("loot", 2000, ["drops", "tables"])
def loot(folder: Path, count: int, kind: str) -> list[str | Run]:
    names = list(map(word, range(count)))
    top = {"Drop": [{"item": name} for name in names]} if kind == "drops" else {"Nested": [{"table": name} for name in names]}
    project(folder, {"Item": [{"id": "top", "Loot": top}, *({"id": name, "Loot": {"Drop": {"item": name}}} for name in names)]})
    return ["build", "show top"]


@shape("kinds of attachment and of piece", 2000)
def attachments(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": [{"id": word(n), "Slot": {"name": "rail", "accepts": word((n + 1) % count)}, "Attachment": {"tags": word(n)},
                               "Stat": {"name": word(n), "value": 1}, "Modifier": {"stat": word((n - 1) % count), "add": 1},
                               "Piece": {"fits": word(n), "Socket": {"name": "top", "type": word((n + 1) % count)}}} for n in range(count)]})
    return ["check"]


@shape("scenarios", 300)
def scenarios(folder: Path, count: int) -> list[str | Run]:
    project(folder, guns(count) | {"Scenario": [
        {"name": f"Shot {n}", "Spawn": {"item": word(n)}, "Target": {"name": "boar", "position": "0 0 2"}, "Step": {"send": "trigger"},
         "Expect": {"event": "fire"}} for n in range(count)]})
    return ["test"]


@shape("one scenario", 150, ["steps", "actors"])
def long_scenario(folder: Path, count: int, kind: str) -> list[str | Run]:
    if kind == "steps":
        body = {"Spawn": {"item": "gun"}, "Step": [{"at": f"{n / 10}s", "send": "trigger"} for n in range(count)],
                "Expect": [{"at": f"{n / 10}s", "event": "fire"} for n in range(count)]}
    else:
        body = {"Spawn": [{"item": "gun", "name": word(n), "position": f"{2 * n} 0 0"} for n in range(count)],
                "Target": [{"name": f"boar_{n}", "position": f"{2 * n} 0 5"} for n in range(count)],
                "Step": [{"who": word(n), "send": "trigger"} for n in range(count)],
                "Expect": [{"who": word(n), "event": "fire"} for n in range(count)]}
    project(folder, {"Item": GUN, "Scenario": {"name": "Long", **body}})
    return ["test"]


@shape("dependencies", 25, ["side by side", "in a chain"])
def dependencies(folder: Path, count: int, layout: str) -> list[str | Run]:
    for n in range(count):
        needed = range(max(n - 1, 0), n) if "chain" in layout else range(n if n + 1 == count else 0)
        items = [{"id": word(i), **({"extends": f"mod{n - 1}:{word(i)}"} if needed else {})} for i in range(20)]
        project(folder / f"mod{n}", {"Item": items}, id=f"mod{n}", dependencies={f"mod{other}": "*" for other in needed})
    return [f"build mod{count - 1}"]


@shape("icons", 300)
def icons(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": [{"id": word(n), "icon": f"icons/{n}.png"} for n in range(count)],
                     "Season": {"id": "winter", "Icon": [{"from": f"icons/{n}.png", "to": "icons/0.png"} for n in range(1, count)]}})
    for n in range(count):
        write(folder / f"icons/{n}.png", png((n % 256, n // 256, 0), 16))
    return ["build"]


@shape("generated items", 3000)
def generated(folder: Path, count: int) -> list[str | Run]:
    project(folder, {"Item": GUN}, generators=["guns.lua"])
    write(folder / "guns.lua", f'for n = 1, {count} do emit {{ Item = {{ id = "gun_" .. n, extends = "gun", weight = n }} }} end')
    return ["build"]


@shape("a schema", 500, ["components", "fields", "words"])
def schema(folder: Path, count: int, kind: str) -> list[str | Run]:
    names = list(map(word, range(count)))
    fields = {name: "number" for name in names} if kind == "fields" else {"heat": "number", "fuel": "Fuel"}
    components = {name.title(): {"fields": fields} for name in (names if kind == "components" else ["stove"])}
    write(folder / "schemas/game.ent", {"game": {"name": "studio", "extends": "sandbox"}, "components": components,
                                        "enums": {"Fuel": {"values": names if kind == "words" else ["wood"]}}})

    def items(spell: Callable[[str], str]) -> Block:
        return {"Item": [{"id": name, **({spell(name.title()): {"heat": 1}} if kind == "components"
                                         else {"Stove": {spell(name): 1} if kind == "fields" else {"fuel": spell(name)}})} for name in names]}

    project(folder, items(str), game="schemas")
    project(folder / "../misspelt", {"Item": items(slip)["Item"][:200]})
    return ["build", "schema export --for c", "schema export --for csharp", "schema docs -o manual", Run("check ../misspelt --game schemas", 1)]


@shape("a new project", 1)
def new(folder: Path, count: int) -> list[str | Run]:
    return ["new game game", "new rifle rifle", "test rifle", "explain", "man", "completions bash"]
