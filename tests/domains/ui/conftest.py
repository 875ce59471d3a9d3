"""Pages on disk and on loopback, for a real Chromium. `.ci/install-programs` installs it, and axe-core."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Server(ThreadingHTTPServer):
    """Answers from `routes`: a body, or a status and its headers. Any other path is never answered."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.seen, self.connections, self.closing = {}, [], 0, threading.Event()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(f"{self.command} {self.path}")
        answer = self.server.routes.get(self.path)
        if answer is None:
            self.server.closing.wait()
            return
        status, headers = answer if isinstance(answer, tuple) else (200, {"Content-Type": "text/html"})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer if isinstance(answer, bytes) else str(answer).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with Server() as server:
        server.routes["/favicon.ico"] = (404, {})
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def site(project):
    project.scan_flags = []
    return project
