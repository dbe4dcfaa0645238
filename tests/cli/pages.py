"""The README and the manual, as their tests read them."""
import re

from harness import ROOT

PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page):
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.S | re.M)


def example(page, words="", language=None):
    """The first block that has these words."""
    return next(text for kind, text in blocks(page) if words in text and language in (None, kind))
