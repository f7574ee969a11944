"""A listener on this machine's loopback that remembers which launches reached it."""

import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port: int = self.server_address[1]
        self.requests: list[bytes] = []

    def heard(self, nonce: str) -> bool:
        """Only a request with the nonce counts: anything on this machine may connect."""
        return any(nonce.encode() in request for request in self.requests)


class _Handler(socketserver.StreamRequestHandler):
    server: Listener
    timeout = 5

    def handle(self) -> None:
        with suppress(OSError):
            self.server.requests.append(self.rfile.readline(256))
            self.wfile.write(b"HTTP/1.0 204 No Content\r\n\r\n")


@contextmanager
def listening() -> Iterator[Listener]:
    with Listener() as listener:
        threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield listener
        finally:
            listener.shutdown()
