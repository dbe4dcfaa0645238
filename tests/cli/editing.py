"""Runs `riftmod edit` on a test's own folder, and talks to it as its page does."""
import http.client
import json
import subprocess
from urllib.parse import urlsplit

from harness import RIFTMOD, CliTest

PROJECT = {"id": "demo", "name": "Demo", "version": "1.0.0", "game": "sandbox"}


def find(block, *path):
    """The part of a form at keys and indices in turn. A last key alone gives the field."""
    field = next(field for field in block["fields"] if field["key"] == path[0])
    if len(path) == 1:
        return field
    return find(field["parts"][path[1]], *path[2:]) if path[2:] else field["parts"][path[1]]


class EditorTest(CliTest):
    def start(self, folder="mod", options=("--no-browser",), env=None):
        """The server must later stop when asked and exit with 0, which under ASan also means that nothing leaked."""
        if not (self.dir / folder / "riftmod.json").exists():
            self.write(f"{folder}/riftmod.json", PROJECT)
        server = subprocess.Popen([*RIFTMOD, "edit", folder, "--format", "json", *options], cwd=self.dir,
                                  env={**self.env, **(env or {})}, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self.server = server
        self.addCleanup(server.stdout.close)
        self.addCleanup(server.kill)
        self.address = json.loads(server.stdout.readline())["address"]
        self.port, self.prefix = urlsplit(self.address).port, urlsplit(self.address).path
        self.addCleanup(self.stop, server, self.port, self.prefix)

    def kill(self):
        self.server.kill()
        self.server.wait()
        self.server.was_killed = True

    def stop(self, server, port, prefix):
        if hasattr(server, "was_killed"):
            return
        if server.poll() is None:
            self.port = port
            self.request("POST", prefix + "quit", "{}")
        self.assertEqual(server.wait(60), 0)

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, {key.replace("_", "-"): value for key, value in headers.items()})
            response = connection.getresponse()
            response.content = response.read()
            return response
        finally:
            connection.close()

    def call(self, name, /, refused=False, **request):
        """`refused` may be None for either."""
        response = self.request("POST", self.prefix + name, json.dumps(request))
        self.assertEqual(response.status, 200)
        reply = json.loads(response.content)
        if refused is not None:
            self.assertEqual("refusal" in reply, refused, reply.get("refusal"))
        return reply

    def edit(self, item, action, *path, **more):
        return self.call("edit", item=item, action=action, path=path, **more)

    def part(self, item, *path):
        return find(self.call("view", item=item)["item"]["form"], *path)

    def saved(self, name):
        self.assertEqual(self.call("save")["unsaved"], [])
        return (self.dir / "mod" / name).read_bytes().decode()
