"""Serves good and bad certificates on the loopback address, and checks which ones Foundation takes.

Usage: serve.py BATON_CC, in a scratch folder.
"""

import contextlib
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        with contextlib.suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Length", "5")
        self.end_headers()
        self.wfile.write(b"hello")


def certify(name: str, *options: str) -> None:
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
    command = ["openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.pem"]
    subprocess.run([*command, *options], check=True, capture_output=True)


def serve(name: str, valid_for: str, issuer: str, purpose: str = "serverAuth") -> int:
    """Gives the port."""
    facts = (f"subjectAltName={valid_for}", f"extendedKeyUsage={purpose}", "basicConstraints=CA:FALSE")
    extensions = [word for fact in facts for word in ("-addext", fact)]
    certify(name, "-CA", f"{issuer}.pem", "-CAkey", f"{issuer}.key", *extensions)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(f"{name}.pem", f"{name}.key")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    # Each connection's own thread shakes hands, so a client that gives up holds up no other.
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def answers(host: str, port: int, *, trusts: bool) -> str:
    """NSURLSession takes its authorities from a default, and the others from the environment."""
    authority = str(Path("authority.pem").resolve())
    defaults = ["-GSCACertificateFilePath", authority] if trusts else []
    environment = {"GS_TLS_CA_FILE": authority} if trusts else {}
    command = ["./fetch", *defaults, f"https://{host}:{port}/"]
    return subprocess.check_output(command, env=environment, text=True, timeout=120).strip()


def main() -> int:
    subprocess.run([sys.argv[1], Path(__file__).with_name("fetch.m"), "-o", "fetch"], check=True)
    certify("authority")
    certify("stranger")
    by_name = serve("by-name", "DNS:localhost", "authority")
    by_address = serve("by-address", "IP:127.0.0.1", "authority")
    unknown = serve("unknown", "DNS:localhost", "stranger")
    for_clients = serve("for-clients", "DNS:localhost", "authority", "clientAuth")
    taken, refused = "1 1 1", "0 0 0"
    cases = {
        "the right name": (answers("localhost", by_name, trusts=True), taken),
        "the right address": (answers("127.0.0.1", by_address, trusts=True), taken),
        "the system's authorities": (answers("localhost", by_name, trusts=False), refused),
        "an unknown authority": (answers("localhost", unknown, trusts=True), refused),
        "another name": (answers("localhost", by_address, trusts=True), refused),
        "only the address's name": (answers("127.0.0.1", by_name, trusts=True), refused),
        "another purpose": (answers("localhost", for_clients, trusts=True), refused),
    }
    for name, (got, expected) in cases.items():
        print(f"{name}: {got}" + ("" if got == expected else f", but expected {expected}"))
    return any(got != expected for got, expected in cases.values())


if __name__ == "__main__":
    sys.exit(main())
