"""The HTTP side of the viewer: who may ask, and how much."""

from __future__ import annotations

import json
import secrets
import socketserver
import sys
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from .._errors import InputError, KnightTourError, NoTourError, SearchLimitError
from .._io import page
from .._io.write import FORMATS, suffix_of
from .._io.write.scenes.style import SHADES
from .._model.geometry import WRAPS
from .._model.geometry.piece import PIECES
from .._model.geometry.symmetry import SYMMETRIES
from .._model.options import METHODS, RANKED, SEARCHES, TIES
from .requests import AIMS, PLAYED_SQUARES, Request
from .session import Forgotten, Session, Superseded

HOST = "127.0.0.1"
REQUEST_BYTES = 4 << 20
REQUEST_SECONDS = 10.0
MOST_CONNECTIONS = 32

_CALLS = (
    *("solve", "next", "measure", "starts", "window", "path", "download", "leave"),
    *("search", "events", "advise", "puzzle", "mask"),
)
_CHOICES = {
    "methods": METHODS,
    "searches": SEARCHES,
    "ranked": RANKED,
    "aims": AIMS,
    "requestBytes": REQUEST_BYTES,
    "ties": TIES,
    "leapers": PIECES,
    "wraps": WRAPS,
    "symmetries": list(SYMMETRIES),
    "playedSquares": PLAYED_SQUARES,
    "suffixes": {format: suffix_of(format) for format in FORMATS},
}
_TYPES = {"css": "text/css", "js": "text/javascript"}
_KINDS = {NoTourError: "no tour", SearchLimitError: "gave up", Forgotten: "forgotten"}
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"


class Viewer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port
    request_queue_size = MOST_CONNECTIONS

    def __init__(self, port: int, settings: Request) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise InputError(
                f"cannot listen on port {port}: {error.strerror}; leave out --port for a free one"
            ) from None
        self.session, self.token = Session(), secrets.token_urlsafe(16)
        setup: Request = {"token": self.token, "settings": settings, "shades": SHADES, **_CHOICES}
        self.page = page.served_page(setup).encode()
        self.port: int = self.server_address[1]
        self.address = f"http://{HOST}:{self.port}/"
        self._room = threading.Semaphore(MOST_CONNECTIONS)

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._room.acquire(timeout=1)

    def process_request_thread(self, request: Any, client_address: Any) -> None:
        try:
            super().process_request_thread(request, client_address)
        finally:
            self._room.release()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], OSError):  # a page that has gone is no news
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Viewer
    timeout = REQUEST_SECONDS

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/")
        if not self._is_local():
            port = self.server.port
            self._refuse(
                HTTPStatus.FORBIDDEN,
                f"this server answers only its own page, at {self.server.address}; to reach it "
                f"from elsewhere, forward that same port (ssh -L {port}:{HOST}:{port}), or start "
                "it with --port and the one that you forward",
            )
        elif not name:
            self._send(HTTPStatus.OK, "text/html", self.server.page)
        elif name in (page.STYLE, *page.SCRIPTS):
            self._send(HTTPStatus.OK, _TYPES[name.split(".")[1]], page.static(name).encode())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such file")

    def do_POST(self) -> None:
        call, length = self.path.removeprefix("/api/"), self.headers.get("Content-Length", "")
        token = self.headers.get("X-Token", "").encode("utf-8", "replace")
        if not (self._is_local() and secrets.compare_digest(token, self.server.token.encode())):
            self._refuse(HTTPStatus.FORBIDDEN, "this server answers only its own page; reload it")
        elif not (length.isdecimal() and len(length) < 10 and int(length) <= REQUEST_BYTES):
            self._refuse(HTTPStatus(413), f"a request has a limit of {REQUEST_BYTES:,} bytes")
        elif (request := self._read_request(int(length))) is None:
            self._refuse(HTTPStatus.BAD_REQUEST, "the request is not a JSON object")
        elif call == "exit":
            self._send_json(HTTPStatus.OK, {})
            self.server.shutdown()
        elif call in _CALLS:
            self._answer(call, request)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such call")

    def _is_local(self) -> bool:
        """The Host check defeats DNS rebinding, and the Origin check other sites' pages."""
        port, host = self.server.port, self.headers.get("Host", "")
        hosts = [name + ("" if port == 80 else f":{port}") for name in (HOST, "localhost")]
        return host in hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _read_request(self, length: int) -> Request | None:
        body, deadline = b"", time.monotonic() + REQUEST_SECONDS
        while len(body) < length and time.monotonic() < deadline:
            if not (piece := self.rfile.read1(length - len(body))):
                break
            body += piece
        try:
            request = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            return None
        return request if isinstance(request, dict) else None

    def _answer(self, call: str, request: Request) -> None:
        # A refusal by the solver is an answer for the page to show, not a failure of HTTP.
        try:
            answer = getattr(self.server.session, call)(request)
        except KnightTourError as error:
            answer = {"error": str(error), "kind": _KINDS.get(type(error), "input")}
        except Superseded:
            answer = {"error": "the page has moved on", "kind": "superseded"}
        if isinstance(answer, bytes):
            self._send(HTTPStatus.OK, "application/octet-stream", answer)
        else:
            self._send_json(HTTPStatus.OK, answer)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send_json(status, {"error": reason, "kind": "refused"})

    def _send_json(self, status: HTTPStatus, answer: Request) -> None:
        self._send(status, "application/json", json.dumps(answer, separators=(",", ":")).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
