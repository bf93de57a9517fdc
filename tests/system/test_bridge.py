"""Seating Gomocup engines."""
import json
import os
import select
import shlex
import signal
import subprocess
import sys

from harness import INAROW, SOURCE, Case, Stream, is_gone, until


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
                                      ("repeat", "0,0 is taken", 20), ("hang", "hung", 0.01), ("spaces", '"7 7"', 0.01), ("refuse", "no weights", 0.01)]:
            records, progress = self.match(address, fault, "--play", "computer first", "--move-time", seconds, "--start-time", 20 if seconds == 20 else 2,
                                           "--games", 2 if fault == "crash" else 1)
            self.assertRegex(progress, f"Forfeit: .*{cause}")
            self.assertEqual(records[-1]["result"], {"winner": "o", "reason": "resign"})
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
        for flags in (["--play", "computer first", "--move-time", 0.1], ["--play", "computer first 0.02+0.1"]):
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
        bridge = self.spawn(INAROW, server.address, "--engine", engine("asked"), "--play", "computer first", "--move-time", 0.01, stderr=subprocess.PIPE)
        progress = Stream(bridge.stderr)
        progress.expect("asked\n")
        (self.dir / "gate").write_text("")
        progress.expect("asked\n")
        bridge.send_signal(signal.SIGSTOP)
        self.assertEqual(select.select([bridge.stderr], [], [], 1.5)[0], [])
        bridge.send_signal(signal.SIGCONT)
        (self.dir / "gate").write_text("")
        self.assertEqual(progress.expect("asked|Forfeit"), "asked")
        bridge.kill()
        for pid in (self.dir / "pids").read_text().split():
            until(lambda: is_gone(pid), f"process {pid} ends")
