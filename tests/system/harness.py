"""Starts the real programs on port 0, in a temporary directory, and talks to them."""
import concurrent.futures
import faulthandler
import json
import os
import pathlib
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request

SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ["INAROW_BUILD"])
INAROW = str(BUILD / "client/inarow")
# Never with this machine's own configuration, which could name a real data directory.
INAROWD = (str(BUILD / "server/inarowd"), "--config", "/dev/null")
PATIENCE = 45
TEACHING = (SOURCE / "docs/teaching.md").read_text()
# The teachers' bot, made to play the same in the same position.
RANDOM_BOT = re.search(r"(?s)```python\n(.*?)```", TEACHING)[1].replace("random.choice(free)", "random.Random(str(free)).choice(free)")
EVERY_CELL = "".join(f"{row} {col}\n" for row in (1, 2, 3) for col in (1, 2, 3))


def built_with(feature):
    """Only a build that was configured without it on purpose skips its tests."""
    return unittest.skipIf(f"--without-{feature.lower()}" in (BUILD / "config.status").read_text(), f"built without {feature}")


def is_gone(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def until(probe, what):
    """For a condition that sends no event of its own: asks until it holds."""
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"never happened: {what() if callable(what) else what}"
        time.sleep(0.01)
    return found


class Stream:
    """Output that can be waited on for a pattern."""

    def __init__(self, file):
        self.file, self.text, self.seen = file, b"", 0

    def expect(self, pattern):
        while not (match := re.compile(pattern.encode()).search(self.text, self.seen)):
            assert select.select([self.file], [], [], PATIENCE)[0], f"no {pattern!r} in {self.text[-1500:]!r}"
            chunk = os.read(self.file.fileno(), 65536)
            assert chunk, f"ended without {pattern!r}: {self.text[-1500:]!r}"
            self.text += chunk
        self.seen = match.end()
        return match.group(match.re.groups).decode()


class Peer:
    def __init__(self, sock):
        self.sock, self.file, self.last_id = sock, sock.makefile("rb"), 0
        self.greeting = self.next()

    def next(self):
        line = self.file.readline()
        if not line.endswith(b"\n"):
            raise ConnectionResetError
        return json.loads(line)

    def wait(self, **fields):
        while True:
            message = self.next()
            if all(message.get(key) == value for key, value in fields.items()):
                return message

    def send(self, type, **fields):
        self.last_id += 1
        self.sock.sendall(json.dumps({"type": type, "id": self.last_id, **fields}).encode() + b"\n")

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.wait(id=self.last_id)

    def close(self):
        self.file.close()
        self.sock.close()


class Server:
    def __init__(self, case, flags, **options):
        self.case, self.flags, self.options, self.port = case, flags, options, case.reserve_port()
        self.start()

    def start(self):
        self.process = self.case.spawn(*INAROWD, "--listen", f"127.0.0.1:{self.port}", *self.flags,
                                       stderr=subprocess.PIPE, **self.options)
        self.log = Stream(self.process.stderr)
        self.port = int(self.log.expect(r"listening on 127.0.0.1:(\d+)\n"))
        self.address = f"127.0.0.1:{self.port}"

    def extra_port(self, kind):
        return int(self.log.expect(rf":(\d+) \({kind}\)"))

    def crash(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Under the sanitizers, this is where a leak or a race shows."""
        if self.process.returncode is None:
            self.process.terminate()
            rest = self.process.communicate(timeout=PATIENCE)[1]
            assert self.process.returncode == 0, (self.log.text + rest).decode()

    def connect(self):
        return self.case.connect(self.port)

    def pair(self, **rules):
        x, o = self.connect(), self.connect()
        waiting = x.ask("play", opponent="friend", **rules)
        x.token, o.token = waiting["token"], o.ask("join", game=waiting["game"])["token"]
        x.game = x.wait(event="start")["game"]
        return x, o


class Case(unittest.TestCase):
    def setUp(self):
        if "INAROW_KILL_ROUNDS" not in os.environ:
            faulthandler.dump_traceback_later(10 * PATIENCE, exit=True)
        self.dir = pathlib.Path(tempfile.mkdtemp(prefix="inarow-test-"))
        self.addCleanup(shutil.rmtree, self.dir)
        unwanted = ("STATE_DIRECTORY", "LANGUAGE", "INAROW_SERVER", "INAROW_KEY", "NOTIFY_SOCKET", "NO_COLOR", "TMUX")
        self.env = {key: value for key, value in os.environ.items() if key not in unwanted}
        self.env.update(HOME=str(self.dir), XDG_STATE_HOME=str(self.dir / "state"), LC_ALL="C.UTF-8")
        self.database = self.dir / "state/inarow/games.db"

    def spawn(self, *command, **options):
        process = subprocess.Popen(list(map(str, command)), env=self.env, cwd=self.dir, **{"stdin": subprocess.DEVNULL, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def run_program(self, *command, stdin="", status=0, **env):
        done = subprocess.run(list(map(str, command)), env={**self.env, **env}, cwd=self.dir, input=stdin, timeout=3 * PATIENCE,
                              capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done)
        return done

    def control(self, command, *flags, status=0):
        done = self.run_program(*INAROWD, "--control", command, *flags, status=status)
        return done.stdout + done.stderr

    def certify(self, name, key="key", cert="cert"):
        self.run_program("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", 1,
                         "-subj", "/CN=test", "-addext", f"subjectAltName={name}", "-keyout", key, "-out", cert)

    def reserve_port(self):
        """The kernel hands a bound port to no one else, yet lets a server that names it listen there."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def server(self, *flags, **options):
        server = Server(self, flags, **options)
        self.addCleanup(server.stop)
        return server

    def connect(self, port, wrap=lambda sock: sock, patience=PATIENCE):
        peer = Peer(wrap(socket.create_connection(("127.0.0.1", port), patience)))
        self.addCleanup(peer.close)
        return peer

    def client(self, *arguments):
        """A plain client whose input stays open."""
        process = self.spawn(INAROW, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        process.out = Stream(process.stdout)
        return process

    def http(self, port, path):
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}", timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode()

    def metric(self, port, name):
        return float(re.search(rf"(?m)^inarow_{re.escape(name)} (.*)", self.http(port, "/metrics")[1])[1])

    def assert_has(self, message, **fields):
        self.assertEqual({key: message.get(key) for key in fields}, fields, message)


def run_here(names):
    result = unittest.TextTestRunner(warnings="ignore").run(unittest.defaultTestLoader.loadTestsFromNames(names))
    failed = len(result.failures) + len(result.errors)
    print(f"{result.testsRun - failed - len(result.skipped)} passed, {failed} failed")
    return 1 if failed or not result.testsRun else 0


def run_apart(module):
    done = subprocess.run([sys.executable, "-B", __file__, module.stem], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(f"{module.stem}: {done.stdout if done.returncode else done.stdout.splitlines()[-1]}", flush=True)
    return done.returncode


def main():
    """The tests mostly wait, so three files run at a time, the longest first."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.argv[1:]:
        return run_here(sys.argv[1:])
    modules = sorted(pathlib.Path().glob("test_*.py"), key=lambda module: -module.stat().st_size)
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        return 1 if any(list(pool.map(run_apart, modules))) or not modules else 0


if __name__ == "__main__":
    sys.exit(main())
