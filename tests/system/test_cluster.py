"""Several servers on one PostgreSQL, and the faults that they must outlive."""
import contextlib
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time

import test_correspondence
import test_gomoku
import test_netcat
import test_people
import test_public
from harness import INAROWD, PATIENCE, SOURCE, Case, Stream, built_with, until

ROUNDS = int(os.environ.get("INAROW_KILL_ROUNDS", 1))
TABLES = 6


class Postgres:
    def __init__(self):
        self.dir = tempfile.mkdtemp(prefix="inarow-postgres-")
        self.databases = 0
        self.start()

    def start(self, *flags, port=5432):
        with open(f"{self.dir}.log", "w") as log:
            self.process = subprocess.Popen([SOURCE / "server/cluster/private-postgres", self.dir, "-c", "fsync=off", "-p", str(port), *flags], stderr=log)
        until(lambda: subprocess.run(["pg_isready", "-qh", self.dir, "-p", str(port)]).returncode == 0, "PostgreSQL is up")

    def crash(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def remove(self):
        self.crash()
        shutil.rmtree(self.dir)
        os.unlink(f"{self.dir}.log")

    def uri(self, name):
        return f"postgresql://inarow:hush@/{name}?host={self.dir}"

    def query(self, uri, sql):
        return subprocess.run(["psql", "-XAtqc", sql, uri], check=True, capture_output=True, text=True).stdout.strip()

    def new_database(self):
        self.databases += 1
        self.query(self.uri("postgres"), f"CREATE DATABASE d{self.databases}")
        return self.uri(f"d{self.databases}")


POSTGRES = []


def tearDownModule():
    while POSTGRES:
        POSTGRES.pop().remove()


@built_with("POSTGRESQL")
class OnPostgres(Case):
    # Long enough for a busy machine. The tests that wait for a takeover shorten it.
    lease = 5

    def setUp(self):
        super().setUp()
        if not POSTGRES:
            POSTGRES.append(Postgres())
        self.postgres, self.uri, self.count = POSTGRES[0], POSTGRES[0].new_database(), 0

    def server(self, *flags, **options):
        return super().server(*(flags if "--no-store" in flags else ("--database", self.uri, "--lease", self.lease, *flags)), **options)

    def node(self, *flags):
        self.count += 1
        node = self.server("--data-dir", f"node{self.count}", *flags)
        node.owns = node.log.expect("now owns|relaying to") == "now owns"
        return node


class NetcatOnPostgres(OnPostgres, test_netcat.Netcat):
    # Here a stall of that length is a takeover.
    test_a_stall_is_on_no_ones_clock = None


class GomokuOnPostgres(OnPostgres, test_gomoku.Gomoku):
    pass


class CorrespondenceOnPostgres(OnPostgres, test_correspondence.Correspondence):
    pass


class ErasingOnPostgres(OnPostgres, test_public.Erasing):
    pass


class AccountsOnPostgres(OnPostgres, test_people.Accounts):
    pass


class TournamentsOnPostgres(OnPostgres, test_people.Tournaments):
    pass


class Cable:
    """Carries connections to a socket. It can go silent, or lose the next answer with its connection."""

    def __init__(self, case, family, target):
        self.listener, self.family, self.target = socket.create_server(("127.0.0.1", 0)), family, target
        self.carried = b""
        self.port, self.silent, self.lose_answer_to = self.listener.getsockname()[1], False, None
        case.addCleanup(self.listener.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                far, doomed = socket.socket(self.family), threading.Event()
                if far.connect_ex(self.target) != 0:
                    near.close()
                    continue
                for ends in (near, far, doomed, False), (far, near, doomed, True):
                    threading.Thread(target=self.carry, args=ends, daemon=True).start()

    def carry(self, source, sink, doomed, answers):
        prepared = {}
        with contextlib.suppress(OSError):
            while (chunk := source.recv(65536)) and not (answers and doomed.is_set()):
                # A statement is prepared once, and from then on sent by its name.
                prepared.update(re.findall(rb"(s\d+\0)(INSERT INTO \w+)", chunk))
                if not answers and self.lose_answer_to and any(name in chunk and self.lose_answer_to in sql for name, sql in prepared.items()):
                    self.lose_answer_to = None
                    doomed.set()
                if not self.silent:
                    self.carried = (self.carried + chunk)[:100000]
                    sink.sendall(chunk)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Load:
    """Plays on any server that answers, and notes every board that it is sent."""

    def __init__(self, case, nodes):
        self.case, self.nodes, self.boards, self.stopping = case, nodes, [], False
        self.moves = [0] * TABLES
        self.threads = [threading.Thread(target=self.keep_playing, args=(table,), daemon=True) for table in range(TABLES)]
        for thread in self.threads:
            thread.start()
        case.addCleanup(self.stop)

    def keep_playing(self, table):
        dice, start = random.Random(table), {"type": "play", "opponent": "computer", "rows": 9, "cols": 9, "k": 7}
        for attempt in range(table, 10 ** 9):
            if self.stopping:
                return
            with contextlib.suppress(OSError), contextlib.closing(self.case.connect(self.nodes[attempt % len(self.nodes)].port, patience=4)) as peer:
                peer.send(**start)
                while not self.stopping:
                    state = peer.next()
                    if state["type"] != "state":
                        continue
                    self.boards.append((state["game"], state["ply"], state["board"], state["result"]))
                    start = {"type": "resume", "token": state.get("token", start.get("token"))}
                    if state["status"] == "over":
                        peer.send("rematch")
                    elif state["turn"] == state["you"]:
                        row, col = dice.choice([(r + 1, c + 1) for r in range(9) for c in range(9) if state["board"][r][c] == "."])
                        peer.send("move", row=row, col=col, ply=state["ply"], game=state["game"])
                        self.moves[table] += 1

    def goes_on(self):
        before = list(self.moves)
        until(lambda: all(now > then + 20 for now, then in zip(self.moves, before)), lambda: f"all tables play on: {before}, {self.moves}")

    def stop(self):
        self.stopping = True
        for thread in self.threads:
            thread.join()

    def check(self, node):
        """Each board that anyone saw must be a stage of the game's one record."""
        self.goes_on()
        self.stop()
        peer, records = node.connect(), {}
        for game, ply, board, result in self.boards:
            record = records.get(game) or records.setdefault(game, peer.ask("record", game=game))
            self.case.assertEqual("".join(board[row - 1][col - 1] for row, col in record["moves"][:ply]), ("xo" * 41)[:ply], record)
            self.case.assertIn(result, (None, record["result"]))


class Faults(OnPostgres):
    lease = 1

    def owner_of(self, nodes):
        def find():
            address = self.postgres.query(self.uri, "SELECT address FROM lease")
            return next((node for node in nodes if f"{address} (node)".encode() in node.log.text and address), None)
        return until(find, "an owner")

    def restart(self, node):
        node.start()
        node.log.expect("now owns|relaying to")

    def test_kill_9_a_stop_a_restart_and_a_crash_of_the_database_leave_one_history(self):
        nodes = [self.node() for _ in range(3)]
        load = Load(self, nodes)
        for _ in range(ROUNDS):
            load.goes_on()
            (owner := self.owner_of(nodes)).crash()
            load.goes_on()
            self.restart(owner)
            (owner := self.owner_of(nodes)).process.send_signal(signal.SIGSTOP)
            until(lambda: self.owner_of(nodes) is not owner, "a takeover")
            owner.process.send_signal(signal.SIGCONT)
            load.goes_on()
            self.postgres.crash()
            self.postgres.start()
            for node in nodes:
                load.goes_on()
                node.stop()
                self.restart(node)
        load.check(nodes[0])

    def test_a_lost_acknowledgement_and_a_partition_from_the_database_leave_one_history(self):
        cable = Cable(self, socket.AF_UNIX, f"{self.postgres.dir}/.s.PGSQL.5432")
        cut_off = self.node("--database", self.uri.replace(f"host={self.postgres.dir}", f"host=127.0.0.1&port={cable.port}&sslmode=disable"))
        other = self.node()
        load = Load(self, [cut_off, other])
        load.goes_on()
        cable.lose_answer_to = b"INSERT INTO live_events"
        cut_off.log.expect("lost its hold")
        cut_off.log.expect("now owns")
        load.goes_on()
        cable.silent = True
        other.log.expect("now owns")
        cut_off.log.expect("relaying to")
        load.check(cut_off)

    def linked_by_cable(self):
        cable = Cable(self, socket.AF_INET, None)
        owner = self.node("--node-address", f"127.0.0.1:{cable.port}")
        cable.target = ("127.0.0.1", int(re.search(rb":(\d+) \(node\)", owner.log.text)[1]))
        return owner, self.node(), cable

    def test_the_link_between_servers_is_encrypted_and_needs_the_secret(self):
        owner, relay, cable = self.linked_by_cable()
        key = relay.connect().ask("register", name="ada", password="correct horse")["key"]
        secret = self.postgres.query(self.uri, "SELECT secret FROM lease")
        self.assertGreater(len(cable.carried), 500)
        for text in key, "correct horse", secret:
            self.assertNotIn(text.encode(), cable.carried)
        for guess, status in (secret, 0), ("0" * len(secret), 1):
            self.run_program("openssl", "s_client", "-connect", f"127.0.0.1:{cable.target[1]}", "-psk", guess.encode().hex(), stdin="", status=status)

    def test_a_player_whose_server_is_cut_off_loses_no_time(self):
        self.lease = 3
        owner, relay, cable = self.linked_by_cable()
        x, o = relay.connect(), owner.connect()
        waiting = x.ask("play", opponent="friend", seat="x", clock={"base_ms": 4500})
        o.ask("join", game=waiting["game"])
        cable.silent = True
        self.assert_has(x.wait(type="bye"), reason="paused")
        state = owner.connect().ask("resume", token=waiting["token"])
        self.assertEqual(state["status"], "playing")
        self.assertGreater(state["clock"]["x"], 2500)
        self.assert_has(o.wait(event="end")["result"], winner="o", reason="timeout")

    def test_a_silent_first_host_is_passed_over(self):
        cable = Cable(self, socket.AF_UNIX, f"{self.postgres.dir}/.s.PGSQL.5432")
        with socket.create_server(("127.0.0.1", 0)) as silent:
            hosts = f"host=127.0.0.1,127.0.0.1&port={silent.getsockname()[1]},{cable.port}&sslmode=disable&connect_timeout=1"
            x, _ = self.node("--database", self.uri.replace(f"host={self.postgres.dir}", hosts)).pair()
            self.assert_has(x.ask("move", row=1, col=1), ply=1)

    def test_a_commit_that_stalls_leaves_no_backend_behind(self):
        node = self.node()
        locker = self.spawn("psql", "-XAtq", self.uri, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        locker.stdin.write(b"BEGIN; LOCK lease; SELECT 'locked';\n")
        Stream(locker.stdout).expect("locked")
        waiting = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        first = until(lambda: self.postgres.query(self.uri, waiting), "a write waits")
        node.log.expect("lost its hold")
        until(lambda: first not in self.postgres.query(self.uri, waiting).split(), "its backend ends")

    def test_a_server_that_cannot_reach_the_owner_sends_its_players_to_another(self):
        owner, relay, cable = self.linked_by_cable()
        client = self.client(f"{relay.address},{owner.address}", "--play", "computer")
        client.out.expect("Your move")
        cable.silent = True
        relay.log.expect("cannot reach the owner")
        client.out.expect("Connected again")
        client.stdin.write(b"2 2\n")
        client.out.expect(r"\| \* \|")

    def test_a_firewall_between_two_servers(self):
        if subprocess.run(["unshare", "-n", "nft", "flush", "ruleset"], capture_output=True).returncode != 0:
            self.skipTest("may not make a network namespace")
        self.run_program("unshare", "-n", "sh", "-ec", f"""
            ip link set lo up
            trap 'kill $owner $relay' EXIT
            start() {{ exec {" ".join(INAROWD)} --database '{self.uri}' --lease 1 --data-dir $1 --listen 127.0.0.1:$1 --node-listen 127.0.0.1:1$1 2>$1.log; }}
            await() {{ until grep -q "$2" $1; do sleep 0.02; done; }}
            start 7001 & owner=$!; await 7001.log 'now owns'
            start 7002 & relay=$!; await 7002.log 'relaying to'
            printf 'play computer\\n2 2\\n' | nc 127.0.0.1 7002 >heard & await heard 'Your move.*' && await heard '| \\* |'
            nft 'add table inet cut; add chain inet cut in {{ type filter hook input priority 0; }}; add rule inet cut in tcp dport 17001 drop'
            await heard 'cannot reach the games'
            nft flush ruleset
            until grep -o 'resume .*' heard | nc -N 127.0.0.1 7002 | grep -q '| \\* |'; do sleep 0.02; done""")

    def test_a_takeover_keeps_names_logins_waits_watchers_and_clocks(self):
        first, second = self.node(), self.node()
        x, o = second.pair(clock={"base_ms": 60000})
        seeker, watcher, typist = second.connect(), second.connect(), self.spawn("nc", "127.0.0.1", second.port, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        seeker.ask("register", name="ada", password="correct horse")
        seeker.ask("play", opponent="human", room="club", rows=4, cols=5, k=4)
        watcher.ask("watch", game=x.game)
        typist.stdin.write(b"lang zh_CN\nplay computer\n")
        (heard := Stream(typist.stdout)).expect("resume")
        before = x.ask("move", row=2, col=2)["clock"]["x"]
        first.stop()
        self.assert_has(x.wait(type="notice"), code="paused")
        self.assertEqual(x.wait(event="resume")["clock"]["x"], before)
        o.ask("move", row=1, col=1)
        watcher.wait(ply=2)
        heard.expect("(?s)暂停.*resume")
        seeker.wait(type="waiting")
        self.assert_has(second.connect().ask("play", opponent="human", room="club", rows=4, cols=5, k=4)["players"]["x"], name="ada", account=True)

    def test_a_server_stays_healthy_while_it_awaits_a_takeover(self):
        first, second = self.node("--lease", 60), self.node("--lease", 60, "--metrics", "127.0.0.1:0")
        metrics = int(re.search(rb":(\d+) \(metrics\)", second.log.text)[1])
        first.crash()
        second.log.expect("lost the server")
        self.assertEqual((self.http(metrics, "/healthz")[0], self.metric(metrics, "paused")), (200, 1))

    def test_a_takeover_gives_no_connection_the_number_of_another(self):
        first, second = self.node(), self.node()
        peer = second.connect()

        def number():
            return self.run_program(*INAROWD, "--data-dir", "node2", "--control", "connections").stdout.splitlines()[1].split()[0]
        before = number()
        first.stop()
        peer.send("ping")
        peer.wait(type="pong")
        self.run_program(*INAROWD, "--data-dir", "node2", "--control", f"kick {before}", status=1)
        self.assertNotEqual(number(), before)

    def test_a_request_whose_answer_is_lost_has_its_effect_once(self):
        cable = Cable(self, socket.AF_UNIX, f"{self.postgres.dir}/.s.PGSQL.5432")
        node = self.node("--database", self.uri.replace(f"host={self.postgres.dir}", f"host=127.0.0.1&port={cable.port}&sslmode=disable"))
        peer, host = node.connect(), node.connect()

        def unsurely(type, **fields):
            cable.lose_answer_to = b"INSERT INTO"
            reply = peer.ask(type, **fields)
            self.assertIsNone(cable.lose_answer_to)
            return reply
        self.assert_has(unsurely("join", game=host.ask("play", opponent="friend")["game"]), status="playing", you="o")
        peer.ask("leave")
        peer.ask("play", opponent="computer", rows=9, cols=9)
        while (state := peer.ask("state"))["ply"] < 4:
            peer.ask("move", row=1, col=state["board"][0].index(".") + 1)
        self.assert_has(unsurely("takeback"), ply=2)
        tournament = unsurely("organize", system="swiss", listed=True)["tournament"]
        self.assert_has(unsurely("enter", tournament=tournament), entrants=1)
        self.assertEqual(len(peer.ask("tournaments")["tournaments"]), 1)


class Store(OnPostgres):
    def test_servers_that_start_at_once_make_one_schema_and_one_owner(self):
        nodes = [self.server("--data-dir", name) for name in "abcd"]
        self.assertEqual(sorted(node.log.expect("now owns|relaying to") for node in nodes), ["now owns"] + ["relaying to"] * 3)
        peer = nodes[0].connect()
        self.run_program(*INAROWD, "--data-dir", "d", "--control", "ban 127.0.0.1")
        self.assert_has(peer.wait(type="bye"), reason="banned")

    def test_every_table_can_be_published_and_few_commits_update_the_lease(self):
        node, began = self.node(), time.monotonic()
        self.postgres.query(self.uri, "CREATE PUBLICATION copy FOR ALL TABLES; CREATE SEQUENCE updates; CREATE FUNCTION count_update() RETURNS trigger "
                            "LANGUAGE plpgsql AS $$ BEGIN PERFORM nextval('updates'); RETURN NEW; END $$; "
                            "CREATE TRIGGER counted BEFORE UPDATE ON lease FOR EACH ROW EXECUTE FUNCTION count_update()")
        players = node.pair(rows=10, cols=11, k=11)
        for ply in range(100):
            self.assert_has(players[ply % 2].ask("move", row=ply // 10 + 1, col=ply % 10 + 1), ply=ply + 1)
        self.run_program(*INAROWD, "--data-dir", "node1", "--control", "ban 192.0.2.1")
        self.assertLess(int(self.postgres.query(self.uri, "SELECT nextval('updates')")), 20 + 4 * (time.monotonic() - began) / self.lease)

    def test_a_pooler_works_in_session_mode_only(self):
        for mode, words in ("session", "now owns"), ("transaction", "session mode"):
            with tempfile.TemporaryDirectory() as place:
                os.chmod(place, 0o777)
                name = re.search(r"/(d\d+)", self.postgres.new_database())[1]
                with open(f"{place}/ini", "w") as ini:
                    ini.write(f"[databases]\n{name} = host={self.postgres.dir} user=inarow\n"
                              f"[pgbouncer]\nunix_socket_dir = {place}\nauth_type = any\npool_mode = {mode}\n")
                pooler = self.spawn("/usr/sbin/pgbouncer", *["-u", "nobody"] * (os.getuid() == 0), f"{place}/ini", stderr=subprocess.PIPE)
                Stream(pooler.stderr).expect("process up")
                node = self.server("--database", f"postgresql://inarow@/{name}?host={place}&port=6432", "--data-dir", mode)
                node.log.expect(words)
                self.assertEqual(self.connect(node.port).greeting["type"], "welcome" if mode == "session" else "bye")
                node.stop()
                pooler.kill()

    def test_the_manuals_credentials_reach_a_database_with_tls_and_a_password(self):
        manual = (SOURCE / "docs/cluster.md").read_text()
        password, root = (self.dir / name for name in re.findall(r"LoadCredential=(.*):", manual))
        self.certify("DNS:localhost", cert=root)
        password.write_text("open sesame\n")
        self.addCleanup((database := Postgres()).remove)
        database.query(database.uri("postgres"), "ALTER USER inarow PASSWORD 'open sesame'")
        database.crash()
        for source, name in (self.dir / "key", "server.key"), (root, "server.crt"):
            os.chown(shutil.copy(source, f"{database.dir}/{name}"), os.stat(database.dir).st_uid, -1)
        with open(f"{database.dir}/pg_hba.conf", "w") as rules:
            rules.write("local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n")
        port = self.reserve_port()
        database.start("-h", "127.0.0.1", "-c", "ssl=on", port=port)
        self.env["CREDENTIALS_DIRECTORY"] = str(self.dir)
        uri = re.search("database = (.*)", manual)[1].replace("db.example.org/inarow", f"localhost:{port}/postgres")
        self.assertTrue(self.node("--database", uri).owns)

    def test_a_store_of_each_format_moves_in_whole(self):
        for dump in sorted((SOURCE / "tests/data").glob("format-*.sql")):
            self.uri = self.postgres.new_database()
            (self.dir / dump.stem).mkdir()
            self.run_program("sqlite3", f"{dump.stem}/games.db", stdin=dump.read_text())
            self.run_program(*INAROWD, "--database", self.uri, "--import", dump.stem)
            self.assertIn("not empty", self.run_program(*INAROWD, "--database", self.uri, "--import", dump.stem, status=1).stderr)
            games = self.run_program("sqlite3", f"{dump.stem}/games.db", "SELECT id FROM games").stdout.split()
            asks = [{"type": "record", "game": game} for game in games] + [{"type": "history"}, {"type": "list"}, {"type": "top"}, {"type": "tournaments"}]
            peers = self.node("--think", 60).connect(), Case.server(self, "--data-dir", dump.stem, "--think", 60).connect()
            for ask in asks:
                self.assertEqual(*(peer.ask(**ask) for peer in peers))

    def test_a_populated_database_of_the_last_format_is_migrated_whole(self):
        """The dump is of format-3.sql, as the release with that format imported it."""
        self.run_program("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", SOURCE / "tests/data/postgres-format-3.sql", self.uri)
        dump = (SOURCE / "tests/data/format-3.sql").read_text()
        (self.dir / "file").mkdir()
        self.run_program("sqlite3", "file/games.db", stdin=dump)
        peers = self.node().connect(), Case.server(self, "--data-dir", "file").connect()
        asks = [{"type": "record", "game": game} for game in re.findall(r"INTO games VALUES\(\d+,'(\w+)'", dump)]
        asks += [{"type": "standings", "tournament": "9erwgaca"}, {"type": "profile", "name": "ada"}, {"type": "history", "room": "club"}]
        self.assertEqual(len(asks), 13)
        for ask in asks:
            self.assertEqual(*(peer.ask(**ask) for peer in peers))
        self.assert_has(peers[0].ask("resume", token="8bfe5reqb6cde00e42ee1dd2a00e1d47c02ae3de"), you="o", ply=4, seq=5)

    def test_the_dump_of_the_present_format_opens(self):
        dump = SOURCE / "tests/data/postgres-format-4.sql"
        self.run_program("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", dump, self.uri)
        peer = self.node().connect()
        self.assert_has(peer.ask("profile", name="ada"), type="profile")
        self.assert_has(peer.ask("resume", token=re.search(r"token (\w{40})", dump.read_text())[1]), turn_ms=259_200_000, ply=1, offer={"kind": "draw", "by": "x"})
        self.assert_has(peer.next(), text="see you")

    def test_old_games_are_deleted_and_live_ones_outlive_the_sweep(self):
        for flag, value in [("--keep-records", "0.00000002"), ("--max-store", "0.0001")]:
            node = self.node(flag, value)
            (x, _), (live, _) = node.pair(), node.pair()
            live.ask("move", row=1, col=1)
            x.ask("move", row=1, col=1)
            x.ask("resign")
            node.stop()
            peer = (node := self.node(flag, value)).connect()
            until(lambda: peer.ask("record", game=x.game).get("code") == "not_found", "the finished game is deleted")
            until(lambda: self.postgres.query(self.uri, "SELECT count(*) FROM live_events") == "1", "the events of ended games are swept")
            self.assert_has(peer.ask("record", game=live.game), moves=[[1, 1]])
            if flag == "--max-store":
                node.log.expect("has reached max-store")
            node.stop()

    def test_a_refused_write_is_a_pause_and_a_newer_format_an_error(self):
        node = self.node()
        x, _ = node.pair()
        self.postgres.query(self.uri, "ALTER TABLE live_events ADD CONSTRAINT full_disk CHECK (seq < 0)")
        x.send("move", row=2, col=2)
        self.assert_has(x.next(), code="paused")
        self.postgres.query(self.uri, "ALTER TABLE live_events DROP CONSTRAINT full_disk; UPDATE inarow SET format = 99")
        self.assert_has(x.next(), ply=1)
        self.assertIn("newer", self.run_program(*INAROWD, "--database", self.uri, "--listen", "127.0.0.1:0", status=1).stderr)

    def test_a_server_of_an_earlier_format_takes_no_games_over(self):
        first, second = self.node(), self.node()
        self.postgres.query(self.uri, "UPDATE inarow SET format = format + 1")
        first.stop()
        self.assert_has(self.connect(second.port).greeting, reason="paused")
        self.assertEqual(self.postgres.query(self.uri, "SELECT expires < now() FROM lease"), "t")

    def test_the_password_is_never_shown(self):
        for line in (f"database {self.uri}", f"database: {self.uri}", "database host=db password=hush"):
            (self.dir / "wrong.conf").write_text(line)
            self.assertNotIn("hush", self.run_program(*INAROWD, "--config", "wrong.conf", status=78).stderr)
        self.assertNotIn("hush", self.run_program(*INAROWD, "--import", "data", self.uri, status=64).stderr)
        self.assertNotIn("hush", self.run_program(*INAROWD, "--database", self.uri, "--check-config").stdout)
        for uri in ("postgresql://ada:hush/hush@localhost/db", "postgresql://ada:a@hush@localhost/db", "postgresql://ada:hush%@localhost/db"):
            self.assertNotIn("hush", self.run_program(*INAROWD, "--database", uri, status=78).stderr)

    def test_the_trial_runs_until_it_is_interrupted(self):
        self.env.update(INAROW_PORT=str(self.reserve_port()), INAROW_PAGE_PORT=str(self.reserve_port()))
        trial = self.spawn(SOURCE / "server/cluster/trial", INAROWD[0], "--lease", 1, stdout=subprocess.PIPE)
        self.addCleanup(trial.wait, PATIENCE)
        self.addCleanup(trial.send_signal, signal.SIGINT)
        owner = Stream(trial.stdout).expect(r"(?s)one is process (\d+).*Ctrl-C")
        client = self.client(f"127.0.0.1:{self.env['INAROW_PORT']}", "--play", "computer")
        client.out.expect("Your move")
        os.kill(int(owner), signal.SIGKILL)
        client.stdin.write(b"2 2\n")
        client.out.expect(r"\| \* \|")
