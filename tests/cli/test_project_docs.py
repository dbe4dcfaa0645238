import re

from harness import ROOT, CliTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)


class Docs(CliTest):
    def test_the_page_of_diagnostics_is_what_the_program_prints(self):
        page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
        self.assertEqual(page, self.riftmod("explain").stdout, "run: build/riftmod explain > docs/diagnostics.md")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for name, anchor in links(page):
                target = page.parent / name if name else page
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)))

    def test_the_readme_lists_every_page(self):
        listed = {ROOT / name for name, _ in links(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in listed], [])

    def test_includes_follow_the_order_in_the_architecture(self):
        page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
        order = re.findall(r"^\| `(\w+)[\w/]*` \|", page, re.MULTILINE)
        for source in ROOT.glob("libsdk/**/*.[ch]"):
            own = order.index(source.relative_to(ROOT).parts[1])
            used = re.findall(r'^#include "(?!riftmod/)(\w+)/', source.read_text(encoding="utf-8"), re.MULTILINE)
            self.assertEqual([folder for folder in used if order.index(folder) > own], [], source)
