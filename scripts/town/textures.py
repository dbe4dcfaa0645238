"""The town's textures. All but the window are grey and tile, and take their colour from the vertices."""
import random
import struct
import zlib
from collections.abc import Callable

SIZE = 128

Shade = Callable[[int, int], float]


def png(rows: list[bytes], colour_type: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", SIZE, SIZE, 8, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def grey(shade: Shade) -> bytes:
    """With 64 levels, which halves the file."""
    return png([bytes(4 * round(63 * min(max(shade(x, y), 0), 1)) for x in range(SIZE)) for y in range(SIZE)], 0)


def chance(*key: object) -> float:
    return random.Random(repr(key)).random()


def noise(across: int, down: int) -> Shade:
    """Smooth, from -1 to 1, with this many bumps each way."""
    knots = [[2 * chance(across, down, i, j) - 1 for i in range(across)] for j in range(down)]

    def shade(x: int, y: int) -> float:
        (i, u), (j, v) = divmod(x * across / SIZE, 1), divmod(y * down / SIZE, 1)
        top, bottom = ((1 - u) * row[int(i)] + u * row[int(i + 1) % across]
                       for row in (knots[int(j)], knots[int(j + 1) % down]))
        return (1 - v) * top + v * bottom

    return shade


def courses(width: int, height: int, stone: Callable[[float, float], float], spread: float) -> bytes:
    """Rows of stones, each row half a stone along. `stone` shades one by coordinates from 0 to 1."""
    grain = noise(32, 32)

    def shade(x: int, y: int) -> float:
        row, v = divmod(y, height)
        column, u = divmod((x + row % 2 * width // 2) % SIZE, width)
        return stone((u + 0.5) / width, (v + 0.5) / height) - spread * chance(width, row, column) + 0.03 * grain(x, y)

    return grey(shade)


def mottled(base: float, strength: float, *layers: Shade) -> bytes:
    return grey(lambda x, y: base + strength * sum(layer(x, y) for layer in layers))


def planks() -> bytes:
    grain = noise(64, 4)
    return grey(lambda x, y: 0.55 if x % 16 == 0 else 0.95 - 0.15 * chance(x // 16) + 0.06 * grain(x, y))


def window() -> bytes:
    def colour(x: int, y: int) -> tuple[int, int, int]:
        if min(x, y, SIZE - 1 - x, SIZE - 1 - y) < 9 or abs(x - 63.5) < 4 or abs(y - 46) < 3:
            return 238, 234, 224
        if min(x, SIZE - 1 - x) < 34 - y // 6:
            return (196, 186, 166) if x // 4 % 2 else (176, 166, 148)
        glint = 22 if (x + y) % 90 < 20 else 0
        return 84 - y // 3 + glint, 116 - y // 3 + glint, 146 - y // 3 + glint

    return png([bytes(channel for x in range(SIZE) for channel in colour(x, y)) for y in range(SIZE)], 2)


def make_textures() -> dict[str, bytes]:
    return {
        "plaster": mottled(0.92, 0.018, noise(4, 4), noise(16, 16), noise(64, 64)),
        "brick": courses(32, 16, lambda u, v: 0.68 if u < 0.06 or v < 0.12 else 0.98, 0.16),
        "tiles": courses(16, 16, lambda u, v: 0.62 + 0.4 * v - 0.9 * (u - 0.5) ** 2, 0.12),
        "cobbles": courses(16, 16, lambda u, v: 0.98 - 3.4 * ((u - 0.5) ** 4 + (v - 0.5) ** 4), 0.18),
        "paving": courses(64, 32, lambda u, v: 0.72 if u < 0.02 or v < 0.04 else 0.96, 0.08),
        "planks": planks(),
        "leaves": mottled(0.82, 0.075, noise(8, 8), noise(32, 32), noise(64, 64)),
        "window": window(),
    }
