"""The operator's commands, proxies, and what docs/operating.md tells an operator to do."""
import re
import socket
import ssl
import stat
import subprocess

from harness import INAROW, INAROWD, PATIENCE, SOURCE, Case, Peer, built_with, until

MANUAL = (SOURCE / "docs/operating.md").read_text()


class Control(Case):
    def test_it_says_why_it_cannot(self):
        self.assertIn("no server runs", self.control("status", status=1))
        self.server().crash()
        self.assertIn("no server runs", self.control("status", status=1))
        for command, cause in [("dance", "no request"), ("play", "a player's request"), ("kick", "kick NUMBER"), ("ban 10.0.0.1 soon", "hours")]:
            self.assertIn(cause, self.control(command, status=1))

    def test_long_lists_come_whole_from_a_long_path(self):
        deep = self.dir / ("d" * 120)
        server = self.server("--data-dir", deep)
        self.assertEqual(stat.S_IMODE((deep / "control").stat().st_mode), 0o600)
        games = [server.connect().ask("play", opponent="friend")["game"] for _ in range(510)]
        self.assertEqual([line.split()[0] for line in self.control("games", "--data-dir", deep).splitlines()], ["GAME", *games])
        self.assertEqual([line.split()[2] for line in self.control("connections", "--data-dir", deep).splitlines()], ["GAME", *games])

    def test_a_talker_is_found_by_the_log_and_banned_and_stays_away(self):
        server = self.server("--motd", "be kind")
        client = self.spawn(INAROW, server.address, "--name", "mallory", "--play", "computer", stdin=subprocess.PIPE, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL)
        address = server.log.expect(r'x at (\S+) "mallory"')
        self.assertIn("connections dropped: 1", self.control(f"ban {address}"))
        client.stdin.close()
        self.assertIn(b"From the server: be kind", client.stderr.read())
        self.assertIn("has banned your address", self.run_program(INAROW, server.address, status=1).stderr)

    def test_a_kicked_client_does_not_come_back_unasked_and_a_muted_one_stays_muted(self):
        server = self.server()
        host = server.connect()
        waiting = host.ask("play", opponent="friend", seat="o")
        client = self.client(server.address, "--join", waiting["game"])
        client.stdin.write(b"mute\n")
        client.out.expect("are muted")
        server.crash()
        server.start()
        client.out.expect("Connected again")
        host = server.connect()
        host.ask("resume", token=waiting["token"])
        host.ask("say", text="unheard")
        self.control("announce back at five")
        self.assertNotIn("unheard", client.out.expect("(?s).*From the server: back at five"))
        self.control("kick " + re.search(r"(?m)^(\d+) .* x ", self.control("connections"))[1])
        client.out.expect("has closed your connection")
        client.wait(PATIENCE)

    def test_a_backup_is_private_whole_and_overwrites_nothing(self):
        x, _ = self.server().pair()
        x.ask("move", row=1, col=1)
        (self.dir / "My copy").mkdir()
        self.control("backup My copy/games.db")
        self.assertEqual(stat.S_IMODE((self.dir / "My copy/games.db").stat().st_mode), 0o600)
        self.assertIn("exists already", self.control("backup My copy/games.db", status=1))
        self.assert_has(self.server("--data-dir", "My copy").connect().ask("resume", token=x.token), ply=1)

    def test_the_alerts_are_sound_and_name_real_metrics(self):
        self.run_program("promtool", "test", "rules", SOURCE / "tests/data/alerts-test.yml")
        metrics = self.http(self.server("--metrics", "127.0.0.1:0").extra_port("metrics"), "/metrics")[1]
        self.assertLessEqual(set(re.findall(r"inarow_\w+", (SOURCE / "server/alerts.yml").read_text())), set(re.findall(r"inarow_\w+", metrics)))

    def test_bash_completes_flags_and_commands(self):
        for words, offered in [(f"{INAROWD[0]} --max-st", "--max-store"), (f"{INAROWD[0]} --control unb", "unban"), (f"{INAROW} --play gom", "gomoku")]:
            script = f". {SOURCE}/docs/completion/inarow.bash; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _inarow; echo ${{COMPREPLY[*]}}"
            self.assertEqual(self.run_program("bash", "-c", script).stdout.strip(), offered)


@built_with("OPENSSL")
class Proxies(Case):
    def test_the_documented_proxies_pass_on_the_clients_address(self):
        self.certify("DNS:localhost", "privkey.pem", "fullchain.pem")
        (self.dir / "both.pem").write_bytes((self.dir / "fullchain.pem").read_bytes() + (self.dir / "privkey.pem").read_bytes())
        nginx = "load_module /usr/lib/nginx/modules/ngx_stream_module.so; daemon off; master_process off; pid pid; events {}\n"
        for name, head, flags in [("haproxy", "", ["-db", "-f"]), ("nginx", nginx, ["-p", self.dir, "-e", "stderr", "-c"])]:
            server = self.server("--data-dir", name, "--proxy-listen", "127.0.0.1:0", "--max-per-address", 1, "--trust", "none")
            port = self.reserve_port()
            text = re.search(rf"(?s)```{name}\n(?!location)(.*?)```", MANUAL)[1].replace("/etc/inarow", str(self.dir)).replace("7335", str(server.extra_port("proxy")))
            (self.dir / "proxy.conf").write_text(head + re.sub(r":?\b7334\b", f"127.0.0.1:{port}", text))
            self.spawn(f"/usr/sbin/{name}", *flags, self.dir / "proxy.conf", stderr=subprocess.DEVNULL)
            self.assertEqual([self.arrive(port, source).greeting["type"] for source in ("127.0.0.5", "127.0.0.6", "127.0.0.5")], ["welcome", "welcome", "bye"])
            self.assertIn("127.0.0.6:", self.run_program(*INAROWD, "--data-dir", name, "--control", "connections").stdout)

    def arrive(self, port, source):
        sock = self.enterContext(socket.socket())
        sock.bind((source, 0))
        sock.settimeout(PATIENCE)
        until(lambda: sock.connect_ex(("127.0.0.1", port)) == 0, "the proxy listens")
        context = ssl.create_default_context(cafile=self.dir / "fullchain.pem")
        context.check_hostname = False
        peer = Peer(context.wrap_socket(sock))
        self.addCleanup(peer.close)
        return peer

    def test_a_connection_without_a_header_is_closed(self):
        server = self.server("--proxy-listen", "127.0.0.1:0")
        with socket.create_connection(("127.0.0.1", server.extra_port("proxy")), PATIENCE) as link:
            link.sendall(b"play\n")
            server.log.expect("does not begin with a PROXY header")
