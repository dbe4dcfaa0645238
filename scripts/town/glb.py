"""Writes meshes and nodes as a binary glTF file."""
import json
import struct
from typing import Any

from shapes import Mesh, Vertex

Json = dict[str, Any]

FLOAT, UNSIGNED_BYTE, UNSIGNED_SHORT = 5126, 5121, 5123
VERTICES, INDICES = 34962, 34963


def linear_rgba(colour: int) -> list[int]:
    return [round(255 * (channel / 255) ** 2.2) for channel in colour.to_bytes(3, "big")] + [255]


class Glb:
    def __init__(self, textures: dict[str, bytes | str]) -> None:
        """A texture is the bytes of a PNG file, or the URI of one."""
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.binary = bytearray()
        self.meshes: dict[int, int] = {}
        self.materials = {name: self.material(name, png) for name, png in textures.items()}

    def add(self, kind: str, entry: Json) -> int:
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, data: bytes, **more: int) -> int:
        start = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": start, "byteLength": len(data), **more})

    def material(self, name: str, png: bytes | str) -> int:
        source = {"uri": png} if isinstance(png, str) else {"mimeType": "image/png", "bufferView": self.view(png)}
        image = self.add("images", {"name": name, **source})
        surface = {"baseColorTexture": {"index": self.add("textures", {"source": image})}, "metallicFactor": 0}
        return self.add("materials", {"name": name, "pbrMetallicRoughness": surface})

    def accessor(self, rows: list[Any], component: int, target: int = VERTICES, **more: Any) -> int:
        code, width = {FLOAT: "f", UNSIGNED_BYTE: "B", UNSIGNED_SHORT: "H"}[component], len(rows[0])
        view = self.view(b"".join(struct.pack(f"<{width}{code}", *row) for row in rows), target=target)
        shape = "SCALAR" if width == 1 else f"VEC{width}"
        return self.add("accessors", {"bufferView": view, "componentType": component, "count": len(rows),
                                      "type": shape, **more})

    def primitive(self, texture: str, polygons: list[list[Vertex]]) -> Json:
        vertices: list[Vertex] = []
        indices = []
        for polygon in polygons:
            indices += [[len(vertices) + k] for i in range(2, len(polygon)) for k in (0, i - 1, i)]
            vertices += polygon
        positions = [[round(1024 * axis) / 1024 for axis in vertex.position] for vertex in vertices]
        bounds = {"min": list(map(min, *positions)), "max": list(map(max, *positions))}
        attributes = {"POSITION": self.accessor(positions, FLOAT, **bounds)}
        primitive = {"attributes": attributes, "indices": self.accessor(indices, UNSIGNED_SHORT, INDICES)}
        if texture:
            primitive["material"] = self.materials[texture]
            attributes["NORMAL"] = self.accessor([[round(n, 4) for n in v.normal] for v in vertices], FLOAT)
            attributes["TEXCOORD_0"] = self.accessor([[round(256 * t) / 256 for t in v.uv] for v in vertices], FLOAT)
            attributes["COLOR_0"] = self.accessor([linear_rgba(v.colour) for v in vertices], UNSIGNED_BYTE,
                                                  normalized=True)
        return primitive

    def mesh(self, mesh: Mesh) -> int:
        if id(mesh) not in self.meshes:
            primitives = [self.primitive(*part) for part in mesh.faces.items()]
            self.meshes[id(mesh)] = self.add("meshes", {"name": mesh.name, "primitives": primitives})
        return self.meshes[id(mesh)]

    def node(self, parent: int | None, **fields: Any) -> int:
        index = self.add("nodes", {key: value for key, value in fields.items() if value is not None})
        if parent is None:
            self.json["scenes"][0]["nodes"].append(index)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def sun(self) -> None:
        self.json["extensionsUsed"] = ["KHR_lights_punctual"]
        sun = {"type": "directional", "color": [1, 0.93, 0.8], "intensity": 3}
        self.json["extensions"] = {"KHR_lights_punctual": {"lights": [sun]}}
        self.node(None, name="Sun", rotation=[-0.339, 0.393, 0.158, 0.84],
                  extensions={"KHR_lights_punctual": {"light": 0}})

    def to_bytes(self) -> bytes:
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.binary)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body) + len(self.binary)) + body + self.binary
