"""`riftmod pack --for zip` beside `zip -6` on the same files. riftmod's time includes its check of the mod.

PACK_MOD names a mod of your own to time as well. It must have no errors outside its baseline.
"""
import math
import os
import random
import shutil
import struct
import sys
import zipfile
from pathlib import Path

from bench_check import as_ent, blueprint
from measure import RIFTMOD, WORK, print_table, run_once, side_by_side

FOLDER = WORK / "pack"


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def texture(chance: random.Random, side: int) -> bytes:
    """DXT1 blocks: colours that drift, flat patches, and noise in the rest."""
    blocks, colour = [], chance.randrange(1 << 16)
    while len(blocks) < side * side // 16:
        colour = (colour + chance.choice((0, 0, 1, 32, 2048, -1, -32, -2048))) & 0xFFFF
        if chance.random() < 0.02:
            blocks += [struct.pack("<HHI", colour, colour, 0)] * chance.randrange(60)
        blocks.append(struct.pack("<HHI", colour, colour // 2, chance.getrandbits(32)))
    return b"DDS " + bytes(124) + b"".join(blocks)


def make_usual_mod(folder: Path) -> None:
    chance = random.Random(1)
    for number in range(400):
        text = "".join(as_ent({"EntityBlueprint": blueprint("buildings", number * 12 + i, chance)}) for i in range(12))
        write(folder / f"entities/building_{number}.ent", text.encode())
    for number in range(300):
        write(folder / f"materials/textures/kind_{number}.dds", texture(chance, chance.choice((128, 256, 512, 1024))))


def make_one_large_file(folder: Path) -> None:
    """Vertices of a rolling terrain: position, normal and texture coordinates."""
    rows = []
    for z in range(1200):
        heights = [round(8 * math.sin(x / 37) * math.cos(z / 53) + math.sin(x * z), 2) for x in range(1200)]
        rows.append(b"".join(struct.pack("<8f", x, y, z, y / 20, 1, 0, x / 16, z / 16) for x, y in enumerate(heights)))
    write(folder / "meshes/terrain.mesh", b"".join(rows))


def compare(name: str, mod: Path) -> list[object]:
    out, names, theirs = FOLDER / "out", FOLDER / "names.txt", FOLDER / "theirs.zip"
    pack = [RIFTMOD, "pack", mod, "--for", "zip", "-o", out]
    run_once(pack)
    ours = next(out.glob("*.zip"))
    with zipfile.ZipFile(ours) as archive:
        members = archive.infolist()
        if any(archive.read(member) != (mod / member.filename).read_bytes() for member in members):
            sys.exit(f"the zip of {mod} differs from its files")
    names.write_text("".join(f"{member.filename}\n" for member in members))
    # Without folders and extra fields, which would only make its zip larger.
    peer = ["sh", "-c", 'cd "$1" && zip -q -6 -X -D -nw "$2" -@ < "$3"', "sh", mod, theirs, names]
    costs = side_by_side([pack, peer], runs=3, before=lambda: theirs.unlink(missing_ok=True))
    return [name, len(members), f"{sum(member.file_size for member in members) / 1e6:.0f}", f"{costs[0].seconds:.2f}",
            f"{costs[1].seconds:.2f}", f"{costs[1].seconds / costs[0].seconds:.1f}x", ours.stat().st_size,
            theirs.stat().st_size, f"{costs[0].peak_mib:.0f}"]


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    make_usual_mod(FOLDER / "usual")
    make_one_large_file(FOLDER / "large")
    mods = {"Blueprints and textures": FOLDER / "usual", "One large mesh": FOLDER / "large"}
    if "PACK_MOD" in os.environ:
        mods[Path(os.environ["PACK_MOD"]).name] = Path(os.environ["PACK_MOD"]).resolve()
    print_table("Packing a mod (target: 2.5 times as fast as zip -6, and no larger)",
                ["Mod", "Files", "MB", "riftmod s", "zip s", "Speed", "riftmod bytes", "zip bytes", "Peak MiB"],
                [compare(name, mod) for name, mod in mods.items()])
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
