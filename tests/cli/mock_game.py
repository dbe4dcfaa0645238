"""A small installed game for the tests of native output, and a reader of brace files that shares no code with riftmod."""
import re
import zipfile

from harness import CliTest

RARITIES = ("", "_advanced", "_superior", "_extreme")
CATEGORY = "gui/menu/research/category_weapons_equipment"


def braces(text):
    """Lays out text in which `;` ends a line."""
    lines, depth = [], 0
    for part in filter(None, map(str.strip, re.split(r"[;\n]", re.sub(r"([{}])", r";\1;", text)))):
        depth -= part == "}"
        lines.append("\t" * depth + part + "\n")
        depth += part == "{"
    return "".join(lines)


def parse(text):
    """A list of (key, value, children)."""
    stack, line = [[]], []
    for token in re.findall(r'"[^"\n]*"|//[^\n]*|[{}\n]|(?:(?!//)[^\s{}"])+', text + "\n"):
        if token not in "{}\n":
            line += [] if token.startswith("//") else [token.strip('"')]
            continue
        if line:
            stack[-1].append((line[0], " ".join(line[1:]), []))
        line = []
        if token == "{":
            stack.append(stack[-1][-1][2])
        elif token == "}":
            stack.pop()
    return stack[0]


def find(nodes, *keys):
    """The children of every node at the end of a path of keys."""
    found = [children for key, _, children in nodes if key == keys[0]]
    return [inner for children in found for inner in find(children, *keys[1:])] if keys[1:] else found


def values(nodes):
    return {key: value for key, value, children in nodes if not children}


def stat(name, features, low, high, default=None):
    return (f'WeaponStatDef {{ {f"default_value {default};" if default else ""} max_value {high}; min_value {low};'
            f'stat_features "{features}"; stat_type "{name}" }}')


def game_files():
    weapon = """EntityBlueprint { name "items/weapons/shotgun"
        MeshDesc { mesh "meshes/gun.mesh"; material "gun" }
        WeaponMovementDataComponent { attack_movement_factor "1.00" }
        BurstWeaponComponent { ammo_blueprint "shot"; burst_rate "0.2" }
        EffectDesc { EffectGroup { group "loot"; enabled "0" } EffectGroup { group "laser_pointer"; enabled "1" } } }
        EntityBlueprint { name "shot" } EntityBlueprint { name "slug" }"""
    stats = costs = nodes = ""
    for rank, rarity in enumerate(RARITIES, 1):
        name = f"items/weapons/shotgun{rarity}"
        weapon += f'EntityBlueprint {{ name "{name}"; base_blueprint "items/weapons/shotgun" }}' if rarity else ""
        weapon += f"""EntityBlueprint {{ name "{name}_item"
            InventoryItemDesc {{ type "range_weapon"; name "gui/shotgun"; holding_pose "range"; item_bp "{name}"
                icon "gun"; bigger_icon "gun"; predict 1 }}
            LuaDesc {{ script "lua/gun.lua"; database {{ pause float:"0.5" }} }} WeaponItemDesc {{ }} CostDesc }}"""
        stats += f"""{name}_item {{ WeaponItemDesc {{ ammo_storage "ammo_mech_high_caliber"; damage_type "physical"
            {f'rarity "{rarity[1:].upper()}"' if rarity else ""}
            stat_def_vec {{ {stat("DAMAGE_VALUE", "BASE_DEFAULT|MODABLE", 12 * rank, 15 * rank, 10 * rank)}
                {stat("AMMO_SPREAD", "BASE_MINMAX|HIDDEN", 20, 20)} {stat("DAMAGE_SPLASH", "MODABLE", 1, 2)} }} }} }}"""
        costs += f'{name}_item {{ CostDesc {{ account {{ ResearchCost {{ count {70 * rank}; resource "steel" }} }} }} }}'
        nodes += f"""ResearchNode {{ research_name "gui/research/guns{rarity}"; position {{ x {rank}; y 100 }}
            research_costs {{ ResearchCost {{ count {rank}; resource "download" }} }}
            research_awards {{ ResearchAward {{ blueprint "{name}_item" }} }} }}"""
    research = f'Research {{ categories {{ ResearchTree {{ category "{CATEGORY}"; nodes {{ {nodes} }} }} }} }}'
    resources = ("steel", "carbonium", "download", "ammo_mech_high_caliber")
    files = {
        "entities/items/weapons/shotgun.ent": weapon,
        "scripts/blueprint_tables/weapon_stats.dat": stats,
        "scripts/blueprint_tables/crafting_table.dat": f"EntityBlueprints {{ {costs} }}",
        "scripts/blueprint_tables/weapon_charge_factors.dat":
            'items/weapons/shotgun { Vector_ChargeLevel { ChargeLevel { name "one"; damage_value_factor 1.5 } } }',
        "scripts/research/research_tree.rt": research,
        "scripts/research/research_tree_survival.rt": research,
        "scripts/resources/all.resource": "".join(f'GameplayResourceDef {{ id "{id}" }}' for id in resources),
        "materials/scripts/gui.material": "material gui/default { } material gun : gui/default { }",
    }
    texts = ";ENGLISH;POLISH;RUSSIAN;FRENCH;GERMAN;SPANISH;BRASILIAN;CHINESE_SP;JAPANESE;KOREAN\n"
    return {**{path: braces(text) for path, text in files.items()}, "meshes/gun.mesh": "", "lua/gun.lua": "",
            "gui/game_localizations.csv": texts + "".join(f"{key};Text;;;;;;;;;\n" for key in (CATEGORY, "gui/shotgun"))}


class GameTest(CliTest):
    def install_game(self, files, pack="00_data.zip"):
        (self.dir / "game/packs").mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(self.dir / "game/packs" / pack, "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        self.env["RIFTMOD_PACKS"] = "game/packs"

    def project(self, files, **settings):
        self.write("mod/riftmod.json", {"id": "mod", "game": "riftbreaker", **settings})
        for path, content in files.items():
            self.write(f"mod/{path}", content)

    def built(self, path):
        return (self.dir / "mod/build/mod" / path).read_bytes().decode()

    def contents(self, folder):
        top = self.dir / folder
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}
