"""Prints bindings/Native.cs: every type and call of the runtime's public headers, declared for C#."""
import re
import sys
from dataclasses import dataclass
from pathlib import Path

PLAIN = {"void": "void", "bool": "bool", "char": "byte", "int": "int", "float": "float", "double": "double",
         "size_t": "UIntPtr", "uint8_t": "byte", "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint",
         "int64_t": "long", "uint64_t": "ulong"}
ONE_BYTE = "MarshalAs(UnmanagedType.U1)"
# These go on using a pointer, or give it back, so the marshaller's short-lived copy will not do.
KEPT_POINTERS = {("rift_bundle_open", "bytes"), ("rift_text_find", "key"), ("rift_swaps_apply", "name"),
                 ("rift_data_text", "otherwise")}
KEYWORDS = {"base", "checked", "event", "fixed", "in", "is", "lock", "object", "operator", "out", "params", "ref",
            "string"}


@dataclass
class Declaration:
    type: str
    stars: int
    name: str
    length: str | None
    is_const: bool


def parse(text: str) -> list[Declaration]:
    """`const char *a, *b`, `float min[3], max[3]`, or a pointer to a function."""
    if function := re.fullmatch(r"[^(]*\(\*(\w+)\)\(.*\)", text):
        return [Declaration("void", 1, function[1], None, False)]
    kind, rest = re.fullmatch(r"(?:struct )?(\w+)(.*)", re.sub(r"\bconst\b ?", "", text)).groups()
    parts = [re.fullmatch(r" *(\**) *(\w+)(?:\[(.+)\])?", part).groups() for part in rest.split(",")]
    return [Declaration(kind, len(stars), name, length, text.startswith("const")) for stars, name, length in parts]


def spelled(name: str) -> str:
    return "@" + name if name in KEYWORDS else name


class Translator:
    def __init__(self, source: str) -> None:
        self.defines = re.findall(r"^#define (RIFT_\w+) ([-\d.]+|UINT32_MAX)$", source, re.M)
        source = re.sub(r"/\*.*?\*/", "", source, flags=re.S)
        self.source = re.sub(r"\s+", " ", re.sub(r"^#.*", "", source, flags=re.M))
        self.structs = re.findall(r"typedef struct \w+ \{(.*?)\} (\w+);", self.source)
        self.enums = re.findall(r"typedef enum \w+ \{(.*?)\} (\w+);", self.source)
        self.types = PLAIN | {name: name for _, name in self.structs + self.enums}
        self.types |= {name: PLAIN[kind] for kind, name in re.findall(r"typedef (\w+_t) (\w+);", self.source)}
        self.owners = {word: name for body, name in self.enums for word in re.findall(r"(?:^|,) (\w+)", body)}

    def length(self, text: str) -> str:
        return f"(int){self.owners.get(text, 'Calls')}.{text}" if text.startswith("RIFT") else text

    def field(self, field: Declaration) -> str:
        kind = "IntPtr" if field.stars else self.types[field.type]
        if field.length:
            marshal = f"MarshalAs(UnmanagedType.ByValArray, SizeConst = {self.length(field.length)})"
            return f"[{marshal}] public {kind}[] {spelled(field.name)};"
        return f"{f'[{ONE_BYTE}] ' if kind == 'bool' else ''}public {kind} {spelled(field.name)};"

    def parameter_type(self, call: str, parameter: Declaration, following: Declaration | None) -> str:
        kind = self.types.get(parameter.type)
        direction = "[In]" if parameter.is_const else "[In, Out]"
        if not parameter.stars and not parameter.length:
            return f"[{ONE_BYTE}] bool" if kind == "bool" else kind
        if (call, parameter.name) in KEPT_POINTERS or parameter.name == "context":
            return "IntPtr"
        if following and following.type == "size_t" and not following.stars and kind and parameter.type != "char" \
                and following.name in ("size", "count", "capacity", "budget"):
            return f"{direction} {'IntPtr' if parameter.stars > 1 else 'byte' if kind == 'void' else kind}[]"
        if parameter.stars > 1:
            return "[In] IntPtr[]" if following and following.name == "count" else "ref IntPtr"
        if parameter.type == "char":
            return "[MarshalAs(UnmanagedType.LPUTF8Str)] string"
        if parameter.length:
            return f"{direction} {kind}[]"
        if kind in (None, "void") or (call.endswith("free_mesh") and kind):
            return "IntPtr"
        return f"[{ONE_BYTE}] ref bool" if kind == "bool" else f"{direction} ref {kind}"

    def signature(self, start: str, head: str, parameters: str) -> str:
        result = parse(head)[0]
        listed = [parse(part.strip())[0] for part in parameters.split(",") if part != "void"]
        types = [self.parameter_type(result.name, *pair) for pair in zip(listed, [*listed[1:], None])]
        kind = "IntPtr" if result.stars else self.types[result.type]
        arguments = ", ".join(f"{type} {spelled(parameter.name)}" for type, parameter in zip(types, listed))
        return f"{f'[return: {ONE_BYTE}] ' if kind == 'bool' else ''}{start} {kind} {result.name}({arguments});"

    def lines(self) -> list[str]:
        lines = []
        for body, name in self.enums:
            lines += [f"public enum {name}", "{", *(f"\t{word.strip()}," for word in body.split(",") if word.strip()),
                      "}", ""]
        for body, name in self.structs:
            fields = [field for part in body.split(";") if part.strip() for field in parse(part.strip())]
            lines += [f"public struct {name}", "{", *(f"\t{self.field(field)}" for field in fields), "}", ""]
        for head, parameters in re.findall(r"typedef ([\w *]+)\(([^()]*)\);", self.source):
            lines += ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                      self.signature("public delegate", head, parameters), ""]
        lines += ["public static class Calls", "{", '\tconst string Library = "riftmod";']
        for name, value in self.defines:
            kind = "double" if "." in value else "uint" if value == "UINT32_MAX" else "int"
            lines.append(f"\tpublic const {kind} {name} = {value.replace('UINT32_MAX', 'uint.MaxValue')};")
        for head, parameters in re.findall(r"RIFT_API ([\w *]+)\(([^()]*)\);", self.source):
            lines += ["", "\t[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
                      "\t" + self.signature("public static extern", head, parameters)]
        return [*lines, "}"]


def main(folder: str) -> None:
    headers = sorted(Path(folder).glob("*.h"), key=lambda header: (header.name != "runtime.h", header.name))
    source = "".join(header.read_text(encoding="utf-8") for header in headers)
    body = ["using System;", "using System.Runtime.InteropServices;", "", *Translator(source).lines()]
    print("// The runtime's C calls, which the headers in riftmod/ describe. Written by `make bindings`.")
    print("namespace Riftmod.Native", "{", *(f"\t{line}".rstrip() for line in body), "}", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
