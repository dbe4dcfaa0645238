"""Unsaved edits outlast a `riftmod edit` that is stopped."""
import json
import shutil

from editing import EditorTest
from harness import native_only

ITEM = '\ufeff// Épée\r\nItem\r\n{\r\n\tid "a"\r\n\tname "Old"\r\n\tdescription "Short"\r\n}\r\n'


@native_only
class Recovery(EditorTest):
    def setUp(self):
        super().setUp()
        self.file = self.write("mod/a.ent", ITEM.encode())
        self.kept = self.dir / "mod/build/unsaved-edits"

    def edit_and_kill(self):
        self.start()
        self.edit("a", "set", "name", 0, value="Né")
        self.call("create", name="b", kind="Item", syntax="json")
        self.kill()
        self.assertEqual(self.file.read_bytes().decode(), ITEM)

    def test_they_come_back_and_are_merged_with_what_was_written_since(self):
        self.edit_and_kill()
        self.file.write_bytes(ITEM.replace("Short", "Long").encode())
        self.start()
        self.assertEqual([file["path"] for file in self.call("view")["unsaved"]], ["a.ent", "items/b.json"])
        self.assertEqual(self.saved("a.ent"), ITEM.replace("Short", "Long").replace("Old", "Né"))
        self.assertIn('"b"', self.saved("items/b.json"))
        self.assertFalse(self.kept.exists())

    def test_they_never_overwrite_the_same_value(self):
        self.edit_and_kill()
        self.file.write_bytes(ITEM.replace("Old", "Theirs").encode())
        self.start()
        self.call("save", refused=True)
        self.assertIn(b"Theirs", self.file.read_bytes())

    def test_a_comment_in_a_windows_code_page_keeps_its_bytes(self):
        before = ITEM[1:].encode("cp1252")
        self.file.write_bytes(before)
        self.start()
        self.edit("a", "set", "name", 0, value="New")
        self.kill()
        self.start()
        self.call("save")
        self.assertEqual(self.file.read_bytes(), before.replace(b"Old", b"New"))

    def test_the_page_is_told_while_they_cannot_be_kept(self):
        obstacle = self.write("mod/build", "a file in the folder's place")
        self.start()
        self.assertEqual(self.call("view")["whyNotKept"], "")
        self.assertIn("unsaved-edits", self.edit("a", "set", "name", 0, value="New")["whyNotKept"])
        obstacle.unlink()
        self.assertEqual(self.call("view")["whyNotKept"], "")
        self.assertIn("New", self.kept.read_text(encoding="utf-8"))

    def test_they_are_kept_again_after_build_is_emptied(self):
        self.start()
        self.edit("a", "set", "name", 0, value="New")
        shutil.rmtree(self.kept.parent)
        self.call("view")
        self.assertIn("New", self.kept.read_text(encoding="utf-8"))

    def test_they_outlast_a_start_at_which_their_file_cannot_be_read(self):
        self.edit_and_kill()
        self.file.rename(self.dir / "away")
        self.file.mkdir()
        self.start()
        self.call("view", refused=True)
        self.kill()
        self.file.rmdir()
        (self.dir / "away").rename(self.file)
        self.start()
        self.assertEqual(self.saved("a.ent"), ITEM.replace("Old", "Né"))

    def test_one_undo_gives_them_up(self):
        self.edit_and_kill()
        self.start()
        self.assertEqual(self.call("undo")["unsaved"], [])
        self.assertFalse(self.kept.exists())

    def test_quitting_from_the_page_gives_them_up(self):
        self.edit_and_kill()
        self.start()
        self.call("quit")
        self.server.wait(60)
        self.assertFalse(self.kept.exists())

    def test_a_file_from_elsewhere_reaches_only_sources(self):
        for content in ("{", [3, {}], [{"path": path, "saved": "", "edited": "x"} for path in ("../b.ent", ".git/config")]):
            self.write("mod/build/unsaved-edits", content if isinstance(content, str) else json.dumps(content))
            self.start()
            self.assertEqual(self.call("view")["unsaved"], [])
