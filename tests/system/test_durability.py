"""No crash, full disk or bad file takes back a move."""
import concurrent.futures
import contextlib
import os
import random
import re
import resource
import select
import sqlite3
import subprocess
import threading

from harness import INAROWD, PATIENCE, SOURCE, Case, Stream, until

ROUNDS = int(os.environ.get("INAROW_KILL_ROUNDS", 4))
TABLES = 48


class Durability(Case):
    def play_until_killed(self, server, seen, dice, on_move):
        """Keeps in `seen` the last state of each game that the server has confirmed."""
        with contextlib.suppress(ConnectionError), contextlib.closing(server.connect()) as peer:
            while True:
                state = peer.ask("play", opponent="computer", rows=7, cols=7, k=5)
                while seen.update({state["game"]: state}) or state["status"] == "playing":
                    if state["turn"] != state["you"]:
                        state = peer.next()
                        continue
                    row, col = dice.choice([(r + 1, c + 1) for r in range(7) for c in range(7) if state["board"][r][c] == "."])
                    state = peer.ask("move", row=row, col=col)
                    on_move()

    def test_kill_9_under_load_loses_no_confirmed_move(self):
        server, dice = self.server(), random.Random(1)
        for _ in range(ROUNDS):
            seen, moves = {}, threading.Semaphore(0)
            with concurrent.futures.ThreadPoolExecutor(TABLES) as pool:
                tables = [pool.submit(self.play_until_killed, server, seen, random.Random(dice.random()), moves.release) for _ in range(TABLES)]
                for _ in range(dice.randrange(20, 1500)):
                    self.assertTrue(moves.acquire(timeout=PATIENCE))
                server.crash()
            for table in tables:
                table.result()
            server.start()
            self.check_records(server.connect(), seen)

    def check_records(self, peer, seen):
        self.assertTrue(seen)
        for game, state in seen.items():
            record = peer.ask("record", game=game)
            marks = "".join(state["board"][row - 1][col - 1] for row, col in record["moves"][:state["ply"]])
            self.assertEqual(marks, ("xo" * 25)[:state["ply"]], (state, record))
            self.assertIn(state["result"], (None, record["result"]))

    def test_a_file_that_cannot_grow_pauses_the_server_until_it_can(self):
        server = self.server("--metrics", "127.0.0.1:0")
        metrics = server.extra_port("metrics")
        x, o = server.pair()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        x.send("move", row=2, col=2)
        self.assert_has(x.next(), type="notice", code="paused")
        self.assert_has(o.next(), type="notice", code="paused")
        self.assert_has(server.connect().greeting, type="bye", reason="paused")
        self.assertEqual(self.http(metrics, "/healthz")[0], 503)
        until(lambda: self.metric(metrics, "commit_failures_total") >= 3, "it tries again")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        self.assert_has(o.next(), ply=1)
        self.assertEqual(self.http(metrics, "/healthz")[0], 200)
        server.log.expect("writes work again")
        self.assertEqual(server.log.text.count(b"cannot store:"), 1)
        server.crash()
        server.start()
        self.assert_has(server.connect().ask("resume", token=o.token), ply=1)

    def test_a_pause_that_ends_in_a_shutdown_confirms_nothing(self):
        server = self.server()
        x, _ = server.pair()
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            x.send("move", row=2, col=2)
            self.assert_has(x.next(), code="paused")
            server.stop()
        self.assert_has(x.next(), type="bye")

    def test_a_file_that_is_not_ours_to_read_is_refused_and_left_alone(self):
        server = self.server()
        server.pair()[0].ask("move", row=1, col=1)
        server.stop()
        good = self.database.read_bytes()
        for change, cause in [("UPDATE inarow SET format = 99", "newer"), ("PRAGMA user_version = 99", "newer"), ("DROP TABLE inarow", "another program"),
                              (good[:12288] + b"\xff" * (len(good) - 12288), "damaged"),
                              (good[:9000], "damaged"), (b"dear diary\n" * 100, "not a database")]:
            for leftover in self.database.parent.glob("games.db*"):
                leftover.unlink()
            self.database.write_bytes(good if isinstance(change, str) else change)
            if isinstance(change, str):
                with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as db:
                    db.execute(change)
            before = self.database.read_bytes()
            self.assertIn(cause, self.run_program(*INAROWD, "--listen", "127.0.0.1:0", status=1).stderr)
            self.assertEqual(self.database.read_bytes(), before)

    def test_the_limits_on_age_and_size_delete_finished_games_only(self):
        for flag, value in [("--keep-records", "0.00000002"), ("--max-store", "0.001")]:
            server = self.server("--data-dir", flag[2:], flag, value)
            (x, _), (live, _) = server.pair(), server.pair()
            x.ask("resign")
            server.crash()
            server.start()
            peer = server.connect()
            until(lambda: peer.ask("record", game=x.game).get("code") == "not_found", "the finished game is deleted")
            self.assert_has(peer.ask("record", game=live.game), status="playing")

    def test_sync_full_waits_for_the_disk_at_each_move_and_normal_does_not(self):
        for mode, syncs in [("normal", 0), ("full", 1)]:
            server = self.server("--data-dir", mode, "--sync", mode)
            x, _ = server.pair()
            tracer = self.spawn("strace", "-fp", server.process.pid, "-e", "fsync,fdatasync,sendto", stderr=subprocess.PIPE)
            calls = Stream(tracer.stderr)
            if calls.expect("attached|not permitted") != "attached":
                self.skipTest("may not trace")
            x.ask("move", row=1, col=1)
            self.assertEqual(calls.expect("(?s).*?sendto").count("sync("), syncs)
            tracer.terminate()
            tracer.wait()

    def test_a_stalled_sync_holds_up_a_move_and_what_shows_it_but_no_ping_or_other_chat(self):
        server = self.server()
        (x, o), (talker, listener), reader = server.pair(), server.pair(), server.connect()
        tracer = self.spawn("strace", "-fp", server.process.pid, "-e", "fdatasync", "-e", "inject=fdatasync:delay_enter=100s", stderr=subprocess.PIPE)
        calls = Stream(tracer.stderr)
        if calls.expect("attached|not permitted") != "attached":
            self.skipTest("may not trace")
        x.send("move", row=1, col=1)
        self.assert_has(talker.ask("ping"), type="pong")
        calls.expect("fdatasync")
        self.assert_has(server.connect().ask("hello", name="ada"), type="ok")
        reader.send("record", game=x.game)
        self.assert_has(server.connect().ask("ping"), type="pong")
        talker.ask("say", text="hello")
        self.assert_has(listener.next(), text="hello")
        self.assertEqual(select.select([peer.file for peer in (x, o, reader)], [], [], 0)[0], [])
        tracer.kill()
        self.assert_has(o.next(), ply=1)
        self.assert_has(reader.next(), moves=[[1, 1]])

    def test_a_second_server_is_kept_out_and_no_store_writes_nothing(self):
        self.server("--no-store").pair()
        self.assertEqual(list(self.dir.iterdir()), [])
        self.server()
        self.assertIn("in use", self.run_program(*INAROWD, "--listen", "127.0.0.1:0", status=1).stderr)

    def test_the_documented_query_and_backup_work_on_a_running_server(self):
        commands = re.findall(r"(?s)```sh\n(.*?)```", (SOURCE / "docs/storage.md").read_text())
        server = self.server()
        (x, o), (live, _) = server.pair(), server.pair()
        x.ask("move", row=2, col=3)
        o.ask("resign")
        live.ask("move", row=1, col=1)
        (self.dir / "restored").mkdir()
        script = "\n".join(commands).replace("/var/lib/inarow", str(self.database.parent)).replace("/var/backups/inarow.db", "restored/games.db")
        self.assertIn(f"{x.game}|guest|guest|x|resign|[[2,3]]", self.run_program("sh", "-ec", script).stdout)
        restored = self.server("--data-dir", "restored")
        self.assert_has(restored.connect().ask("resume", token=live.token), ply=1)
        self.assert_has(restored.connect().ask("record", game=x.game), moves=[[2, 3]])
        self.assertNotIn(live.token.encode(), (self.dir / "restored/games.db").read_bytes())
