"""Who may talk to `riftmod edit`, and what it may touch."""
import json
import os
import re
import socket
import time
from pathlib import Path
from urllib.parse import quote, urlsplit

from editing import PROJECT, EditorTest
from harness import ROOT, native_only

ICON = (ROOT / "templates/item/icons/ash.png").read_bytes()


class Guards(EditorTest):
    def status(self, *arguments, **headers):
        return self.request(*arguments, **headers).status

    def test_nothing_is_answered_without_the_token(self):
        self.start()
        self.assertRegex(self.address, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        nearly = self.prefix[:-2] + ("0" if self.prefix[-2] != "0" else "1") + "/"
        for prefix in ("/", nearly, self.prefix[:-2] + "/", self.prefix[:-1] + "0/"):
            for method, name in (("GET", ""), ("GET", "app.js"), ("POST", "view"), ("POST", "quit")):
                self.assertEqual(self.status(method, prefix + name, "{}"), 403, prefix + name)
        self.assertEqual(self.status("GET", self.prefix), 200)

    def test_each_start_has_its_own_token(self):
        self.start()
        first = self.prefix
        self.start()
        self.assertNotEqual(self.prefix, first)

    def test_host_and_origin_must_be_its_own(self):
        self.start()
        view = ("POST", self.prefix + "view", "{}")
        for host in (f"example.test:{self.port}", f"127.0.0.1.example.test:{self.port}", "127.0.0.1", "127.0.0.1:1", ""):
            self.assertEqual(self.status(*view, Host=host), 403, host)
        for origin in ("null", "http://example.test", "http://127.0.0.1:1", f"https://127.0.0.1:{self.port}", ""):
            self.assertEqual(self.status(*view, Origin=origin), 403, origin)
        for host in (f"127.0.0.1:{self.port}", f"localhost:{self.port}"):
            self.assertEqual(self.status(*view, Host=host, Origin=f"http://{host}"), 200)

    @native_only
    def test_it_listens_on_loopback_alone(self):
        self.start()
        rows = [line.split() for name in ("tcp", "tcp6") if Path("/proc/net", name).exists()
                for line in Path("/proc/net", name).read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{self.port:04X}")]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])

    def test_the_page_is_whole_and_fenced_in(self):
        self.start()
        for file in (ROOT / "libsdk/servers/editor/page").iterdir():
            response = self.request("GET", self.prefix + file.name)
            self.assertEqual(response.content, file.read_bytes())
            self.assertEqual(response.headers["Referrer-Policy"], "no-referrer")
            self.assertRegex(response.headers["Content-Security-Policy"], "^default-src 'none'; script-src 'self';")
            self.assertLessEqual(set(re.findall(r"https?://[^\s\"]*", file.read_text())), {"http://www.w3.org/2000/svg"})

    def test_bad_requests_are_refused_and_it_goes_on(self):
        self.write("mod/a.ent", 'Item\n{\n\tid "a"\n}\n')
        self.start()
        for body in ("", "[]", "{", "[" * 100000):
            self.assertEqual(self.status("POST", self.prefix + "view", body), 400)
        self.assertEqual(self.status("POST", self.prefix + "view", Content_Length="999999999"), 413)
        self.assertEqual(self.status("POST", self.prefix + "nothing", "{}"), 404)
        self.assertEqual(self.status("GET", self.prefix + "quit"), 404)
        self.assertEqual(self.status("PUT", self.prefix + "view", "{}"), 501)
        with self.assertRaises(OSError):
            self.request("POST", self.prefix + "view", iter([b" " * 65536] * 8))
        for path in (None, 3, ["id"], ["id", -1], [0, 0], ["id", 0, "x", 0], ["tag", 7], ["Tier", 0] * 500):
            self.call("edit", item="a", action="set", path=path, value="b", refused=True)
        self.call("edit", item="b", action="set", path=["name", 0], value="b", refused=True)
        self.call("trial", item="a", refused=True)
        self.assertEqual(self.call("view")["unsaved"], [])

    def test_a_silent_connection_holds_nobody_up(self):
        self.start()
        with socket.create_connection(("127.0.0.1", self.port)) as silent:
            silent.sendall(b"POST /")
            self.assertEqual(self.call("view")["itemCount"], 0)

    @native_only
    def test_connections_past_the_limit_wait_for_a_free_one(self):
        self.start()
        silent = [socket.create_connection(("127.0.0.1", self.port)) for _ in range(48)]
        with socket.create_connection(("127.0.0.1", self.port), timeout=0.5) as late:
            late.sendall(f"GET {self.prefix} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n\r\n".encode())
            with self.assertRaises(TimeoutError):
                late.recv(12)
            for connection in silent:
                connection.close()
            late.settimeout(60)
            self.assertEqual(late.recv(12), b"HTTP/1.1 200")

    def test_the_range_writes_no_file(self):
        self.write("mod/a.json", {"Item": {"id": "a"}})
        blocked = str(self.write("file", ""))
        self.start(env={"RIFTMOD_CACHE_DIR": blocked})
        before = sorted(self.dir.rglob("*"))
        self.assertIn("trial", self.call("trial", item="a", scenario={"Spawn": {"item": "a"}}))
        self.assertEqual(sorted(self.dir.rglob("*")), before)

    def test_only_the_projects_pictures_are_served(self):
        self.write("mod/icons/a.png", ICON)
        outside = self.write("outside.png", ICON)
        self.start()
        self.assertTrue(self.request("GET", self.prefix + "icon?name=icons/a.png").content.startswith(b"\x89PNG"))
        for name in ("../outside.png", "icons/../../outside.png", "..\\outside.png", str(outside), f"Z:{outside}", "riftmod.json"):
            self.assertEqual(self.status("GET", f"{self.prefix}icon?name={quote(name)}"), 404, name)
            self.assertEqual(self.status("GET", self.prefix + quote(name)), 404, name)

    def test_a_new_items_file_lies_in_the_project(self):
        self.start()
        for name in ("../../up", "C:\\drive", "/top", "nul"):
            self.call("create", name=name, kind="Item", syntax="ent")
        self.call("create", name="a", kind="Item", syntax="ent/../../a.ent", refused=True)
        self.call("save")
        self.assertEqual(sorted(path.relative_to(self.dir).as_posix() for path in self.dir.rglob("*.ent")),
                         [f"mod/items/{name}.ent" for name in ("c_drive", "nul_mod", "top", "up")])

    @native_only
    def test_links_do_not_lead_it_outside(self):
        item = 'Item\n{\n\tid "a"\n}\n'
        outside = self.write("outside/a.ent", item)
        inside = self.write("mod/a.ent", item)
        os.symlink(self.write("outside/a.png", ICON), self.dir / "mod/a.png")
        os.symlink(outside.parent, self.dir / "mod/items")
        self.start()
        self.assertEqual(self.status("GET", self.prefix + "icon?name=a.png"), 404)
        self.assertIn("leads out", self.call("create", name="b", kind="Item", syntax="ent", refused=True)["refusal"])
        self.edit("a", "set", "name", 0, value="A")
        inside.unlink()
        os.symlink(outside, inside)
        self.assertIn("leads out", self.call("save", refused=True)["refusal"])
        self.assertEqual(sorted(path.name for path in outside.parent.iterdir()), ["a.ent", "a.png"])
        self.assertEqual(outside.read_text(), item)

    @native_only
    def test_the_browser_gets_an_address_that_works_once(self):
        self.write("bin/xdg-open", '#!/bin/sh\necho "$1" > opening && mv opening opened\n').chmod(0o755)
        self.start(options=(), env={"PATH": f"{self.dir / 'bin'}:{os.environ['PATH']}"})
        for _ in range(600):
            if not (self.dir / "opened").exists():
                time.sleep(0.05)
        ticket = urlsplit((self.dir / "opened").read_text().strip())
        self.assertEqual(ticket.port, self.port)
        self.assertNotEqual(ticket.path, self.prefix)
        self.assertEqual(self.request("GET", ticket.path).headers["Location"], self.address)
        self.assertEqual(self.status("GET", ticket.path), 403)

    def test_it_says_why_it_cannot_start(self):
        self.assertIn("no riftmod.json", self.riftmod("edit", "--no-browser", status=2).stdout)
        self.assertIn("whole number", self.riftmod("edit", "--no-browser", "--port", "1.5", status=2).stderr)
        self.start()
        self.assertIn("cannot listen", self.riftmod("edit", "mod", "--no-browser", "--port", self.port, status=2).stdout)

    def test_a_project_file_that_breaks_and_is_mended(self):
        self.write("mod/a.ent", 'Item\n{\n\tid "a"\n}\n')
        self.start()
        self.edit("a", "set", "name", 0, value="A")
        self.write("mod/riftmod.json", "{")
        self.assertEqual(self.call("view", item="a")["problems"][0]["file"], "riftmod.json")
        self.call("create", name="b", kind="Item", syntax="ent", refused=True)
        self.write("mod/riftmod.json", json.dumps(PROJECT))
        self.assertEqual(self.call("view", item="a")["item"]["name"], "A")
