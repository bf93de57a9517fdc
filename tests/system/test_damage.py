"""Damaged files, full disks, restored backups and older formats."""
import contextlib
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import threading
import unittest

from harness import INAROWD, SOURCE, Case, Stream, until

PAGE = 4096


class Stored(Case):
    def sql(self, script):
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as db:
            return db.execute(script).fetchall() if script.startswith(("SELECT", "PRAGMA")) else db.executescript(script)

    def play_games(self, server, count):
        """Returns their ids."""
        peer = server.connect()
        lines = b'{"type":"play","opponent":"computer"}\n2 2\nresign\n' * count + b"quit\n"
        threading.Thread(target=peer.sock.sendall, args=(lines,)).start()
        games = re.findall(r'"event":"start".*?"game":"(\w+)"', peer.file.read().decode())
        self.assertEqual(len(games), count)
        return games

    def flip(self, path, offset, mask=1):
        content = bytearray(path.read_bytes())
        content[offset] ^= mask
        path.write_bytes(content)

    def zero_page(self, table, index):
        number = self.sql(f"SELECT pageno FROM dbstat WHERE name = '{table}' AND pagetype = 'leaf' ORDER BY path")[index][0]
        with open(self.database, "r+b") as file:
            file.seek((number - 1) * PAGE)
            file.write(bytes(PAGE))


class Log(Stored):
    def crash_with_games(self):
        server = self.server()
        ids = [game for _ in range(20) for game in self.play_games(server, 1)]
        server.crash()
        return server, ids, self.database.with_name("games.db-wal")

    def test_one_wrong_bit_in_the_header_is_mended(self):
        server, ids, log = self.crash_with_games()
        self.flip(log, 17)
        damaged = log.read_bytes()
        server.start()
        copy = re.search(rb"mended with nothing lost; a copy is kept as (.*)", server.log.text)[1]
        self.assertEqual(open(copy, "rb").read(), damaged)
        self.assertEqual({server.connect().ask("record", game=game)["type"] for game in ids}, {"record"})

    def test_worse_damage_is_told_and_no_id_comes_again(self):
        for offset, said in [(17, b"newest games and moves are lost"), (32 + 3 * (PAGE + 24) + 100, b"commits are lost")]:
            shutil.rmtree(self.database.parent, ignore_errors=True)
            server, ids, log = self.crash_with_games()
            self.flip(log, offset, 0xff)
            server.start()
            self.assertIn(said, server.log.text)
            self.assertEqual(len(list(log.parent.glob("games.db-wal.damaged-*"))), 1)
            self.assertFalse(set(ids) & set(self.play_games(server, 3000)))
            server.stop()

    def test_a_log_without_its_database_is_refused(self):
        _, _, log = self.crash_with_games()
        self.database.write_bytes(b"")
        before = log.read_bytes()
        self.assertIn("damaged", self.run_program(*INAROWD, "--listen", "127.0.0.1:0", status=1).stderr)
        self.assertEqual(log.read_bytes(), before)

    def test_no_id_comes_again_after_a_backup_is_restored(self):
        server = self.server()
        self.sql(f"VACUUM INTO '{self.dir}/backup'")
        ids = self.play_games(server, 3000)
        server.stop()
        shutil.rmtree(self.database.parent)
        self.database.parent.mkdir()
        shutil.copy(self.dir / "backup", self.database)
        server.start()
        self.assertFalse(set(ids) & set(self.play_games(server, 3000)))


class Pages(Stored):
    def pad(self):
        """Past the size up to which a store is checked whole at the start."""
        self.sql("CREATE TABLE padding AS SELECT zeroblob(9000000)")

    def test_a_damaged_live_game_is_named_and_the_others_go_on(self):
        server = self.server()
        (damaged, _), (sound, _) = server.pair(), server.pair()
        server.stop()
        self.sql(f"UPDATE games SET k = 99 WHERE id = '{damaged.game}'")
        server.start()
        self.assertRegex(server.log.text.decode(), f"error game {damaged.game}.*set aside")
        self.assert_has(server.connect().ask("resume", token=sound.token), status="playing")

    def test_a_small_store_is_repaired_at_the_start(self):
        server = self.server()
        ids = self.play_games(server, 300)
        server.stop()
        self.zero_page("games", 2)
        server.start()
        self.assertIn(b"repaired the store", server.log.text)
        peer = server.connect()
        self.assertIn(sum(peer.ask("record", game=game)["type"] == "record" for game in ids), range(270, 300))
        self.assertEqual(len(list(self.database.parent.glob("games.db.damaged-*"))), 1)

    def test_a_log_of_zeros_is_named(self):
        server = self.server()
        server.pair()
        server.crash()
        log = self.database.with_name("games.db-wal")
        log.write_bytes(bytes(log.stat().st_size))
        server.start()
        self.assertIn(b"holds only zeros", server.log.text)

    def test_nothing_is_confirmed_into_a_deleted_file(self):
        server = self.server()
        x, _ = server.pair()
        self.database.rename(self.dir / "aside")
        server.log.expect("has been deleted or replaced")
        x.send("move", row=1, col=1)
        self.assert_has(x.next(), code="paused")
        (self.dir / "aside").rename(self.database)
        x.wait(ply=1)

    def test_pruning_goes_on_past_a_zeroed_page(self):
        server = self.server()
        self.play_games(server, 10000)
        server.stop()
        self.pad()
        self.zero_page("games", 3)
        server = self.server("--max-store", 10, "--metrics", "127.0.0.1:0")
        port = server.extra_port("metrics")
        server.log.expect("repaired the store")
        until(lambda: self.metric(port, "store_bytes") <= 10e6, "it is under its limit")
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])

    def test_a_write_that_meets_a_zeroed_page_is_stored_after_a_repair(self):
        server = self.server()
        self.play_games(server, 1000)
        x, o = server.pair()
        x.ask("move", row=1, col=1)
        host = server.connect()
        asleep = host.ask("play", turn_ms=86_400_000, setup=[[3, 3]])["game"]
        server.connect().ask("join", game=asleep)
        server.stop()
        self.pad()
        self.zero_page("games_by_end", -1)
        server.start()
        peer = server.connect()
        peer.ask("resume", token=o.token)
        other = server.connect()
        other.ask("play", opponent="computer")
        self.assert_has(other.ask("resign"), status="over")
        server.log.expect("repaired the store")
        peer.ask("move", row=2, col=2)
        server.crash()
        server.start()
        self.assert_has(server.connect().ask("record", game=x.game), moves=[[1, 1], [2, 2]])
        self.assert_has(server.connect().ask("record", game=asleep), moves=[[3, 3]])


class Room(Stored):
    def test_a_reload_does_not_act_on_a_setting_that_waits_for_a_restart(self):
        (self.dir / "conf").touch()
        server = self.server("--config", "conf", "--metrics", "127.0.0.1:0")
        port = server.extra_port("metrics")
        (self.dir / "conf").write_text("no-store = true\n")
        server.process.send_signal(signal.SIGHUP)
        server.log.expect("(?s)no-store needs a restart.*reloaded")
        self.assertEqual(self.metric(port, "store_limit_bytes"), 0)

    def test_it_starts_paused_where_it_cannot_write(self):
        server = self.server()
        x, _ = server.pair()
        server.stop()
        server = self.server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY)))
        self.assert_has(server.connect().greeting, reason="paused")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        server.log.expect("1 are live")
        self.assert_has(server.connect().ask("resume", token=x.token), status="playing")

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_max_store_frees_a_full_disk(self):
        self.database.parent.mkdir(parents=True)
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "full", self.database.parent]).returncode != 0:
            self.skipTest("may not mount")
        self.addCleanup(subprocess.run, ["umount", "-l", self.database.parent])
        server = self.server()
        self.play_games(server, 12000)
        x, _ = server.pair()
        server.stop()
        with contextlib.suppress(OSError):
            self.database.with_name("other").write_bytes(bytes(9000000))
        (self.dir / "conf").touch()
        server = self.server("--config", "conf")
        self.assert_has(server.connect().greeting, reason="paused")
        (self.dir / "conf").write_text("max-store = 0.5\n")
        server.process.send_signal(signal.SIGHUP)
        until(lambda: self.sql("SELECT count(*) FROM games")[0][0] < 3000 if server.connect().greeting["type"] == "welcome" else False, "games are deleted")
        self.assert_has(server.connect().ask("resume", token=x.token), status="playing")
        self.assertEqual(len(self.play_games(server, 5000)), 5000)
        until(lambda: self.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0] < 1500000, "the file shrinks")
        server.stop()
        self.assertLess(self.database.stat().st_size, 1500000)


class Migration(Stored):
    def setUp(self):
        super().setUp()
        self.database.parent.mkdir(parents=True)
        self.sql((SOURCE / "tests/data/format-1.sql").read_text() + """
            PRAGMA journal_mode = WAL;
            WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150000)
            INSERT INTO games (serial, status, reason, ended_ms, moves) SELECT -i, 'over', 'aborted', i, '[]' FROM n""")
        self.rows = self.sql("SELECT count(*) FROM games")

    def check_whole(self, server):
        self.assert_has(server.connect().ask("record", game="cpg2knxs"), moves=[[8, 8], [8, 9], [9, 9]])
        self.assertEqual([self.sql("SELECT count(*) FROM games"), self.sql("SELECT format FROM inarow")], [self.rows, [(4,)]])

    def test_it_survives_kill_9(self):
        for _ in range(2):
            process = self.spawn(*INAROWD, "--listen", "127.0.0.1:0", stderr=subprocess.PIPE)
            Stream(process.stderr).expect("migrating the store from format 1 to 2|listening")
            process.kill()
            process.wait()
        self.check_whole(self.server())

    def test_it_waits_for_room(self):
        server = self.server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200000, resource.RLIM_INFINITY)))
        self.assert_has(server.connect().greeting, reason="paused")
        self.assertEqual(self.sql("SELECT format FROM inarow"), [(1,)])
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        server.log.expect("are live")
        self.check_whole(server)
