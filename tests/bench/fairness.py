"""usage: fairness.py INAROWD [LOAD...]

One untrusted address loads the server from another process, while a bystander at another address
plays. Prints the time of the bystander's moves under each load; see docs/performance.md."""
import contextlib
import json
import multiprocessing
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable

SECONDS = 8
CROWD = 250
FLOODER, BYSTANDER, OTHERS = "127.0.0.3", "127.0.0.2", "127.0.0.4"
LONG_TEXT = "棋" * 500
Ports = tuple[int, int]


class Peer:
    def __init__(self, port: int, source: str) -> None:
        self.sock = socket.create_connection(("127.0.0.1", port), 20, (source, 0))
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.sock.makefile("rb")

    def send(self, type: str, **fields: object) -> "Peer":
        self.sock.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")
        return self

    def wait(self, **fields: object) -> dict:
        return next(message for message in map(json.loads, self.lines) if fields.items() <= message.items())


def keep_sending(peers: list[Peer], text: str) -> None:
    for peer in peers:
        peer.sock.setblocking(False)
    while True:
        for peer in peers:
            with contextlib.suppress(OSError):
                peer.sock.send(text.encode())
            with contextlib.suppress(OSError):
                peer.sock.recv(1 << 20)
        time.sleep(0.1)


def crowd(ports: Ports, first_line: str) -> list[Peer]:
    peers = [Peer(ports[0], FLOODER) for _ in range(CROWD)]
    for peer in peers:
        peer.sock.sendall(first_line.encode() + b"\n")
    return peers


def keep_visiting(ports: Ports, text: str) -> None:
    while True:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", ports[0]), 0.2, (FLOODER, 0)) as sock:
            sock.sendall(text.encode())
            sock.shutdown(socket.SHUT_WR)
            while sock.recv(1 << 20):
                pass


def keep_shaking_hands(ports: Ports) -> None:
    context, hello = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), ssl.MemoryBIO()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with contextlib.suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), hello).do_handshake()
    opening, waiting = hello.read(), []
    while True:
        waiting.append(socket.create_connection(("127.0.0.1", ports[1]), 5, (FLOODER, 0)))
        with contextlib.suppress(OSError):
            waiting[-1].sendall(opening)
        if len(waiting) > CROWD:
            waiting.pop(0).close()
        time.sleep(1 / 400)


def chat_at_an_opponent(ports: Ports, game: str) -> None:
    victim = Peer(ports[0], OTHERS).send("play", opponent="friend")
    token = Peer(ports[0], FLOODER).send("join", game=victim.wait(type="waiting")["game"]).wait(type="state")["token"]
    keep_visiting(ports, f"resume {token}\n" + f"say {LONG_TEXT}\n" * 200)


LOADS: dict[str, Callable[[Ports, str], None]] = {
    "nothing": lambda ports, game: None,
    "list": lambda ports, game: keep_sending(crowd(ports, ""), "list\n" * 9),
    "chat": chat_at_an_opponent,
    "games": lambda ports, game: keep_visiting(ports, "play computer\nresign\n" * 90),
    "watchers": lambda ports, game: keep_sending(crowd(ports, f"watch {game}"), f"say {LONG_TEXT}\n" * 9),
    "handshakes": lambda ports, game: keep_shaking_hands(ports),
    "hints": lambda ports, game: keep_sending(crowd(ports, "play computer 4x4"), "hint\n" * 9),
}


def move_between_people(x: Peer, o: Peer, ply: int) -> None:
    (o if ply % 2 else x).send("move", row=ply // 25 + 1, col=ply % 25 + 1)
    x.wait(ply=ply + 1)
    o.wait(ply=ply + 1)


def move_against_hard(x: Peer, o: Peer, ply: int) -> None:
    x.send("leave").send("play", opponent="computer", level="hard", seat="o").wait(ply=1)


def measure(ports: Ports, name: str) -> list[float]:
    listed = [Peer(ports[0], OTHERS).send("play", opponent="computer") for _ in range(50)]
    x, o = (Peer(ports[0], BYSTANDER).send("play", opponent="human", rows=25, cols=25, k=25) for _ in range(2))
    game = x.wait(event="start")
    x, o = (x, o) if game["you"] == "x" else (o, x)
    flooder = multiprocessing.Process(target=LOADS[name], args=(ports, game["game"]), daemon=True)
    flooder.start()
    times, began = [], time.monotonic()
    while time.monotonic() < began + SECONDS:
        time.sleep(0.025)
        sent = time.perf_counter()
        (move_against_hard if name == "hints" else move_between_people)(x, o, len(times))
        times.append(time.perf_counter() - sent)
    if name != "nothing" and not (flooder.is_alive() and listed):
        sys.exit(f"failed: the load '{name}' has stopped")
    flooder.kill()
    return sorted(times)


def run(inarowd: str, scratch: str, name: str) -> None:
    command = [inarowd, "--config=/dev/null", f"--data-dir={name}", "--trust=none", "--listen=127.0.0.1:0", "--tls-listen=127.0.0.1:0",
               "--tls-cert=cert", "--tls-key=key"]
    with subprocess.Popen(command, cwd=scratch, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"listening on .*:(\d+)", line) for line in server.stderr)
            numbers = (int(match[1]) for match in found if match)
            ports = next(numbers), next(numbers)
            threading.Thread(target=server.stderr.read, daemon=True).start()
            times = measure(ports, name)
        finally:
            server.kill()
    print(f"{'a bystander, beside ' + name:34} {len(times):8} {times[len(times) // 2] * 1000:8.2f} {times[len(times) * 99 // 100] * 1000:8.2f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:4096", "-nodes", "-subj", "/CN=bench", "-keyout", "key", "-out", "cert"],
                       cwd=scratch, check=True, capture_output=True)
        print(f"{'':34} {'moves':>8} {'p50 ms':>8} {'p99 ms':>8}")
        for name in sys.argv[2:] or LOADS:
            run(sys.argv[1], scratch, name)


if __name__ == "__main__":
    main()
