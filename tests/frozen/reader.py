"""A second reader of bundles, which follows docs/bundle-format.md and shares no code with the runtime."""
import ctypes
import ctypes.util
import struct

XXHASH = ctypes.CDLL(ctypes.util.find_library("xxhash"))
XXHASH.XXH3_64bits.restype = ctypes.c_uint64


def checksum(data):
    return XXHASH.XXH3_64bits(data, ctypes.c_size_t(len(data)))


def text_at(data, at):
    return data[at:data.index(0, at)].decode()


def padded(size, to):
    return -(-size // to) * to


def value_of(kind, count, record, word_at):
    word, = struct.unpack_from("<i", record, word_at)
    if kind == 4:
        return text_at(record, word // 2)
    if kind == 5:
        return list(struct.unpack_from(f"<{count}d", record, word // 2))
    if not word & 1:
        return struct.unpack_from("<" + "?qd"[kind - 1], record, word // 2)[0]
    return (bool(word >> 1), word >> 1, *struct.unpack("<f", struct.pack("<i", word - 1)))[kind - 1]


class Bundle:
    def __init__(self, data):
        magic, version, count, size, directory_sum, _, header_sum = struct.unpack_from("<8sIIQQQQ", data)
        directory = data[size - 48 * count:]
        assert (magic, version, size) == (b"\x89RIFT\r\n\x1a", 1, len(data))
        assert (header_sum, directory_sum) == (checksum(data[:40]), checksum(directory))
        self.sections, self.content_hash = {}, 0
        for kind, _, _, offset, size, digest, content_hash in struct.iter_unpack("<4sIQQQQQ", directory):
            section = self.sections[kind.decode()] = data[offset:offset + size]
            sums = b"".join(struct.pack("<Q", checksum(section[at:at + 4096])) for at in range(0, size, 4096))
            assert data.startswith(sums, offset + padded(size, 16)) and checksum(sums) == digest
            if content_hash:
                self.content_hash = checksum(struct.pack("<QQ", self.content_hash, content_hash)) or 1

    def manifest(self):
        data = self.sections["MANI"]
        _, *places, _, _, count = struct.unpack_from("<Q7I3I", data)
        names = ("id", "name", "description", "author", "game", "language", "version")
        needs = [{"id": text_at(data, name), "versions": text_at(data, versions)}
                 for _, _, name, versions in struct.iter_unpack("<QQII", data[48:48 + 24 * count])]
        return {name: text_at(data, at) for name, at in zip(names, places)} | {"dependencies": needs}

    def find(self, kind, key):
        """Where the record starts, where its body does, and where it ends."""
        data, key = self.sections[kind], key.encode()
        records_size, _, slot_count, _ = struct.unpack("<4I", data[-16:])
        wanted = checksum(key) % 2**32
        for probe in range(256):
            found, at = struct.unpack_from("<II", data, records_size + (wanted + probe) % slot_count * 8)
            if not at:
                break
            size, key_size = struct.unpack_from("<II", data, at - 8)
            if found == wanted and data[at:at + key_size] == key:
                return at - 8, at + padded(key_size + 1, 8), at - 8 + size
        raise KeyError(key)

    def cell(self, at, record, words_at):
        """A cell's name, and its value in a record."""
        shapes, layout = self.sections["SHAP"], self.sections["LAYT"]
        field, kind, _, _, place, count = struct.unpack_from("<HBBIII", shapes, at)
        name = text_at(shapes, at + 16) if kind & 128 else text_at(layout, *struct.unpack_from("<I", layout, 8 + 16 * field))
        kind &= 127
        if kind == 8:
            return self.cell(at + place, record, words_at)
        if kind in (6, 7):
            children = [self.cell(at + place + 16 * i, record, words_at) for i in range(count)]
            return name, dict(children) if kind == 7 else [value for _, value in children]
        return name, value_of(kind, count, record, words_at + 4 * place) if kind else None

    def top_cell(self, kind, key, place):
        start, body, end = self.find(kind, key)
        shape, = struct.unpack_from("<I", self.sections[kind], body)
        return self.cell(shape + place, self.sections[kind][start:end], body - start + 8)[1]

    def values(self, key, kind="DEFS"):
        return self.top_cell(kind, key, 8)

    def removals(self, key):
        return self.top_cell("PTCH", key, 24)

    def translations(self, key):
        _, start, end = self.find("TEXT", key)
        parts = self.sections["TEXT"][start:end].rstrip(b"\0").decode().split("\0")
        return dict(zip(parts[::2], parts[1::2]))

    def asset(self, name):
        offset, size = struct.unpack_from("<QQ", self.sections["ASET"], self.find("ASET", name)[1])
        return self.sections["BLOB"][offset:offset + size]
