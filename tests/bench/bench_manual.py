"""`riftmod schema docs` and `schema export` on a usual game and on one ten times its size, beside `check`."""
import json
import random
import shutil
from pathlib import Path

from measure import RIFTMOD, WORK, print_table, side_by_side

FOLDER = WORK / "manual"
FIELDS_OF_A_COMPONENT = 20


def make_project(folder: Path, component_count: int, file_count: int) -> None:
    chance = random.Random(1)
    components = {f"Part{i}": {"fields": {f"field_{k}": {"type": "number", "min": -i - k, "doc": f"Number {k} of part {i}."}
                                          for k in range(FIELDS_OF_A_COMPONENT)}} for i in range(component_count)}
    (folder / "schemas").mkdir(parents=True)
    (folder / "items").mkdir()
    (folder / "riftmod.json").write_text(json.dumps({"id": "big", "game": "schemas"}))
    (folder / "schemas/game.json").write_text(json.dumps({"game": {"name": "big", "extends": "sandbox"}, "components": components}))
    for number in range(file_count):
        text = ""
        for i in range(10):
            text += f'Item\n{{\n\tid "item_{number}_{i}"\n\tfound "true"\n'
            for part in chance.sample(range(component_count), 4):
                values = "".join(f'\t\tfield_{k} "{chance.randrange(500)}"\n' for k in range(FIELDS_OF_A_COMPONENT // 2))
                text += f"\tPart{part}\n\t{{\n{values}\t}}\n"
            text += "}\n"
        (folder / f"items/{number}.ent").write_text(text)


def main() -> None:
    rows = []
    for component_count, file_count in ((150, 300), (1500, 3000)):
        shutil.rmtree(FOLDER, ignore_errors=True)
        make_project(FOLDER, component_count, file_count)
        costs = side_by_side([[RIFTMOD, *words.split(), FOLDER] for words in ("schema export", "schema docs", "check")], runs=3)
        rows.append([f"{component_count * FIELDS_OF_A_COMPONENT:,}", f"{file_count * 10:,}",
                     *(f"{cost.seconds:.2f} s, {cost.peak_mib:.0f} MiB" for cost in costs)])
    shutil.rmtree(FOLDER)
    print_table("A game's manual and its schemas for editors", ["Fields", "Items", "schema export", "schema docs", "check"], rows)


if __name__ == "__main__":
    main()
