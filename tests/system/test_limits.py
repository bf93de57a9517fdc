"""Limits, the log and metrics: no one peer, and no stalled reader, holds up a game."""
import fcntl
import resource
import socket
import time

from harness import PATIENCE, Case


class Limits(Case):
    def test_the_descriptor_limit_becomes_a_clear_refusal(self):
        server = self.server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
        x, _ = server.pair()
        self.assertEqual({server.connect().greeting.get("reason") for _ in range(80)}, {None, "server_full"})
        self.assert_has(x.ask("move", row=1, col=1), ply=1)

    def test_out_of_descriptors_it_plays_on_and_recovers(self):
        server, began = self.server("--metrics", "127.0.0.1:0"), time.monotonic()
        metrics = server.extra_port("metrics")
        x, _ = server.pair()
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (4, limits[1]))
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as late:
            for _ in range(3):
                server.log.expect("cannot accept")
            self.assert_has(x.ask("move", row=1, col=1), ply=1)
            resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, limits)
            self.assertIn(b"welcome", late.recv(200))
        # A listener that spun would have tried thousands of times; a resting one tries ten times a second.
        self.assertLess(self.metric(metrics, 'refusals_total{cause="descriptors"}'), 10 * (time.monotonic() - began) + 2)

    def test_no_peer_floods_the_log_or_gets_a_token_into_it(self):
        server = self.server("--log-level", "debug")
        x, _ = server.pair()
        for _ in range(2000):
            x.ask("resume", token=x.token)
        server.process.terminate()
        server.log.expect("lines were left out")
        self.assertLess(server.log.text.count(b"\n"), 600)
        self.assertNotIn(x.token[8:].encode(), server.log.text)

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

    def test_addresses_are_limited_unless_they_are_trusted(self):
        for trust, second, flood in [("none", "bye", "error"), ("10.0.0.0/8", "bye", "error"), ("127.0.0.1", "welcome", "pong")]:
            server = self.server("--no-store", "--trust", trust, "--max-per-address", 1, "--rate-limit", 1)
            peer = server.connect()
            self.assert_has(server.connect().greeting, type=second)
            peer.sock.sendall(b'{"type":"ping"}\n' * 5)
            self.assertEqual([peer.next()["type"] for _ in range(5)][-1], flood)

    def test_a_log_that_no_one_reads_holds_up_no_game(self):
        server = self.server()
        fcntl.fcntl(server.process.stderr, fcntl.F_SETPIPE_SZ, 4096)
        peer = server.connect()
        for _ in range(150):
            peer.ask("play", opponent="computer")
            self.assert_has(peer.ask("resign"), status="over")

    def test_connections_to_the_metrics_port_are_bounded(self):
        server = self.server("--metrics", "127.0.0.1:0")
        port = server.extra_port("metrics")
        sockets = [self.enterContext(socket.create_connection(("127.0.0.1", port), PATIENCE)) for _ in range(40)]
        self.assertEqual(self.http(port, "/healthz"), (200, "ok\n"))
        sockets[0].setblocking(False)
        self.assertEqual(sockets[0].recv(1), b"")

    def test_an_exchange_that_the_metrics_port_closes_harms_no_player(self):
        server = self.server("--metrics", "127.0.0.1:0")
        port = server.extra_port("metrics")
        for request, status in [(b"GET /healthz HTTP/1.0\r\n\r\n", b"200"), (b"HEAD /metrics?a HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n", b"200"),
                                (b"GET /other HTTP/1.0\r\n\r\n", b"404"), (b"POST / HTTP/1.0\r\nContent-Length: 1\r\n\r\na", b"405"),
                                (b"GET / HTTP/1.1\r\nA: " + b"a" * 9000, b"431"), (b"play\n", b"400")]:
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                link.sendall(request)
                self.assertEqual(link.makefile("rb").read().split()[1], status)
            self.assert_has(server.connect().ask("ping"), type="pong")

    def test_a_connection_to_the_metrics_port_gets_only_so_many_answers(self):
        port = self.server("--metrics", "127.0.0.1:0").extra_port("metrics")
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
            link.sendall(b"GET /metrics HTTP/1.1\r\nHost: a\r\n\r\n" * 1000)
            self.assertEqual(link.makefile("rb").read().count(b"200 OK"), 100)

    def test_every_result_of_a_long_match_is_logged(self):
        server = self.server()
        peer = server.connect()
        for _ in range(600):
            peer.ask("play", opponent="computer")
            game = peer.ask("resign")["game"]
        server.log.expect(f"game {game}: over")
        self.assertEqual(server.log.text.count(b": over after"), 600)
