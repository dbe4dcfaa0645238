"""Writing one tree as .ent, JSON or XML."""
import json
from pathlib import Path
from typing import Any

# A block is a dict, and a list stands for a repeated key.
Block = dict[str, Any]


def entries_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def as_ent(block: Block, indent: str = "") -> str:
    return "".join(
        f"{indent}{key}\n{indent}{{\n{as_ent(entry, indent + chr(9))}{indent}}}\n" if isinstance(entry, dict)
        else f'{indent}{key} "{entry}"\n' for key, value in block.items() for entry in entries_of(value))


def as_xml(name: str, block: Block, indent: str = "") -> str:
    """Lone values are attributes, which is the form that xmllint reads fastest."""
    attributes = "".join(f' {key}="{value}"' for key, value in block.items() if not isinstance(value, (dict, list)))
    inside = "".join(as_xml(key, entry, indent + "\t") if isinstance(entry, dict) else f"{indent}\t<{key}>{entry}</{key}>\n"
                     for key, value in block.items() if isinstance(value, (dict, list)) for entry in entries_of(value))
    return f"{indent}<{name}{attributes}>\n{inside}{indent}</{name}>\n" if inside else f"{indent}<{name}{attributes}/>\n"


def write(path: Path, content: str | bytes | Block) -> int:
    """A block is written in the syntax that the path names, and as braces if it names none. Gives the size."""
    if isinstance(content, dict):
        content = (json.dumps(content, indent="\t") if path.suffix == ".json"
                   else as_xml("riftmod", content) if path.suffix == ".xml" else as_ent(content))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.write_bytes(content.encode() if isinstance(content, str) else content)
