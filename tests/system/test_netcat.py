"""The server as netcat, telnet and rough peers meet it."""
import json
import resource
import signal
import socket
import struct
import time

from harness import INAROWD, Case

SCRIPT = "play computer\n2 2\nquit\n"


class Netcat(Case):
    def test_every_netcat_sees_its_boards(self):
        server = self.server()
        for command in (["nc.openbsd"], ["nc.openbsd", "-N"], ["nc.traditional"], ["ncat"]):
            self.assertEqual(self.run_program(*command, "127.0.0.1", server.port, stdin=SCRIPT).stdout.count("| * |"), 2)
        self.assertEqual(self.run_program("socat", "-t", 20, "-", f"TCP:{server.address}", stdin=SCRIPT).stdout.count("| * |"), 2)

    def test_telnets_interrupt_is_answered(self):
        peer = self.server().connect()
        peer.sock.sendall(b"half a li\xff\xf4\xff\xfd\x06ping\r\0quit\r\n")
        output = peer.file.read()
        self.assertTrue(output.startswith(b"\xff\xfc\x06"), output)
        self.assertIn(b"The server is here.", output)

    def test_answers_survive_input_that_is_never_read(self):
        server = self.server()
        for _ in range(20):
            peer = server.connect()
            peer.sock.sendall(b"play computer\nquit\n" + b"ping\n" * 20000)
            self.assertIn(b"Goodbye", peer.file.read())

    def test_thousands_of_lines_in_one_packet_are_answered_in_order(self):
        peer = self.server().connect()
        peer.sock.sendall(b"\n".join(b'{"type":"ping","id":%d}' % n for n in range(3000)))
        peer.sock.shutdown(socket.SHUT_WR)
        self.assertEqual([json.loads(line)["id"] for line in peer.file], list(range(3000)))

    def test_a_watcher_that_never_reads_is_dropped_and_the_game_goes_on(self):
        server = self.server()
        x, o = server.pair(rows=25, cols=25)
        server.connect().ask("watch", game=x.game)
        for _ in range(1500):
            x.ask("draw")
            o.ask("decline")
        server.log.expect("dropped with 1 MiB unread")
        self.assert_has(x.ask("move", row=1, col=1), ply=1)

    def test_a_reset_is_a_drop(self):
        x, o = self.server().pair()
        x.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        x.send("help")
        x.close()
        self.assertFalse(o.wait(event="player")["players"]["x"]["connected"])

    def test_both_signals_say_bye(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            server = self.server()
            peer = server.connect()
            peer.ask("play", opponent="computer", level="hard", seat="o", rows=19, cols=19)
            server.process.send_signal(number)
            self.assert_has(peer.wait(type="bye"), reason="shutdown")
            self.assertEqual(server.process.wait(), 0)

    def test_a_port_in_use_is_one_line(self):
        address = self.server().address
        done = self.run_program(*INAROWD, "--listen", address, "--no-store", status=1)
        self.assertEqual(done.stderr, f"inarowd: cannot listen on {address}: Address already in use\n")

    def test_an_invitation_can_lead_to_a_proxy_that_ends_tls(self):
        peer = self.server("--public-address", "games.example:99", "--public-tls").connect()
        self.assert_has(peer.ask("play", opponent="friend"), address="games.example:99", tls=True)

    def test_an_invitation_names_the_public_address(self):
        peer = self.server("--public-address", "games.example:99").connect()
        peer.sock.sendall(b"play friend\nquit\n")
        self.assertRegex(peer.file.read().decode(), r"inarow games.example:99 --join (\w+)\n  \(echo join \1; cat\) \| nc games.example 99\n")

    def test_searches_share_the_workers_and_end_with_their_games(self):
        server = self.server("--think", 0.3)
        peers = [server.connect() for _ in range(12)]
        for peer in peers:
            peer.ask("play", opponent="computer", level="hard", rows=15, cols=15)
            peer.ask("move", row=8, col=8)
        for peer in peers[::2]:
            self.assert_has(peer.ask("resign"), status="over")
        for peer in peers[1::2]:
            peer.wait(ply=2)
            self.assert_has(peer.ask("hint"), type="hint")

    def test_a_terminal_that_sends_crlf_gets_crlf_and_a_program_does_not(self):
        server = self.server()
        for lines, ending in [(b"help\r\nquit\r\n", b"\r\n"), (b"help\nquit\n", b"\n"), (b'{"type":"help"}\r\n{"type":"quit"}\r\n', b"\n")]:
            peer = server.connect()
            peer.sock.sendall(lines)
            self.assertEqual({line[len(line.rstrip(b"\r\n")):] for line in peer.file}, {ending})

    def test_a_stall_is_on_no_ones_clock(self):
        server = self.server()
        x, o = server.pair(clock={"base_ms": 3000})
        server.process.send_signal(signal.SIGSTOP)
        x.send("move", row=1, col=1)
        time.sleep(3.2)  # longer than the clock
        server.process.send_signal(signal.SIGCONT)
        self.assert_has(o.next(), ply=1, result=None)

    def test_a_slow_reader_gets_every_reply_while_others_come_and_go(self):
        server = self.server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
        sock = self.enterContext(socket.socket())
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        sock.connect(("127.0.0.1", server.port))
        sock.sendall(b'{"type":"help"}\n' * 60)
        sock.shutdown(socket.SHUT_WR)
        for _ in range(50):
            server.connect().ask("quit")
        self.assertEqual(len(sock.makefile("rb").readlines()), 61)
