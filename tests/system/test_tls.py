"""The TLS port, with the client and with other tools."""
import signal
import socket
import ssl

from harness import INAROW, INAROWD, PATIENCE, Case, built_with


@built_with("OPENSSL")
class Tls(Case):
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

    def test_tls_tools_work_as_netcat_does(self):
        for command in (["openssl", "s_client", "-quiet", "-connect", self.address], ["ncat", "--ssl", "127.0.0.1", self.port]):
            self.assertIn("| * |", self.run_program(*command, stdin="play computer\n2 2\nquit\n").stdout)

    def test_an_old_version_and_a_silent_peer_are_turned_away(self):
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as silent:
            old = self.run_program("openssl", "s_client", "-tls1_1", "-cipher", "DEFAULT@SECLEVEL=0", "-connect", self.address, status=1)
            self.assertIn("alert protocol version", old.stderr)
            self.plain.log.expect("handshake failed")
            self.assertEqual(silent.recv(1), b"")
            self.plain.log.expect("handshake took too long")

    def test_a_wrong_key_is_explained(self):
        self.assertIn("own key", self.run_program(*INAROWD, "--tls-cert", "cert", "--tls-key", "cert", "--check-config", status=78).stderr)

    def test_a_stricter_system_policy_holds_and_no_ticket_is_issued(self):
        self.assertNotIn("session ticket:", self.run_program("openssl", "s_client", "-tls1_2", "-connect", self.address).stdout)
        (self.dir / "policy").write_text("openssl_conf = a\n[a]\nssl_conf = b\n[b]\nsystem_default = c\n[c]\nMinProtocol = TLSv1.3\n")
        self.env["OPENSSL_CONF"] = str(self.dir / "policy")
        port = self.server("--no-store", "--tls-listen", "127.0.0.1:0", "--tls-cert", "cert", "--tls-key", "key").extra_port("tls")
        del self.env["OPENSSL_CONF"]
        self.assertIn("protocol version", self.run_program("openssl", "s_client", "-tls1_2", "-connect", f"127.0.0.1:{port}", status=1).stderr)
