"""Accounts, tournaments, reviews and the Gomocup engine, through the real programs."""
import json
import re
import stat
import subprocess

from harness import BUILD, INAROW, INAROWD, PATIENCE, RANDOM_BOT, SOURCE, Case, Stream, until

PASSWORD = "correct horse"
ENGINE = BUILD / "client/pbrain-inarow"


class Accounts(Case):
    def test_the_key_is_kept_privately_for_one_server_and_no_secret_is_stored_or_logged(self):
        server, other = self.server("--log-level", "debug"), self.server("--no-store")
        self.run_program(INAROW, server.address, "--register", "ada", stdin=f"\ufeff{PASSWORD}\r\n")
        (kept,) = (self.dir / "state/inarow/secrets").glob("*/key")
        self.assertEqual(stat.S_IMODE(kept.stat().st_mode), 0o600)
        self.assertIn("ada is online", self.run_program(INAROW, server.address, "--ask", "profile").stdout)
        self.assertIn("log in", self.run_program(INAROW, other.address, "--ask", "profile", status=1).stderr)
        self.run_program(INAROW, server.address, "--login", "ada", stdin="wrong guess\n", status=1)
        server.crash()
        written = server.log.text + server.process.stderr.read() + b"".join(path.read_bytes() for path in self.database.parent.glob("games.db*"))
        for secret in (PASSWORD.encode(), b"wrong guess", kept.read_bytes()):
            self.assertNotIn(secret, written)

    def test_two_bots_earn_ratings_that_outlive_a_crash(self):
        server = self.server()
        (self.dir / "bot.py").write_text(RANDOM_BOT)
        bots = []
        for name in ("one", "two"):
            self.env["INAROW_KEY"] = self.run_program(INAROW, server.address, "--register", name, "--print-key", stdin=PASSWORD).stdout.strip()
            bots.append(self.spawn(INAROW, server.address, "--bot", "python3 bot.py", "--play", "rated 3x3", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        record = json.loads(bots[0].stdout.read())
        server.crash()
        server.start()
        self.assertEqual({(row["name"], row["rating"], row["bot"]) for row in server.connect().ask("top")["players"]},
                         {(record["players"][side]["name"], 1500 + record["result"]["rating_change"][side], True) for side in "xo"})

    def test_a_rated_invitation_is_in_the_profile_and_its_seat_needs_the_login(self):
        server = self.server()
        ada, bob, guest = server.connect(), server.connect(), server.connect()
        ada.ask("register", name="ada", password=PASSWORD)
        bob.ask("register", name="bob", password=PASSWORD)
        for rated in (False, True):
            waiting = ada.ask("play", opponent="friend", to="bob", rated=rated)
            bob.ask("join", game=waiting["game"])
            self.assert_has(guest.ask("resume", token=waiting["token"]), code="login_required")
            bob.ask("resign")
        self.assertEqual([game["game"] for game in guest.ask("history", player="ada")["games"]], [waiting["game"]])
        self.assertEqual(len(ada.ask("history", player="ada")["games"]), 2)

    def test_the_operator_resets_a_password_and_bans_an_account(self):
        server = self.server()
        ada = server.connect()
        ada.ask("register", name="ada", password=PASSWORD)
        fresh = self.run_program(*INAROWD, "--control", "reset-password ada").stdout.split()[-1]
        self.assert_has(ada.wait(type="bye"), reason="logged_out")
        self.assert_has(server.connect().ask("login", name="ada", password=fresh), type="account")
        self.run_program(*INAROWD, "--control", "ban ADA")
        self.assert_has(server.connect().ask("login", name="ada", password=fresh), reason="banned")


class Tournaments(Case):
    def shell(self, script, **options):
        return self.spawn("sh", "-ec", "exec " + script if script.count("\n") == 1 else script, **options)

    def test_the_teachers_page_can_be_followed_with_a_bot_that_is_restarted(self):
        trial, _, serve, organize, enter, collect = re.findall(r"(?s)```sh\n(.*?)```", (SOURCE / "docs/teaching.md").read_text())
        server = self.server(*re.sub(r"0.0.0.0:\d+", "127.0.0.1:0", serve).split()[1:])
        (self.dir / "bot.py").write_text(RANDOM_BOT)
        self.env.update(INAROW_SERVER=server.address, PATH=f"{BUILD}/client:{self.env['PATH']}")
        self.run_program("sh", "-ec", trial)
        self.assertEqual(len((self.dir / "games.jsonl").read_text().splitlines()), 10)
        self.env["ID"] = self.run_program("sh", "-ec", organize + "echo $ID").stdout.strip()
        students = {}
        for name in ("ann", "=1+1", "小明", "ann"):
            if name in students:
                students[name].kill()
            self.env["USER"] = name
            students[name] = self.shell(enter, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            Stream(students[name].stderr).expect("You have entered")
        self.run_program("sh", "-ec", collect)
        self.assertEqual([student.wait() for student in students.values()], [0, 0, 0])
        self.assertEqual(len((self.dir / "games.jsonl").read_text().splitlines()), 6)
        self.assertRegex((self.dir / "standings.csv").read_text(), "(?s)^\ufeffrank,name(?=.*\"'=1\\+1\")(?=.*小明)")

    def test_engines_play_a_swiss_through_a_crash_of_the_server(self):
        server = self.server()
        tournament = self.run_program(INAROW, server.address, "--organize", "swiss gomoku rounds=2 break=0 from h8 i9 j7").stdout.strip()
        watcher = server.connect()
        engines = [self.spawn(INAROW, server.address, "--enter", tournament, "--name", f"e{number}", "--engine", ENGINE, "--move-time", 0.004, "--quiet",
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for number in range(3)]
        until(lambda: watcher.ask("standings", tournament=tournament)["entrants"] == 3, "all enter")
        self.run_program(INAROW, server.address, "--ask", f"begin {tournament}")
        server.log.expect(": started")
        server.crash()
        server.start()
        self.assertEqual([engine.wait() for engine in engines], [0, 0, 0])
        standings = server.connect().ask("standings", tournament=tournament)
        self.assertEqual((standings["status"], sum(row["points"] for row in standings["standings"])), ("over", 8))


class Computer(Case):
    def test_the_engine_speaks_the_gomocup_protocol(self):
        four = "".join(f"{x},7,1\n{2 * x},0,2\n" for x in range(4))
        script = [("TURN 1,1", "ERROR .*"), ("RECTSTART 5,3", "ERROR .*"), ("start 15", "OK"), (f"INFO timeout_turn 20\nBOARD\n{four}DONE", "4,7"), ("RESTART", "OK"),
                  ("INFO rule 2\nTURN 7,7", "ERROR .*"), ("INFO rule 4\nTURN 7,7", r"\d+,\d+"), ("TAKEBACK 7,7", "OK"),
                  ("SWAP2BOARD\nDONE", r"(\d+,\d+ ?){3}"), ("TURN 0,14", r"\d+,\d+"), ("DANCE", "UNKNOWN .*")]
        answers = self.run_program(ENGINE, stdin="".join(line + "\r\n" for line, _ in script) + "END\nABOUT\n").stdout
        self.assertRegex(self.run_program(ENGINE, "--version", stdin="START 15\n").stdout, r"^pbrain-inarow [\d.]+\n$")
        self.assertRegex(answers, "^" + "".join(answer + "\n" for _, answer in script) + "$")

    def test_a_review_is_the_same_each_time_and_the_replay_shows_it(self):
        server = self.server()
        x, o = server.pair(rows=9, cols=9)
        for ply, (row, col) in enumerate([(5, 3), (1, 1), (5, 4), (1, 9), (5, 5), (9, 1), (5, 6), (9, 9), (5, 7)]):
            (o if ply % 2 else x).ask("move", row=row, col=col)
        # A review gives way to all else that runs on the machine.
        for peer in (x, o):
            peer.sock.settimeout(6 * PATIENCE)
        first, second = (peer.ask("review")["moves"] for peer in (x, o))
        self.assertEqual((first, first[-1]["chance"]), (second, 100))
        self.assertRegex(self.run_program(INAROW, server.address, "--replay", x.game, stdin="r\nr\nq\n").stdout, r"(?s)100% \|.*Better was")
