"""Writing glTF scenes and reading baked ones, for the tests and benchmarks of the bake."""
import base64
import json
import mmap
import struct
import zlib
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Json = dict[str, Any]
Point = tuple[float, ...]

TYPE_CODES = {5120: "b", 5121: "B", 5122: "h", 5123: "H", 5125: "I", 5126: "f"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def box_arrays(size: Point = (2, 2, 2), centre: Point = (0, 0, 0)) -> tuple[list[float], list[float], list[int]]:
    """Positions, normals and indices of a flat-shaded box."""
    positions, normals, indices = [], [], []
    for face in range(6):
        axis, sign = face // 2, face % 2 * 2 - 1
        for u, v in (-1, -1), (1, -1), (1, 1), (-1, 1):
            positions += [centre[k] + (sign, u * sign, v)[(k - axis) % 3] * size[k] / 2 for k in range(3)]
            normals += [sign if k == axis else 0 for k in range(3)]
        indices += [4 * face + corner for corner in (0, 1, 2, 0, 2, 3)]
    return positions, normals, indices


def png(rgb: Sequence[int], side: int = 1) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + bytes(rgb) * side) * side
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class Scene:
    """A glTF file being put together. Each method that adds an element gives its index."""

    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.binary = bytearray()

    def add(self, kind: str, **element: Any) -> int:
        self.json.setdefault(kind, []).append(element)
        return len(self.json[kind]) - 1

    def uses(self, *extensions: str) -> None:
        self.json.setdefault("extensionsUsed", []).extend(extensions)

    def view(self, data: bytes, **more: Any) -> int:
        offset = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **more)

    def accessor(self, values: Sequence[float], kind: str, component: int = 5126, bounded: bool = False,
                 **more: Any) -> int:
        stored, width = array(TYPE_CODES[component], values), WIDTHS[kind]
        if bounded:
            more.update(min=[min(stored[k::width]) for k in range(width)],
                        max=[max(stored[k::width]) for k in range(width)])
        return self.add("accessors", bufferView=self.view(stored.tobytes()), componentType=component, type=kind,
                        count=len(stored) // width, **more)

    def primitive(self, positions: Sequence[float], indices: Sequence[int] | None = None,
                  attributes: dict[str, Sequence[float]] | None = None, **more: Any) -> Json:
        count = len(positions) // 3
        stored = {"POSITION": self.accessor(positions, "VEC3", bounded=True)}
        for name, values in (attributes or {}).items():
            width = len(values) // count
            stored[name] = self.accessor(values, f"VEC{width}" if width > 1 else "SCALAR")
        if indices is not None:
            more["indices"] = self.accessor(indices, "SCALAR", 5125 if count > 65535 else 5123)
        return {"attributes": stored, **more}

    def box(self, size: Point = (2, 2, 2), centre: Point = (0, 0, 0),
            attributes: dict[str, Sequence[float]] | None = None, **more: Any) -> int:
        positions, normals, indices = box_arrays(size, centre)
        primitive = self.primitive(positions, indices, {"NORMAL": normals, **(attributes or {})}, **more)
        return self.add("meshes", primitives=[primitive])

    def texture(self, image: bytes) -> Json:
        source = self.add("images", bufferView=self.view(image), mimeType="image/png")
        return {"index": self.add("textures", source=source)}

    def node(self, name: str, parent: int | None = None, **more: Any) -> int:
        index = self.add("nodes", name=name, **more)
        if parent is None:
            self.json["scenes"][0]["nodes"].append(index)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def gltf(self) -> str:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        return json.dumps({"buffers": [{"byteLength": len(self.binary), "uri": uri}], **self.json}, indent=1)

    def glb(self) -> bytes:
        text = json.dumps({"buffers": [{"byteLength": len(self.binary)}], **self.json}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.binary), len(text), b"JSON")
        return header + text + struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary


class Glb:
    """A GLB file without sparse accessors. Close it before the file is replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        size = struct.unpack_from("<I", self.data, 12)[0]
        self.json: Json = json.loads(self.data[20:20 + size])
        self.binary_start = 28 + size

    def close(self) -> None:
        self.data.close()

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        uri, start = self.json["buffers"][view["buffer"]].get("uri"), view.get("byteOffset", 0)
        if uri:
            return (self.path.parent / unquote(uri)).read_bytes()[start:start + view["byteLength"]]
        return self.data[self.binary_start + start:self.binary_start + start + view["byteLength"]]

    def values(self, index: int, first: int = 0, count: int | None = None) -> array:
        """Some or all elements of a packed accessor, as one flat array."""
        accessor = self.json["accessors"][index]
        values = array(TYPE_CODES[accessor["componentType"]])
        size = values.itemsize * WIDTHS[accessor["type"]]
        start = self.binary_start + self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        start += accessor.get("byteOffset", 0) + first * size
        values.frombytes(self.data[start:start + size * (accessor["count"] if count is None else count)])
        return values

    def elements(self, index: int) -> list[Point]:
        values, width = self.values(index), WIDTHS[self.json["accessors"][index]["type"]]
        return [tuple(values[i:i + width]) for i in range(0, len(values), width)]

    def named(self, name: str) -> Json:
        (node,) = (node for node in self.json["nodes"] if node.get("name") == name)
        return node

    @property
    def grid(self) -> Json:
        return self.named("DetailGrid")["extras"]["rift_grid"]

    def merged(self, layer: str) -> Iterator[tuple[Json, Json]]:
        """Each primitive of a layer, with its node."""
        for node in self.json["nodes"]:
            if node.get("extras", {}).get("rift_layer") == layer:
                yield from ((node, primitive) for primitive in self.json["meshes"][node["mesh"]]["primitives"])

    def triangles(self, layer: str) -> list[list[Point]]:
        """In the world."""
        found = []
        for node, primitive in self.merged(layer):
            points = [tuple(a + b for a, b in zip(point, node["translation"]))
                      for point in self.elements(primitive["attributes"]["POSITION"])]
            indices = self.values(primitive["indices"])
            found += [[points[index] for index in indices[i:i + 3]] for i in range(0, len(indices), 3)]
        return found

    def cells(self, layer: str) -> dict[tuple[int, int], int]:
        """The triangles in each cell of a layer, by the cell's place in the world."""
        grid, counts = self.grid, {}
        for node, primitive in self.merged(layer):
            row, column = divmod(node["extras"]["rift_cell"], grid["columns"])
            x, z = (round(corner / grid["cell_size"]) for corner in grid["origin"])
            key = (x + column, z + row)
            counts[key] = counts.get(key, 0) + self.json["accessors"][primitive["indices"]]["count"] // 3
        return counts
