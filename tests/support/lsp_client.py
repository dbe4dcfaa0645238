"""A client of the Language Server Protocol, for the tests and the benchmark of `riftmod lsp`."""
import json
import os
import select
import subprocess
import time

CAPABILITIES = {
    "textDocument": {"hover": {"contentFormat": ["markdown"]}, "rename": {"prepareSupport": True},
                     "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}},
                     "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
    "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def frame(message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(text, offset):
    """In UTF-16."""
    start = text.rfind("\n", 0, offset) + 1
    return {"line": text.count("\n", 0, offset), "character": len(text[start:offset].encode("utf-16-le", "surrogatepass")) // 2}


def offset(text, at):
    lines = text.split("\n")
    before = lines[at["line"]].encode("utf-16-le")[:2 * at["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[:at["line"]]) + len(before)


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def edited(text, edits):
    spans = [(offset(text, e["range"]["start"]), offset(text, e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Client:
    def __init__(self, command, **options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.unread = b""
        self.last_id = 0
        # By URI.
        self.texts, self.versions, self.published = {}, {}, {}
        self.remarks = []

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params or {}}))

    def receive(self, seconds=60):
        """The next message, or None after that long."""
        deadline = time.monotonic() + seconds
        while True:
            header, ended, rest = self.unread.partition(b"\r\n\r\n")
            size = int(header.removeprefix(b"Content-Length: ")) if ended else 0
            if ended and len(rest) >= size:
                break
            if not select.select([self.process.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
                return None
            piece = os.read(self.process.stdout.fileno(), 1 << 16)
            assert piece, f"the server ended with {self.process.wait()}"
            self.unread += piece
        self.unread = rest[size:]
        message = json.loads(rest[:size])
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif message.get("method", "").startswith("window/"):
            self.remarks.append((message["method"], message["params"]["message"]))
        return message

    def wait_until(self, is_so, seconds=30):
        deadline = time.monotonic() + seconds
        while not is_so() and self.receive(deadline - time.monotonic()):
            pass
        return is_so()

    def response(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def request(self, method, params=None):
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params or {}}))
        message = self.response()
        assert message["id"] == self.last_id, message
        if "error" in message:
            raise Refusal(message["error"])
        return message["result"]

    def start(self, *folders, capabilities=CAPABILITIES):
        answer = self.request("initialize", {"capabilities": capabilities, "rootUri": None,
                                             "workspaceFolders": [{"uri": uri, "name": ""} for uri in folders]})
        self.notify("initialized")
        return answer["capabilities"]

    def open(self, uri, text):
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        self.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "riftmod", "version": self.versions[uri], "text": text}})

    def change(self, uri, start, end, new):
        text = self.texts[uri]
        self.texts[uri] = text[:start] + new + text[end:]
        self.versions[uri] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": uri, "version": self.versions[uri]},
            "contentChanges": [{"range": {"start": position(text, start), "end": position(text, end)}, "text": new}]})

    def replace(self, uri, old, new):
        start = self.texts[uri].index(old)
        self.change(uri, start, start + len(old), new)

    def close(self, uri):
        del self.texts[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri):
        """The first that are published for the latest version of an open text."""
        assert self.wait_until(lambda: self.published.get(uri, {}).get("version") == self.versions[uri]), uri
        return self.published[uri]["diagnostics"]

    def stop(self):
        """Gives the exit code."""
        if self.process.poll() is None and not self.process.stdin.closed:
            self.request("shutdown")
            self.notify("exit")
        self.process.communicate(timeout=60) if not self.process.stdin.closed else self.process.stdout.close()
        return self.process.wait(60)
