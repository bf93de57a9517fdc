"""Detaching, configuration, logs, limits, metrics, TLS and systemd."""
import contextlib
import os
import pathlib
import pwd
import resource
import select
import signal
import socket
import ssl
import subprocess
import unittest

from harness import INAROW, INAROWD, PATIENCE, Case, built_with, needs, until


class Configuration(Case):
    def check(self, content, *flags, status=0):
        (self.dir / "conf").write_bytes(content)
        return self.run_program(INAROWD, "--config", "conf", "--check-config", *flags, status=status)

    def test_a_file_reads_the_same_however_it_was_saved(self):
        clean = self.check(b"grace = 7.5\nlisten = [::1]:9\nlog-file = 'a #1'\nno-store = true\n").stdout
        self.assertIn(f'log-file = "{self.dir}/a #1"\n', clean)
        messy = '\ufeff# note\r\n\r\n\tGRACE＝７.５ # why\r\nListen="[::1]:9"\r\nlog_file = "a #1" # x\r\nNo-Store = TRUE'
        for saved in (messy.encode(), messy.encode("utf-16-le"), messy.replace("\r\n", "\r").encode(), clean.encode()):
            self.assertEqual(self.check(saved).stdout, clean)

    def test_a_flag_beats_the_file(self):
        shown = self.check(b"listen = a:1\nlisten = b:2\ngrace = 1\n", "--listen=c", "--grace", 2).stdout
        self.assertEqual([line for line in shown.splitlines() if line.startswith(("listen", "grace"))], ["listen = c:7333", "grace = 2"])

    def test_a_mistake_is_named_with_its_line(self):
        for line, cause in [(b"grase = 1", "grase"), (b"grace = -1", "-1"), (b"grace", "name = value"), (b"sync = 'full", "quotes"), (b"max-games = 1.5", "whole")]:
            self.assertRegex(self.check(b"# first\n" + line, status=78).stderr, rf"^inarowd: .*conf:2: .*{cause}.*\n$")
        self.assertIn("soon", self.run_program(INAROWD, "--grace", "soon", status=64).stderr)

    def test_a_reload_changes_what_it_can_and_drops_no_one(self):
        config = self.dir / "conf"
        config.write_text("fill-after = 50\n")
        server = self.server("--config", "conf")
        peer = server.connect()
        for text, said in [("fill-after = 90\nseed = 1\n", "(?s)seed needs a restart.*reloaded"), ("fill-after = soon\n", "old settings stay")]:
            config.write_text(text)
            server.process.send_signal(signal.SIGHUP)
            server.log.expect(said)
            self.assertGreater(peer.ask("play")["fill_ms"], 80000)
            peer.ask("leave")


class Detached(Case):
    def detach(self, *flags):
        self.run_program(INAROWD, "--daemon", "--config", "/dev/null", "--listen", "127.0.0.1:0", "--pidfile", "pid", "--log-file", "log", "--data-dir", "data", *flags)
        pid = int((self.dir / "pid").read_text())
        handle = os.pidfd_open(pid)
        self.addCleanup(self.end, handle)
        return pid, handle, int((self.dir / "log").read_text().rsplit(":", 1)[1])

    def end(self, handle):
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(handle, signal.SIGTERM)
        self.assertTrue(select.select([handle], [], [], PATIENCE)[0])

    def test_the_parent_tells_the_truth(self):
        (self.dir / "pid").write_text("99999999\n")
        pid, handle, port = self.detach()
        self.assert_has(self.connect(port).greeting, type="welcome")
        self.assertEqual(os.getsid(pid), pid)
        for flags, cause in [(["--pidfile", "pid"], "locked"), (["--data-dir", "data"], "in use"), (["--listen", f"127.0.0.1:{port}"], str(port))]:
            self.assertIn(cause, self.run_program(INAROWD, "--daemon", "--listen", "127.0.0.1:0", "--log-file", "other", *flags, status=1).stderr)
        self.end(handle)
        self.assertFalse((self.dir / "pid").exists())

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_as_nobody_it_keeps_a_game_through_a_reload_and_a_restart(self):
        nobody = pwd.getpwnam("nobody")
        os.chown(self.dir, nobody.pw_uid, -1)
        pid, handle, port = self.detach("--user", "nobody")
        status = dict(line.split(":", 1) for line in pathlib.Path(f"/proc/{pid}/status").read_text().splitlines())
        self.assertEqual([set(status[key].split()) for key in ("Uid", "Gid", "Groups")], [{str(nobody.pw_uid)}, {str(nobody.pw_gid)}, set()])
        peer = self.connect(port)
        token = peer.ask("play", opponent="computer")["token"]
        log = self.dir / "log"
        log.rename(self.dir / "log.1")
        os.kill(pid, signal.SIGHUP)
        until(lambda: log.exists() and "reloaded" in log.read_text(), "the log is reopened")
        peer.ask("move", row=2, col=2)
        self.end(handle)
        self.assert_has(self.connect(self.detach("--user", "nobody")[2]).ask("resume", token=token), ply=2)

    @built_with("SYSTEMD")
    def test_it_takes_systemds_socket_and_says_when_it_is_ready(self):
        with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.bind(str(self.dir / "notify"))
            manager.settimeout(PATIENCE)
            self.env.update(NOTIFY_SOCKET=str(self.dir / "notify"), LISTEN_FDS="1")
            self.spawn("sh", "-c", 'LISTEN_PID=$$ exec "$0" --no-store 3<&0 </dev/null', INAROWD, stdin=listener, stderr=subprocess.DEVNULL)
            self.assertEqual(manager.recv(100), b"READY=1")
            self.assert_has(self.connect(listener.getsockname()[1]).greeting, type="welcome")


class Limits(Case):
    def test_the_descriptor_limit_becomes_a_clear_refusal(self):
        server = self.server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
        x, _ = server.pair()
        self.assertEqual({server.connect().greeting.get("reason") for _ in range(80)}, {None, "server_full"})
        self.assert_has(x.ask("move", row=1, col=1), ply=1)

    def test_out_of_descriptors_it_plays_on_and_recovers(self):
        server = self.server()
        x, _ = server.pair()
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (4, limits[1]))
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as late:
            server.log.expect("cannot accept")
            self.assert_has(x.ask("move", row=1, col=1), ply=1)
            resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, limits)
            self.assertIn(b"welcome", late.recv(200))

    def test_no_peer_floods_the_log_or_gets_a_token_into_it(self):
        server = self.server("--log-level", "debug")
        x, _ = server.pair()
        for _ in range(2000):
            x.ask("resume", token=x.token)
        server.process.terminate()
        server.log.expect("lines were left out")
        self.assertLess(server.log.text.count(b"\n"), 600)
        self.assertNotIn(x.token[8:].encode(), server.log.text)

    @needs("promtool")
    def test_metrics_are_well_formed_and_return_to_zero(self):
        server = self.server("--metrics", "127.0.0.1:0")
        port = server.extra_port("metrics")
        x, o = server.pair()
        x.ask("move", row=1, col=1)
        text = self.http(port, "/metrics")[1]
        self.run_program("promtool", "check", "metrics", stdin=text)
        self.assertLessEqual({"inarow_connections 2", "inarow_games_playing 1", "inarow_moves_total 1"}, set(text.splitlines()))
        for peer in (x, o):
            peer.ask("quit")
        zeros = {f"inarow_{name} 0" for name in ("connections", "games_playing", "games_waiting", "games_over")}
        self.assertLessEqual(zeros | {'inarow_results_total{reason="resign"} 1'}, set(self.http(port, "/metrics")[1].splitlines()))


@built_with("OPENSSL")
@needs("openssl")
class Tls(Case):
    def certify(self, name):
        self.run_program("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", 1,
                         "-subj", "/CN=test", "-addext", f"subjectAltName={name}", "-keyout", "key", "-out", "cert")

    def setUp(self):
        super().setUp()
        self.certify("IP:127.0.0.1")
        self.plain = self.server("--tls-listen", "127.0.0.1:0", "--tls-cert", "cert", "--tls-key", "key")
        self.port = self.plain.extra_port("tls")
        self.address = f"127.0.0.1:{self.port}"

    def secure(self):
        context = ssl.create_default_context(cafile=self.dir / "cert")
        return self.connect(self.port, lambda sock: context.wrap_socket(sock, server_hostname="127.0.0.1"))

    def test_the_client_verifies_the_certificate_and_the_name(self):
        self.assertIn("| * |", self.run_program(INAROW, self.address, "--tls", "--ca", "cert", "--play", "computer", stdin="2 2\n").stdout)
        self.assertIn("self-signed", self.run_program(INAROW, self.address, "--tls", status=1).stderr)
        self.assertIn("mismatch", self.run_program(INAROW, f"localhost:{self.port}", "--ca", "cert", status=1).stderr)
        self.assertIn("TLS port", self.run_program(INAROW, self.plain.address, "--tls", status=1).stderr)

    def test_a_reload_changes_the_certificate_and_keeps_the_players(self):
        before = self.secure()
        before.ask("play", opponent="human")
        self.certify("IP:127.0.0.1")
        self.plain.process.send_signal(signal.SIGHUP)
        self.plain.log.expect("reloaded")
        self.assert_has(self.secure().greeting, type="welcome")
        self.assert_has(self.plain.connect().ask("play"), you="o")
        self.assert_has(before.next(), you="x")

    def test_a_long_answer_arrives_whole(self):
        peer = self.secure()
        peer.sock.sendall(b'{"type":"help"}\n' * 2000 + b"quit\n")
        self.assertEqual(len(peer.file.readlines()), 2001)

    @needs("ncat")
    def test_tls_tools_work_as_netcat_does(self):
        for command in (["openssl", "s_client", "-quiet", "-connect", self.address], ["ncat", "--ssl", "127.0.0.1", self.port]):
            self.assertIn("| * |", self.run_program(*command, stdin="play computer\n2 2\nquit\n").stdout)
