"""Brace files as JSON and XML, each in two styles that people write. A tree is a list of (key, tokens, children)."""
import json
import re
from xml.sax.saxutils import escape, quoteattr

SETTINGS = {"type", "doc", "min", "max", "default", "required", "separator", "values", "key", "cosmetic"}


def read_braces(text, is_schema=False):
    """Bare words after a key are one token, but in a schema, where several settings may share a line."""
    top = []
    blocks, node = [top], None
    for token in re.findall(r'"[^"\n]*"|//.*|[{}\n]|[^\s{}"]+', text):
        if token == "{":
            blocks.append(blocks[-1][-1][2])
        elif token == "}":
            blocks.pop()
        if token in "{}\n" or token.startswith("//"):
            node = None
        elif not node or (is_schema and node[1] and token in SETTINGS):
            blocks[-1].append(node := (token.strip('"'), [], []))
            was_bare = False
        elif was_bare and token[0] != '"':
            node[1][-1] += " " + token
        else:
            node[1].append(token.strip('"'))
            was_bare = token[0] != '"'
    return top


def by_key(tree):
    groups = {}
    for key, tokens, children in tree:
        groups.setdefault(key, []).extend([children] if children or not tokens else tokens)
    return groups


def native(text):
    if re.fullmatch(r"true|false|-?(0|[1-9]\d*)(\.\d+)?", text):
        return json.loads(text)
    return [float(part) for part in text.split()] if re.fullmatch(r"-?[\d.]+( -?[\d.]+){1,3}", text) else text


def json_of(tree, is_native):
    """Native JSON has numbers, every block in an array, and its keys the other way round."""
    members = {}
    for key, values in list(by_key(tree).items())[::-1 if is_native else 1]:
        made = [json_of(value, is_native) if isinstance(value, list) else native(value) if is_native else value for value in values]
        members[key] = made if len(made) > 1 or (is_native and isinstance(values[0], list)) else made[0]
    return members


def xml_of(tree, has_attributes, key="riftmod"):
    """Without attributes, every value is an element, and the keys are the other way round."""
    attributes, inside = "", ""
    for name, values in list(by_key(tree).items())[::1 if has_attributes else -1]:
        for value in values:
            if isinstance(value, list):
                inside += xml_of(value, has_attributes, name)
            elif has_attributes and len(values) == 1 and is_xml_name(name):
                attributes += f" {name}={quoteattr(value)}"
            else:
                inside += element(name, "", escape(value))
    return element(key, attributes, "\n" + inside)


def is_xml_name(key):
    return re.fullmatch(r"[A-Za-z_][\w.-]*", key)


def element(key, attributes, inside):
    tag, attributes = (key, attributes) if is_xml_name(key) else ("entry", f" _key={quoteattr(key)}{attributes}")
    return f"<{tag}{attributes}>{inside}</{tag}>\n"


STYLES = {
    "texts.json": lambda tree: json.dumps(json_of(tree, False)),
    "native.json": lambda tree: json.dumps(json_of(tree, True)),
    "attributes.xml": lambda tree: xml_of(tree, True),
    "elements.xml": lambda tree: xml_of(tree, False),
}
