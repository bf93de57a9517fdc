"""HTTP and WebSocket, without a browser."""
import contextlib
import re
import socket

from harness import INAROW, INAROWD, PATIENCE, SOURCE, Case, built_with, until

UPGRADE = "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22 + "==\r\n"


class Web(Case):
    def serve(self, *flags):
        server = self.server("--http", "127.0.0.1:0", *flags)
        return server, server.extra_port("http")

    def exchange(self, port, request, until=b"\r\n\r\n"):
        sock, answer = self.enterContext(socket.create_connection(("127.0.0.1", port), PATIENCE)), b""
        sock.sendall(request.encode())
        while until not in answer and (chunk := sock.recv(65536)):
            answer += chunk
        return answer.decode(errors="replace")

    def play_from_outside(self, *arguments):
        out = self.run_program("/usr/bin/python3", SOURCE / "tests/system/outside_client.py", *arguments).stdout
        self.assertRegex(out, r'^{"type":"welcome".*\n.*"event":"start".*\n.*"last":\[2,2\].*\n(.*\n)*.*"reason":"quit".*\nclosed with 1000\n$')

    def test_an_outside_client_plays(self):
        self.play_from_outside(f"ws://127.0.0.1:{self.serve()[1]}/ws")

    @built_with("OPENSSL")
    def test_it_plays_over_tls(self):
        self.certify("IP:127.0.0.1")
        server = self.server("--https", "127.0.0.1:0", "--tls-cert", "cert", "--tls-key", "key")
        self.play_from_outside(f"wss://127.0.0.1:{server.extra_port('https')}/ws", "cert")

    def test_the_documented_nginx_serves_it_at_a_sub_path(self):
        server, port = self.serve("--proxy", "127.0.0.1", "--log-level", "debug")
        front = self.reserve_port()
        location = re.search(r"(?s)```nginx\n(location.*?)```", (SOURCE / "docs/operating.md").read_text())[1].replace("7380", str(port))
        folders = "".join(f"{kind}_temp_path {self.dir}; " for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.dir / "nginx.conf").write_text(f"daemon off; master_process off; pid {self.dir}/pid; events {{}}\n"
                                             f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{front}; {location} }} }}")
        self.spawn("/usr/sbin/nginx", "-e", "stderr", "-c", self.dir / "nginx.conf")

        def page():
            with contextlib.suppress(OSError):
                return self.http(front, "/play/g/abc")[1]
        script = re.search(r'(?s)<base href="\.\./">.*src="(.*?)"', until(page, "nginx answers"))[1]
        self.assertEqual(self.http(front, f"/play/{script}")[0], 200)
        self.play_from_outside(f"ws://127.0.0.1:{front}/play/ws")

    def test_terminals_print_the_link(self):
        server, port = self.serve()
        self.client(server.address, "--play", "friend").out.expect(rf"in a browser: http://127.0.0.1:{port}/g/\w+\n")
        waiting = self.serve("--no-store", "--public-url", "HTTPS://games.example/play/")[0].connect().ask("play", opponent="friend")
        self.assertEqual(waiting["url"], f"https://games.example/play/g/{waiting['game']}")

    def test_a_download_is_the_export(self):
        server, port = self.serve()
        x, _ = server.pair(rows=15, cols=15)
        x.ask("move", row=8, col=8)
        x.ask("resign")
        for kind in ("json", "sgf"):
            self.assertEqual(self.http(port, f"/g/{x.game}.{kind}"), (200, self.run_program(INAROW, server.address, "--export", x.game, "--as", kind).stdout))

    def test_forwarding_headers_count_only_from_a_named_proxy(self):
        def greetings(*flags):
            port = self.serve("--no-store", "--max-per-address", 1, *flags)[1]
            return ["welcome" in self.exchange(port, f"{UPGRADE}X-Forwarded-For: 127.0.0.1, 203.0.113.{last}\r\n\r\n", b"}") for last in (1, 2, 2)]
        self.assertEqual(greetings(), [True, False, False])
        self.assertEqual(greetings("--proxy", "127.0.0.1"), [True, True, False])

    def test_each_request_counts_for_the_visitor_behind_the_proxy(self):
        port = self.serve("--proxy", "127.0.0.1", "--max-per-address", 4)[1]
        self.run_program(*INAROWD, "--control", "ban 203.0.113.9")

        def get(last):
            return self.exchange(port, f"HEAD / HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 203.0.113.{last}\r\n\r\n")
        self.assertIn(" 403 ", get(9))
        self.assertTrue(all(" 200 " in get(7) for _ in range(20)))
        self.assertIn("203.0.113.7", self.run_program(*INAROWD, "--control", "addresses").stdout)

    def test_a_chunked_upload_is_read_and_the_reply_has_a_date(self):
        chunks = "".join(f"{len(part):x}\r\n{part}\r\n" for part in ["(;GM[4]SZ[15]", ";B[hh])", ""])
        answer = self.exchange(self.serve()[1], "POST /read HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks, b"]]")
        self.assertRegex(answer, r"(?s) 200 .*\r\nDate: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT\r\n.*\[\[8,8]]")

    def test_loopback_is_trusted_only_under_a_loopback_name(self):
        for host, refused in [("localhost:1", False), ("127.0.0.1", False), ("[::1]:80", False), ("rebound.example", True)]:
            port = self.serve("--max-per-address", 1, "--no-store")[1]
            answers = [self.exchange(port, UPGRADE.replace("Host: a", f"Host: {host}") + "\r\n", b"}") for _ in range(3)]
            self.assertEqual(any("welcome" not in answer for answer in answers), refused, answers)

    def test_what_is_too_large_or_from_elsewhere_is_refused(self):
        port = self.serve()[1]
        for request, status in [("GET / HTTP/1.1\r\nA: " + "a" * 9000, 431), ("POST /read HTTP/1.0\r\nContent-Length: 270000\r\n\r\n", 413),
                                ("GET /g/abc. HTTP/1.0\r\n\r\n", 302), ("PUT / HTTP/1.0\r\n\r\n", 405), ("nonsense\r\n", 400), ("GET /ws HTTP/1.0\r\n\r\n", 426),
                                ("GET / HTTP/1.1\r\n\r\n", 400), ("GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400), ("GET / HTTP/1.0\r\n\r\n", 200),
                                (UPGRADE + "Origin: http://a:81\r\n\r\n", 403), (UPGRADE + "Origin: null\r\n\r\n", 403),
                                (UPGRADE + "Origin: http://A:80\r\n\r\n", 101), ("GET /qr.svg?http://b/ HTTP/1.1\r\nHost: a\r\n\r\n", 400)]:
            self.assertEqual(self.exchange(port, request).split()[1], str(status), request[:200])
