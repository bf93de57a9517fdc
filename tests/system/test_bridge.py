"""Seating Gomocup engines."""
import json
import os
import shlex
import signal
import subprocess
import sys
import time

from harness import INAROW, PATIENCE, SOURCE, Case, Stream, is_gone, until

FORFEITS = {"crash": "crash", "exit": "crash", "flood": "output", "illegal": "illegal", "repeat": "illegal", "hang": "timeout", "spaces": "timeout"}
FIRST_FREE = """
import json, sys
for line in sys.stdin:
    board = "".join(json.loads(line)["board"])
    row, col = (n + 1 for n in divmod(board.index("."), 3))
    sys.stdout.write(%s + "\\n")
"""


def engine(fault=""):
    return shlex.join([sys.executable, str(SOURCE / "tests/system/fake_engine.py"), fault])


class Bridge(Case):
    def match(self, address, fault, *flags, status=0):
        done = self.run_program(INAROW, address, "--engine", engine(fault), "--name", "engine", *flags, status=status)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    def test_a_match_alternates_seats_and_passes_on_rules_and_clock(self):
        records, progress = self.match(self.server().address, "quirky", "--play", "computer 9x9x5 exact 5+0", "--games", 3)
        self.assertEqual([record["players"]["x"]["name"] for record in records], ["engine", "computer", "engine"])
        self.assertTrue(all(record["result"]["reason"] in ("line", "full") for record in records))
        self.assertRegex(progress, r"Score: \d won, \d drawn, \d lost. Elo difference .*95%")
        self.assertLessEqual({"START 9", "INFO rule 1", "INFO timeout_match 300000", "BEGIN", "END"}, set((self.dir / "heard").read_text().splitlines()))

    def test_our_computer_opens_for_an_engine_and_the_record_says_so(self):
        records, _ = self.match(self.server().address, "", "--play", "computer soosyrv8", "--games", 2, "--move-time", 0.05)
        for record in records:
            self.assertEqual([player.get("opening_by_computer", False) for player in record["players"].values()],
                             [player["name"] == "engine" for player in record["players"].values()])
            self.assertGreater(len(record["moves"]), 5)

    def test_an_engine_is_told_caro_and_a_position_with_uneven_stones(self):
        brain = INAROW.removesuffix("inarow") + "pbrain-inarow"
        words = "computer first caro position x h8 i8 j8 k8 o g8 next x"
        record = json.loads(self.run_program(INAROW, "--local", "--engine", brain, "--play", words, "--move-time", 0.05).stdout)
        self.assertEqual((record["moves"], record["result"]["winner"]), ([[8, 12]], "x"))
        self.match(self.server().address, "", "--play", words)
        self.assertLessEqual({"INFO rule 9", "BOARD", "7,7,1", "6,7,2"}, set((self.dir / "heard").read_text().splitlines()))

    def bot(self, printed):
        (self.dir / "bot.py").write_text(FIRST_FREE % printed)
        return "--bot", "python3 bot.py"

    def test_only_a_line_of_two_numbers_is_a_bots_move(self):
        address = self.server().address
        done = self.run_program(INAROW, address, *self.bot(r'f"(3, 3)\n{row} {col}"'), "--play", "computer first")
        self.assertEqual(json.loads(done.stdout)["moves"][0], [1, 1])
        self.assertIn("(3, 3)", done.stderr)
        self.assertIn("two moves", self.run_program(INAROW, address, *self.bot(r'f"{row} {col}\n3 3"'), "--play", "computer first").stderr)

    def test_a_program_that_cannot_play_is_refused_before_any_game(self):
        server = self.server()
        tournament = self.run_program(INAROW, server.address, "--organize", "swiss gomoku").stdout.strip()
        (self.dir / "plain.py").touch()
        for program, cause, status in [(["--engine", engine("refuse")], "no weights", 1), (["--bot", "./absent"], "absent", 1),
                                       (["--bot", "./plain.py"], "denied", 1), (["--bot", "python3 absent.py"], "absent.py", 1),
                                       (["--bot", "true"], "without reading", 1), (["--bot", "cat", "--bot", "cat"], "only one", 64)]:
            for where in ["--enter", tournament], ["--play", "computer gomoku"]:
                self.assertIn(cause, self.run_program(INAROW, server.address, *program, *where, status=status).stderr)
        self.assertIn("status 3", self.run_program(INAROW, server.address, "--engine", engine("exit"), "--enter", tournament, status=1).stderr)
        peer = server.connect()
        self.assertEqual((peer.ask("standings", tournament=tournament)["entrants"], peer.ask("history")["games"]), (0, []))

    def test_an_entrant_prints_a_record_of_every_game_and_nothing_else(self):
        server = self.server()
        tournament = self.run_program(INAROW, server.address, "--organize", "round-robin games=4 break=0").stdout.strip()
        entrants = [self.spawn(INAROW, server.address, "--enter", tournament, "--name", name, *program, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
                    for name, program in [("good", self.bot('f"{row} {col}"')),
                                          ("stuck", ["--bot", "sh -c 'cat >/dev/null'", "--move-time", 0.05, "--start-time", 0.05])]]
        for entrant in entrants:
            Stream(entrant.stderr).expect("You have entered")
        self.run_program(INAROW, server.address, "--ask", f"begin {tournament}")
        for entrant in entrants:
            records = [json.loads(line) for line in entrant.communicate(timeout=PATIENCE)[0].splitlines()]
            self.assertEqual([record["result"]["forfeit"] for record in records], ["timeout"] * 4)

    def test_a_long_file_of_openings_opens_a_tournament_with_those_that_fit(self):
        (self.dir / "openings").write_text("".join(f"h8 {'abcdefg'[n % 7]}{n // 7 % 15 + 1} {'ijklmno'[n // 105]}1\n" for n in range(500)))
        done = self.run_program(INAROW, self.server().address, "--organize", "swiss gomoku", "--openings", "openings")
        self.assertRegex(done.stdout + done.stderr, r"(?s)^\w{8}\n.*has 500 openings")

    def test_two_engines_meet_in_a_room_from_random_openings(self):
        address, flags = self.server().address, ["--play", "@duel", "--games", 4, "--opening", 4]
        rival = self.spawn(INAROW, address, "--engine", engine(), *flags, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        records, _ = self.match(address, "", *flags)
        self.assertEqual([json.loads(line)["game"] for line in rival.stdout], [record["game"] for record in records])
        self.assertEqual(sum(record["players"]["x"]["name"] == "engine" for record in records), 2)
        self.assertTrue(all(abs(n - 8) <= 3 for record in records for move in record["moves"][:4] for n in move))
        self.assertEqual((self.dir / "heard").read_text().count("BOARD"), 8)

    def test_openings_are_set_up_and_played_from_both_sides(self):
        address = self.server().address
        (self.dir / "openings").write_text("# two of them\r\nH8 i9\r\n\r\nc3,d4,e5\r\n", encoding="utf-8-sig")
        for flags, setups in [(["--opening", 5], [5] * 4), (["--openings", "openings"], [2, 2, 3, 3])]:
            records, progress = self.match(address, "", "--play", "computer", "--games", 4, *flags)
            starts = [record["moves"][:record["setup"]] for record in records]
            self.assertEqual([len(start) for start in starts], setups)
            self.assertTrue(starts[0] == starts[1] != starts[2] == starts[3])
            self.assertEqual([record["players"]["x"]["name"] == "engine" for record in records[:2]].count(True), 1)
            self.assertNotIn("Forfeit", progress)
            self.assertIn("Seconds a move: the engine", progress)

    def test_two_engines_play_renju_with_swap2(self):
        address, flags = self.server().address, ["--play", "@duel renju swap2", "--games", 2]
        self.spawn(INAROW, address, "--engine", engine(), *flags, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        records, _ = self.match(address, "", *flags)
        self.assertEqual([record["moves"][:6] for record in records], [[[8, 8], [8, 9], [10, 10], [10, 2], [10, 4], [1, 1]]] * 2)
        self.assertLessEqual({"INFO rule 4", "SWAP2BOARD"}, set((self.dir / "heard").read_text().splitlines()))

    def test_a_misbehaving_engine_forfeits_and_leaves_no_process(self):
        address = self.server().address
        for fault, cause, seconds in [("crash", "crashed", 20), ("exit", "status 3", 20), ("flood", "flooded", 20), ("illegal", "99,0 is off the board", 20),
                                      ("repeat", "0,0 is taken", 20), ("hang", "hung", 0.01), ("spaces", '"7 7"', 0.01)]:
            records, progress = self.match(address, fault, "--play", "computer first", "--move-time", seconds, "--start-time", 20 if seconds == 20 else 2,
                                           "--games", 2 if fault == "crash" else 1)
            self.assertRegex(progress, f"Forfeit: .*{cause}")
            self.assertEqual(records[-1]["result"], {"winner": "o", "reason": "resign", "forfeit": FORFEITS[fault]})
        for pid in (self.dir / "pids").read_text().split():
            until(lambda: is_gone(pid), f"process {pid} ends")

    def test_rules_that_cannot_be_passed_on_are_refused_before_the_game(self):
        server = self.server()
        host = server.connect()
        game = host.ask("play", opponent="friend")["game"]
        for flags, cause, status in [(["--play", "misere"], "misere", 64), (["--play", "9x9x4"], "only 5", 64), (["--play", "9x8"], "9x8", 1),
                                     (["--join", game], "only 5", 1)]:
            self.assertIn(cause, self.match(server.address, "", *flags, status=status)[1])
        self.assert_has(host.ask("state"), type="waiting")
        self.assertEqual(host.ask("list")["games"], [])

    def test_an_invited_engine_plays_its_match_as_rematches_through_a_crash(self):
        server = self.server()
        host = server.connect()
        waiting = host.ask("play", opponent="friend", rows=15, cols=15)
        guest = self.spawn(INAROW, server.address, "--engine", engine(), "--join", waiting["game"], "--games", 2, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        host.wait(event="start")
        host.ask("move", row=8, col=8)
        host.wait(ply=2)
        server.crash()
        server.start()
        host = server.connect()
        host.ask("resume", token=waiting["token"])
        host.ask("move", row=8, col=9)
        host.wait(ply=4)
        host.ask("resign")
        host.wait(event="offer")
        host.ask("rematch")
        host.wait(ply=1)
        host.ask("resign")
        self.assertEqual([json.loads(line)["moves"] for line in guest.stdout], [[[8, 8], [1, 1], [8, 9], [1, 2]], [[1, 1]]])

    def test_an_engine_may_load_at_its_first_move_with_a_clock_or_without(self):
        address = self.server().address
        for flags in (["--play", "computer first", "--move-time", 0.1], ["--play", "computer first 0.05+0.5"]):
            records, progress = self.match(address, "loading", "--quiet", *flags)
            self.assertEqual(records[0]["result"]["reason"], "line")
            self.assertNotIn("loading", progress)
            (self.dir / "loaded").unlink()

    def test_a_path_may_have_a_space(self):
        program = self.dir / "my engine"
        program.write_text(f"#!/bin/sh\nexec {engine()}\n")
        program.chmod(0o700)
        self.assertIn('"my engine"', self.run_program(INAROW, "--local", "--engine", program).stdout)

    def test_an_engine_outlasts_a_stop_of_the_bridge_but_not_its_death(self):
        server = self.server()
        os.mkfifo(self.dir / "gate")
        bridge = self.spawn(INAROW, server.address, "--engine", engine("asked"), "--play", "computer first", "--move-time", 2, stderr=subprocess.PIPE)
        progress = Stream(bridge.stderr)
        progress.expect("asked\n")
        (self.dir / "gate").write_text("")
        progress.expect("asked\n")
        bridge.send_signal(signal.SIGSTOP)
        time.sleep(3.5)  # longer than the engine may take
        bridge.send_signal(signal.SIGCONT)
        (self.dir / "gate").write_text("")
        self.assertEqual(progress.expect("asked|Forfeit"), "asked")
        bridge.kill()
        for pid in (self.dir / "pids").read_text().split():
            until(lambda: is_gone(pid), f"process {pid} ends")
