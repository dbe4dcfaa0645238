from pathlib import Path

from harness import native_only
from lsp_harness import LspTest, Refusal, frame

BLUEPRINT = 'EntityBlueprint\n{\n\tname "%s"\n\tbase_blueprint "%s"\n}\n'


class Protocol(LspTest):
    def refusal(self, method, params=None):
        with self.assertRaises(Refusal) as caught:
            self.client.request(method, params)
        return caught.exception.code

    def test_lifecycle(self):
        client = self.launch("--stdio", "--clientProcessId=1")
        self.assertEqual(self.refusal("workspace/symbol"), -32002)
        client.start()
        self.assertEqual([self.refusal(method) for method in ("initialize", "$/nothing", "textDocument/hover")], [-32600, -32601, -32602])
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.refusal("workspace/symbol"), -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(60), 0)

    def test_an_end_without_shutdown_is_a_failure(self):
        for end in (lambda client: client.notify("exit"), lambda client: client.process.stdin.close()):
            client = self.serve()
            client.status = 1
            end(client)
            self.assertEqual(client.process.wait(60), 1)

    def test_bad_frames_cost_no_later_message(self):
        client = self.serve()
        for data, code in [(b"Content-Length: 5\r\n\r\n{oops", -32700), (b"Content-Length: many\r\n\r\n{}", -32700),
                           (b"Content-Length: -1\r\n\r\n", -32700), (b"noise\x00\x1a\xffContent-Length: 2\r\n\r\n[]", -32600)]:
            client.write(data)
            answer = client.response()
            self.assertEqual((answer["id"], answer["error"]["code"]), (None, code), data)
        body = b'{"id": "a", "method": "workspace/symbol", "params": {"query": ""}}'
        for byte in b"Content-Type: x\r\ncontent-length:%d\r\nOther: y\r\n\r\n%s" % (len(body), body):
            client.write(bytes([byte]))
        self.assertEqual(client.response(), {"jsonrpc": "2.0", "id": "a", "result": []})

    def test_cancellation(self):
        client = self.serve()
        ask = {"method": "workspace/symbol", "params": {"query": ""}}
        client.write(frame({"id": 8, **ask}) + frame({"id": "8", **ask}) + frame({"method": "$/cancelRequest", "params": {"id": 8}}))
        self.assertEqual((client.response()["error"]["code"], client.response()["result"]), (-32800, []))

    def test_a_client_gets_nothing_that_it_did_not_declare(self):
        self.item_project()
        client = self.serve("mod", capabilities={})
        self.assertFalse(self.capabilities["codeActionProvider"])
        words = self.ask("completion", "mod/a.ent", 'Item { rarity "¦" }')["items"]
        symbols = client.request("textDocument/documentSymbol", {"textDocument": {"uri": self.uri("mod/items/rifle.ent")}})
        self.assertLessEqual(max(entry["kind"] for entry in words + symbols), 18)

    def test_position_encodings(self):
        self.item_project()
        for offered, chosen, column in [([], "utf-16", 28), (["utf-8", "utf-16"], "utf-8", 31), (["other", "utf-32"], "utf-32", 27)]:
            client = self.serve("mod", capabilities={"general": {"positionEncodings": offered}})
            self.assertEqual(self.capabilities["positionEncoding"], chosen)
            uri = self.open("mod/a.xml", '<Item id="a"\r' + ' name="ü🔫" description="x" weigt="1"/>')
            span = client.diagnostics(uri)[0]["range"]
            self.assertEqual(span["start"], {"line": 1, "character": column})
            client.versions[uri] = 9
            client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 9}, "contentChanges": [
                {"range": span, "text": "w"}, {"range": {"start": span["start"], "end": {"line": 1, "character": 999}}, "text": 'weight="1"/>'}]})
            self.assertEqual(client.diagnostics(uri), [])

    def test_half_a_pair_and_a_nul_keep_their_places(self):
        self.item_project()
        client = self.serve("mod")
        uri = self.open("mod/a.json", '{"Item": {"id": "a", "name": "\ud83d \0 \\\\u0000", "weigt": 1}}')
        client.replace(uri, "weigt", "stack")
        client.replace(uri, "\\\\u0000", "")
        self.assertEqual(client.diagnostics(uri), [])

    def test_windows_uris_in_any_spelling(self):
        for folder, one, other in [("file:///q%3A/M%C3%B6ds/My%20Mod", "file:///q%3A/M%C3%B6ds/My%20Mod/a.ent", "file:///Q:/m%c3%96ds/my mod/b.ent"),
                                   ("file://localhost/Q:/mod/", "file:///q:/mod/a.ent", "file:///q:%5Cmod%5Cb.ent")]:
            client = self.launch()
            client.start(folder)
            client.open(one, BLUEPRINT % ("a", "b"))
            client.open(other, BLUEPRINT % ("b", "b"))
            self.assertEqual(self.codes(other), ["inheritance-cycle"])
            found, = client.request("textDocument/definition", {"textDocument": {"uri": one}, "position": {"line": 3, "character": 17}})
            self.assertEqual(found["uri"], other)

    @native_only
    def test_a_network_path(self):
        """Linux takes `//tmp/a` for `/tmp/a`, so the first folder can play the server."""
        self.item_project({"a.ent": "Item { id a b }"})
        share = self.uri("mod").replace("file:///", "file://")
        client = self.launch()
        client.start(share)
        self.assertTrue(client.wait_until(lambda: f"{share}/a.ent" in client.published))

    @native_only
    def test_memory_stays_flat(self):
        self.item_project()
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1"
        for number in range(520):
            self.write(f"mod/notes/{number}.md", "")
        client = self.serve("mod")
        uri = self.open("mod/items/rifle.ent")

        def kib_after(edits):
            for number in range(edits):
                client.replace(uri, *(["damage", "damge"][::-1 if number % 2 else 1]))
                client.diagnostics(uri)
                if number % 50 == 0:
                    client.request("workspace/symbol", {"query": "r"})
            return int(Path(f"/proc/{client.process.pid}/statm").read_text().split()[1]) * 4

        warm = kib_after(500)
        self.assertLess(kib_after(2000) - warm, 4000)
