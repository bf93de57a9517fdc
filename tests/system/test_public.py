"""A public server: Caddy in front, https without it, backups, reports, and taking names and games out."""
import contextlib
import http.client
import os
import re
import ssl
import subprocess

from harness import BUILD, INAROW, PATIENCE, SOURCE, Case, built_with, until

MANUAL = (SOURCE / "docs/operating.md").read_text()


@built_with("OPENSSL")
class Https(Case):
    def get(self, port, path, host, context=None, source="127.0.0.1"):
        options = {"timeout": PATIENCE, "source_address": (source, 0)}
        link = http.client.HTTPSConnection("localhost", port, context=context, **options) if context else http.client.HTTPConnection("127.0.0.1", port, **options)
        self.addCleanup(link.close)
        link.request("GET", path, headers={"Host": host})
        return link.getresponse()

    def test_the_recipe_with_caddy(self):
        front = self.reserve_port()
        site, settings = (text.replace("games.example.org", f"localhost:{front}").replace("\\n", "\n") for text in re.findall(r"printf '(.*?)' \| sudo tee", MANUAL)[:2])
        (self.dir / "conf").write_text(settings)
        server = self.server("--config", "conf", "--http", "127.0.0.1:0", "--trust", "none")
        self.env.update(INAROW_HTTP=f"127.0.0.1:{server.extra_port('http')}", XDG_DATA_HOME=str(self.dir), XDG_CONFIG_HOME=str(self.dir))
        local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
        (self.dir / "Caddyfile").write_text(local + site.replace("/usr/share/inarow", str(SOURCE / "server")))
        self.spawn("caddy", "run", "--config", "Caddyfile", stderr=subprocess.DEVNULL)
        authority, url, host = self.dir / "caddy/pki/authorities/local/root.crt", f"https://localhost:{front}", f"localhost:{front}"

        def page(source="127.0.0.1"):
            with contextlib.suppress(OSError):
                return self.get(front, "/", host, ssl.create_default_context(cafile=authority), source)
        home = until(page, "Caddy answers")
        self.assertEqual((home.status, home.headers["Strict-Transport-Security"]), (200, "max-age=31536000"))
        self.assertIn("closed with 1000", self.run_program("/usr/bin/python3", SOURCE / "tests/system/outside_client.py", f"wss://{host}/ws", authority).stdout)
        self.run_program(INAROW, url, "--ca", authority, "--register", "ada", stdin="correct horse\n")
        inviter = self.client(url, "--ca", authority, "--play", "friend second")
        link = inviter.out.expect(rf"gives it to inarow: ({url}/g/\w+)\n")
        self.client(f"{link}.", "--ca", authority).stdin.write(b"2 2\n")
        inviter.out.expect("played 2 2")
        self.assertIn("certificate is refused", self.run_program(INAROW, url, status=1).stderr)
        self.control("ban 127.0.0.7")
        self.assertEqual([self.get(front, "/g/nosuchid.json", host, ssl.create_default_context(cafile=authority),
                                   source).status for source in ("127.0.0.7", "127.0.0.8")],
                         [403, 404])
        server.crash()
        self.assertIn("HTTP status 502", self.run_program(INAROW, url, "--ca", authority, status=1).stderr)

    def test_without_a_proxy_http_leads_to_https(self):
        self.certify("DNS:localhost")
        server = self.server("--http", "127.0.0.1:0", "--https", "127.0.0.1:0", "--tls-cert", "cert", "--tls-key", "key")
        plain, secure, context = server.extra_port("http"), server.extra_port("https"), ssl.create_default_context(cafile=self.dir / "cert")
        self.assertEqual(self.get(plain, "/g/abc?watch", "games.example:80").headers["Location"], f"https://games.example:{secure}/g/abc?watch")
        self.assertEqual(self.get(plain, "/", "localhost").status, 200)
        self.assertEqual([self.get(secure, "/", host, context).headers["Strict-Transport-Security"] for host in ("games.example", "games.example:7443")],
                         ["max-age=31536000", None])
        x, _ = server.pair()
        x.ask("move", row=2, col=2), x.ask("resign")
        self.assertIn("resigned", self.run_program(INAROW, f"http://127.0.0.1:{plain}/g/{x.game}).", stdin="1\n").stdout)
        self.assertIn("https://", self.run_program(INAROW, f"http://127.0.0.1:{plain}", "--tls", status=64).stderr)
        token = server.connect().ask("play", turn_ms=86_400_000)["token"]
        self.assertIn("You need not stay", self.run_program(INAROW, f"http://127.0.0.1:{plain}/g/{token[:8]}#{token}").stdout)


class Backups(Case):
    def backup(self, *arguments, status=0):
        """systemctl is a script that only notes what it was asked."""
        (self.dir / "systemctl").write_text('#!/bin/sh\necho "$@" >>asked\n')
        (self.dir / "systemctl").chmod(0o755)
        done = self.run_program(SOURCE / "server/inarowd-backup", *arguments, "--config", "/dev/null", status=status,
                                INAROW_BACKUPS="backups", PATH=f"{self.dir}:{BUILD}/server:{self.env['PATH']}")
        return done.stdout + done.stderr

    def test_a_week_is_kept_and_one_command_restores(self):
        server = self.server()
        x, o = server.pair()
        x.ask("move", row=1, col=1)
        (self.dir / "backups").mkdir()
        for day in range(1, 9):
            for time in ("010000", "020000"):
                (self.dir / f"backups/games-2001-01-0{day}-{time}.db").write_text("damaged")
        (self.dir / "backups/games-0-mine.db").write_text("")
        self.backup()
        own, *kept = sorted(os.listdir(self.dir / "backups"))
        self.assertEqual((own, len(kept), kept[0]), ("games-0-mine.db", 13, "games-2001-01-03-010000.db"))
        self.assertIn("cannot restore", self.backup("--restore", f"backups/{kept[0]}", status=1))
        self.assertFalse((self.dir / "asked").exists())
        o.ask("resign")
        self.assertIn("in use by another", self.backup("--restore", f"backups/{kept[-1]}", status=1))
        server.stop()
        self.assertIn("before-restore", self.backup("--restore", f"backups/{kept[-1]}"))
        self.assertTrue((self.dir / "asked").read_text().endswith("stop inarowd.socket inarowd.service\nstart inarowd.socket inarowd.service\n"))
        self.assertEqual(len(list(self.database.parent.glob("before-restore.*/games.db"))), 1)
        self.assert_has(self.server().connect().ask("resume", token=x.token), ply=1, status="playing")


class Erasing(Case):
    def named(self, server, name):
        peer = server.connect()
        peer.ask("hello", name=name)
        return peer

    def test_a_guests_name_goes_from_games_and_standings(self):
        server, name = self.server(), "Bad O'Name"
        rude, other = self.named(server, name), self.named(server, "kind")
        games = []
        for number in range(300):
            host = rude if number % 140 == 0 else other
            games.append(host.ask("play", opponent="computer")["game"])
            host.ask("resign")
        opened = other.ask("organize", system="round_robin", games=1)
        for peer in (rude, other):
            peer.ask("enter", tournament=opened["tournament"])
        other.send("begin", tournament=opened["tournament"], token=opened["token"])
        other.wait(event="start"), other.ask("resign"), other.wait(type="tournament", status="over")
        asleep = rude.ask("play", turn_ms=86_400_000)["game"]
        token = other.ask("join", game=asleep)["token"]
        rude.ask("say", text="hello")
        server.crash(), server.start()
        server.connect()
        self.assertIn("games: 5, tournaments: 1", self.control(f"erase-name {name}"))
        server.crash(), server.start()
        reader = server.connect()
        self.assertEqual([reader.ask("record", game=games[number])["players"]["x"]["name"] for number in (0, 1, 140, 280)],
                         ["anonymous", "kind", "anonymous", "anonymous"])
        self.assertRegex(reader.ask("standings", tournament=opened["tournament"])["standings"][0]["name"], r"^anonymous \d$")
        self.assertEqual(reader.ask("resume", token=token)["players"]["x"]["name"], "anonymous")
        self.assert_has(reader.next(), name="anonymous", text="hello")

    def test_a_game_is_deleted_and_an_account_renamed(self):
        server = self.server()
        ada = server.connect()
        key = ada.ask("register", name="ada", password="correct horse")["key"]
        server.connect().ask("register", name="bob", password="correct horse")
        kept, gone = ((ada.ask("play", opponent="computer")["game"], ada.ask("resign"))[0] for _ in range(2))
        self.assertIn("still running", self.control(f"delete-game {server.pair()[0].game}", status=1))
        self.control(f"delete-game {gone}")
        self.assertIn("is taken", self.control("rename-account ada BOB", status=1))
        self.control("rename-account ADA grace"), self.control("rename-account grace Grace")
        self.assertIn("log in as grace", ada.wait(type="notice")["message"])
        self.assertIn("exactly that name", self.control("erase-name Grace", status=1))
        server.crash(), server.start()
        grace = server.connect()
        self.assert_has(grace.ask("login", key=key), name="Grace")
        self.assert_has(grace.ask("record", game=gone), code="not_found")
        self.assertEqual([line.split()[0] for line in self.control("accounts").splitlines()], ["NAME", "Grace", "bob"])
        self.assertNotIn("bob", self.control("accounts RAC"))
        exported = self.run_program(INAROW, server.address, "--export", "mine", INAROW_KEY=key).stdout
        self.assertRegex(exported, rf'^[^\n]*{kept}[^\n]*"Grace"[^\n]*\n$')

    def test_names_in_a_tournament_stay_apart_and_a_removed_one_is_erased(self):
        server = self.server()
        organiser, ada = server.connect(), server.connect()
        tournament = organiser.ask("organize", system="swiss")
        ada.ask("register", name="ada", password="correct horse")
        for entrant in (self.named(server, "Bob"), self.named(server, "troll"), ada):
            entrant.ask("enter", tournament=tournament["tournament"])
        self.assertIn("is taken", self.control("rename-account ada bob", status=1))
        self.assert_has(organiser.ask("remove", tournament=tournament["tournament"], token=tournament["token"], name="troll"), type="ok")
        self.control("erase-name troll")
        self.assertIn("exactly that name", self.control("erase-name troll", status=1))

    def test_a_report_has_the_chat_that_its_maker_saw(self):
        server = self.server("--trust", "none")
        x, o = server.pair()
        watcher = self.named(server, "eve")
        watcher.ask("watch", game=x.game)
        o.ask("say", text="rude words"), watcher.ask("say", text="among watchers")
        x.ask("report", name="guest", text="by the player"), watcher.ask("report", text="by the watcher")
        self.run_program(INAROW, server.address, "--ask", "report @Troll an ugly name")
        self.assertEqual([x.ask("report", text="again")["type"] for _ in range(8)], ["ok"] * 7 + ["error"])
        server.crash(), server.start()
        server.connect()
        reports = self.control("reports").split("\nreport ")[1:]
        self.assertEqual([("rude words" in report, "among watchers" in report) for report in reports[:3]], [(True, False), (True, True), (False, False)])
        self.assertRegex(reports[2], r"name: Troll\s+reason: an ugly name")
        self.control(f"dismiss {reports[0].split(',')[0]}")
        self.assertNotIn("by the player", self.control("reports"))
