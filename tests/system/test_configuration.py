"""Flags, the configuration file, and reloading it."""
import signal

from harness import INAROWD, Case


class Configuration(Case):
    def check(self, content, *flags, status=0):
        (self.dir / "conf").write_bytes(content)
        return self.run_program(*INAROWD, "--config", "conf", "--check-config", *flags, status=status)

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
        for line, cause in [(b"grase = 1", "grase"), (b"grace = -1", "-1"), (b"grace", "name = value"), (b"sync = 'full", "quotes"), (b"max-games = 200.000", "whole"),
                            (b"listen = 7333", "0.0.0.0:7333")]:
            self.assertRegex(self.check(b"# first\n" + line, status=78).stderr, rf"^inarowd: .*conf:2: .*{cause}.*\n$")
        self.assertIn("no user", self.check(b"user = no-such-user", status=78).stderr)
        self.assertIn("soon", self.run_program(*INAROWD, "--grace", "soon", status=64).stderr)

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

    def test_commits_reach_the_disk_and_nothing_is_deleted_unless_the_operator_says_so(self):
        self.assertLessEqual({"sync = full", "max-store = 0", "keep-records = 0"}, set(self.check(b"").stdout.splitlines()))

    def test_a_reload_applies_no_limit_that_is_meant_for_another_store(self):
        config = self.dir / "conf"
        config.touch()
        server = self.server("--config", "conf")
        config.write_text("no-store = true\nmax-store = 1\ngrace = 3\n")
        server.process.send_signal(signal.SIGHUP)
        said = server.log.expect("(?s).*reloaded")
        self.assertRegex(said, "max-store .*restart")
        self.assertIn("changed: grace = 3", said)
        self.assertNotIn("changed: max-store", said)

    def test_a_switch_takes_the_value_that_it_is_given(self):
        shown = self.check(b"daemon = true\nmetrics = a:1\n", "--no-store=false", "--daemon=no", "--metrics=off").stdout
        self.assertLessEqual({"no-store = false", "daemon = false", "# metrics has its default"}, set(shown.splitlines()))
        self.assertIn("takes no value", self.run_program(*INAROWD, "--check-config=false", status=64).stderr)

    def test_paths_read_as_people_write_them(self):
        self.assertIn(f'data-dir = "{self.dir}/游戏#1"\n', self.check("data-dir = ~/游戏#1\u3000# why".encode()).stdout)

    def test_a_reload_does_not_claim_a_change_that_failed(self):
        config = self.dir / "conf"
        config.touch()
        server = self.server("--config", "conf")
        config.write_text("log-file = no/such\ngrace = 3\n")
        server.process.send_signal(signal.SIGHUP)
        said = server.log.expect("(?s)the old log stays.*reloaded")
        self.assertIn("changed: grace = 3", said)
        self.assertNotIn("changed: log-file", said)
