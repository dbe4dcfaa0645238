"""What the tests of the language server share. In a text, `¦` marks the cursor."""
import sys
from urllib.parse import quote

from harness import ON_WINE, RIFTMOD, ROOT
from mock_game import GameTest

sys.path.append(str(ROOT / "tests" / "support"))
from lsp_client import CAPABILITIES, Client, Refusal, covered, edited, frame, offset, position  # noqa: E402, F401

SEVERITIES = {"error": 1, "warning": 2, "note": 3}
RIFLE = """Item
{
	id "rifle"
	name "Büchse 🔫"
	weight 4
	tag "gun"
	Projectile
	{
		damage 12
		speed 250
	}
	Slot
	{
		name "muzzle"
		accepts "silencer"
	}
	Slot
	{
		name "scope"
		accepts "optic"
	}
}
"""


def uri_of(path):
    """Under Wine, as VS Code writes it."""
    return ("file:///z%3A" if ON_WINE else "file://") + quote(str(path))


class LspTest(GameTest):
    def uri(self, name):
        return uri_of(self.dir / name)

    def launch(self, *arguments):
        self.client = Client([*RIFTMOD, "lsp", *arguments], cwd=self.dir, env=self.env)
        self.addCleanup(lambda client=self.client: self.assertEqual(client.stop(), getattr(client, "status", 0)))
        return self.client

    def serve(self, *folders, capabilities=CAPABILITIES):
        self.capabilities = self.launch().start(*map(self.uri, folders), capabilities=capabilities)
        return self.client

    def item_project(self, files=None, **settings):
        self.project({"items/rifle.ent": RIFLE, **(files or {})}, **{"game": "sandbox", **settings})

    def open(self, name, text=None):
        """With the text on disk, unless one is given."""
        self.client.open(self.uri(name), (self.dir / name).read_bytes().decode() if text is None else text)
        return self.uri(name)

    def ask(self, method, name, text, **params):
        uri = self.open(name, text.replace("¦", ""))
        return self.client.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, "position": position(text, text.index("¦")), **params})

    def codes(self, uri):
        return [found["code"] for found in self.client.diagnostics(uri)]

    def text_of(self, uri):
        if uri in self.client.texts:
            return self.client.texts[uri]
        return next(path for path in self.dir.parent.rglob("*") if uri_of(path).lower() == uri.lower()).read_bytes().decode("utf-8-sig")

    def shown(self):
        return sorted((uri, d["range"]["start"]["line"], d["severity"], d["code"], d["message"])
                      for uri, published in self.client.published.items() for d in published["diagnostics"])

    def checked(self, folder, shown_as=None):
        """What `riftmod check` finds in files, in the same form."""
        return sorted((self.uri(f"{shown_as or folder}/{d['file']}"), max(d["line"] or 1, 1) - 1, SEVERITIES[d["severity"]], d["code"],
                       "\n".join(filter(None, [d["message"], d.get("help")])))
                      for d in self.json("check", folder, status=None)["diagnostics"] if d["code"] != "unchecked-names")

    def assert_shows(self, expected):
        self.client.wait_until(lambda: self.shown() == expected, 15)
        self.assertEqual(self.shown(), expected)
