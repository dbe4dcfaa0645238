"""A bundle with a number of everything, for sweep/calls.c. Its lists have a hundredth as many entries."""
from pathlib import Path

from scenes import Scene, png
from sweep.items import GUN, project
from sweep.levels import mission, write_maze
from sweep.maps import spot
from syntaxes import Block, write

BASE: Block = GUN | {
    "icon": "icon.png", "Point": {"name": "muzzle", "position": "0 0 1"}, "Explosion": {"radius": 6, "damage": 1},
    "Slot": {"name": "rail", "accepts": "optic", "default": "scope"},
    "Behaviour": GUN["Behaviour"] | {"Transition": [{"on": "use", "do": "aim"}, {"on": "alternate", "do": "explode"}]}}
SCOPE: Block = {"id": "scope", "Attachment": {"tags": "optic"}, "Modifier": {"stat": "Projectile.damage", "add": 1}}
CAR: Block = {"id": "car", "Vehicle": {"mass": 900, "power": 50, "Wheel": [{"name": name, "position": "0 0 0"} for name in "abcd"]}}


def wide_item(names: list[str]) -> Block:
    return {"id": "wide", "tag": names, "Loot": {"Drop": [{"item": name} for name in names]}, "Recipe": {"Ingredient": {"item": "gun_0"}},
            "Piece": {"fits": names[-1], "Socket": [{"name": name, "type": name} for name in names]},
            "Match": {"map": names, "Rule": [{"name": name, "value": 4} for name in [*names, "players"]]}}


def make_map(count: int) -> Scene:
    scene = Scene()
    look = {"baseColorTexture": scene.texture(png((1, 2, 3), 4))}
    mesh = scene.box(attributes={"TEXCOORD_0": [0.5] * 48}, material=scene.add("materials", pbrMetallicRoughness=look))
    for number in range(count):
        scene.node("DetailObject", mesh=mesh, translation=spot(number, count, 8))
        scene.node("spawn", translation=spot(number, count, 8), **({} if number % 100 else {"mesh": mesh}))
    return scene


def make_project(folder: Path, count: int) -> None:
    guns = [f"gun_{number}" for number in range(count)]
    few = guns[:count // 100 + 1]
    items = [{"id": gun, "extends": "gun", "name": f"mod:{gun}", "weight": 1 + number % 9} for number, gun in enumerate(guns)]
    project(folder, {"Item": [BASE, SCOPE, CAR, wide_item(few), *items], "Mission": mission("walk", len(few)),
                     "Season": {"id": "winter", "Swap": [{"from": f"mod:{gun}", "to": "snow"} for gun in few]}},
            texts=["texts.csv"], maps=[{"scene": "map.glb", "colliders": "box", "instanced": True},
                                       {"scene": write_maze(folder, count // 20), "colliders": "box", "acoustics": True}])
    write(folder / "texts.csv", "en,de\n" + "".join(f"mod:{gun},Nr. {gun}\n" for gun in guns))
    write(folder / "icon.png", png((1, 2, 3), 4))
    write(folder / "map.glb", make_map(count).glb())
