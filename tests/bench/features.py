"""usage: features.py BUILD_DIR [PART...]

Measures accounts, tournaments, crowds of watchers and several servers; see docs/performance.md."""
import concurrent.futures
import contextlib
import hashlib
import json
import multiprocessing
import os
import pathlib
import random
import re
import resource
import select
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

from fairness import Peer, move_between_people

BUILD = pathlib.Path(sys.argv[1]).resolve()
INAROWD = BUILD / "server/inarowd"
ACCOUNTS, GAMES = 100_000, 1_000_000


def report(what: str, value: float, unit: str) -> None:
    print(f"{what:58} {value:10.2f} {unit}", flush=True)


def cpu_seconds(pid: int) -> float:
    return int(pathlib.Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


@contextlib.contextmanager
def server(directory: str, *flags: str, wrapper: tuple[str, ...] = ()) -> Iterator[tuple[int, Callable[[], Peer]]]:
    log = pathlib.Path(f"{directory}/log")
    command = [*wrapper, INAROWD, "--config=/dev/null", "--listen=127.0.0.1:0", f"--data-dir={directory}", *flags]
    with log.open("w") as file, subprocess.Popen(command, stderr=file) as process:
        try:
            while not (found := re.search(r"listening on .*:(\d+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield process.pid, lambda: Peer(int(found[1]), "127.0.0.1")
        finally:
            process.terminate()


def key_of(number: int) -> str:
    return f"{number:032x}"


def inflate(database: str) -> None:
    """Copies the first account, its rating and its oldest game. The copies of the game are too old to be read."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT %d) "
        db.execute(count % ACCOUNTS + "INSERT INTO accounts SELECT i, 'u' || i, password_hash, 0, registered_ms FROM n, (SELECT * FROM accounts LIMIT 1)")
        db.execute(count % ACCOUNTS + "INSERT INTO ratings SELECT i, rows, cols, k, variant, opening, 1000 + i % 1000, deviation, volatility, played_ms, "
                   "wins, draws, losses, trail FROM n, (SELECT * FROM ratings LIMIT 1)")
        db.executemany("INSERT INTO login_keys VALUES (?, ?, ?)", ((hashlib.blake2b(key_of(i).encode(), digest_size=16).digest(), i, int(time.time() * 1000))
                                                                   for i in range(1, ACCOUNTS + 1)))
        changes = {"serial": "i", "ended_ms": "ended_ms - i", "o_account": f"1 + i % {ACCOUNTS}"}
        columns = ", ".join(changes.get(row[1], row[1]) for row in db.execute("PRAGMA table_info(games)"))
        db.execute(count % GAMES + f"INSERT INTO games SELECT {columns} FROM n, (SELECT * FROM games ORDER BY serial LIMIT 1)")


def accounts(scratch: str) -> None:
    with server(scratch) as (pid, connect):
        x, o = (connect().send("register", name=name, password="correct horse") for name in ("ada", "bob"))
        for _ in range(60):
            o.send("join", game=x.send("play", opponent="friend", rated=True).wait(type="waiting")["game"]).wait(event="start")
            x.send("move", row=1, col=1).wait(ply=1)
            o.send("move", row=2, col=2).send("resign").wait(event="end")
    inflate(f"{scratch}/games.db")
    began = time.perf_counter()
    with server(scratch) as (pid, connect):
        report("a start with 100,000 accounts", time.perf_counter() - began, "s")
        peer = connect()
        for kind, fields, reply in [("login", {"key": key_of(7)}, "account"), ("profile", {"name": "ada"}, "profile"), ("top", {}, "top"),
                                    ("history", {"player": "ada"}, "games")]:
            before = cpu_seconds(pid)
            for _ in range(1000):
                answer = peer.send(kind, **fields).wait(type=reply)
            assert len(answer.get("players", answer.get("games") or [0] * 50)) == 50, answer
            report(f"{kind}, among a million games", cpu_seconds(pid) - before, "ms of CPU")
        waiters = [connect().send("login", key=key_of(i)).send("play", rated=True, seat="x") for i in range(1, 10_001)]
        for waiter in waiters:
            waiter.wait(type="waiting")
        before, began = cpu_seconds(pid), time.perf_counter()
        time.sleep(3)
        report("10,000 rated waits that cannot pair", 100 * (cpu_seconds(pid) - before) / (time.perf_counter() - began), "% of the loop")
        peer.send("login", key=key_of(20_000)).wait(type="account")
        began = time.perf_counter()
        peer.send("play", rated=True).wait(event="start")
        report("a rated pairing among them", (time.perf_counter() - began) * 1000, "ms")


def run_tournament(connect: Callable[[], Peer], count: int, act: Callable[[Peer, dict], object], **terms: object) -> dict:
    organiser, poll = connect(), select.epoll()
    opened = organiser.send("organize", break_ms=0, **terms).wait(type="tournament")
    entrants = {peer.sock.fileno(): peer for peer in (connect() for _ in range(count))}
    for fd, peer in entrants.items():
        peer.send("hello", name=str(fd)).send("enter", tournament=opened["tournament"]).wait(type="tournament")
        poll.register(fd, select.EPOLLIN)
    began, partial = time.perf_counter(), dict.fromkeys(entrants, b"")
    organiser.send("begin", tournament=opened["tournament"], token=opened["token"])
    while True:
        for fd, _ in poll.poll():
            *lines, partial[fd] = (partial[fd] + entrants[fd].sock.recv(1 << 16)).split(b"\n")
            for message in map(json.loads, lines):
                if message["type"] == "tournament" and message["status"] == "over":
                    return {**message, "seconds": time.perf_counter() - began}
                if message["type"] == "state" and message["turn"] == message["you"]:
                    act(entrants[fd], message)


def move_at_random(peer: Peer, state: dict) -> None:
    row, col = divmod(random.choice([at for at, mark in enumerate("".join(state["board"])) if mark == "."]), 3)
    peer.send("move", row=row + 1, col=col + 1)


def keep_pinging(peer: Peer, longest: "multiprocessing.sharedctypes.Synchronized[float]") -> None:
    while True:
        began = time.perf_counter()
        peer.send("ping").wait(type="pong")
        longest.value = max(longest.value, time.perf_counter() - began)
        time.sleep(0.001)


def tournaments(scratch: str) -> None:
    with server(scratch) as (pid, connect):
        final = run_tournament(connect, 30, move_at_random, system="round_robin")
        assert sum(row["points"] for row in final["standings"]) == 870
        report("a double round robin of 30", final["seconds"], "s")
        longest = multiprocessing.Value("d")
        pinger = multiprocessing.Process(target=keep_pinging, args=(connect(), longest), daemon=True)
        pinger.start()
        run_tournament(connect, 1000, lambda peer, state: peer.send("resign"), system="swiss", rounds=9)
        pinger.kill()
        report("the longest ping in 9 Swiss rounds of 1,000", longest.value * 1000, "ms")


def timed_move(pair: list[Peer], ply: int) -> float:
    began = time.perf_counter()
    move_between_people(*pair, ply)
    return (time.perf_counter() - began) * 1000


def pair_up(connect: Callable[[], Peer]) -> list[Peer]:
    x, o = connect(), connect()
    o.send("join", game=x.send("play", opponent="friend", rows=25, cols=25, k=25).wait(type="waiting")["game"]).wait(event="start")
    return [x, o]


def commits(scratch: str) -> None:
    with server(scratch) as (pid, connect):
        organiser, pair = connect(), pair_up(connect)
        opened = organiser.send("organize", system="round_robin", games=100).wait(type="tournament")
        entrants = [connect().send("hello", name=str(number)).send("enter", tournament=opened["tournament"]) for number in range(20)]
        for entrant in entrants:
            entrant.wait(type="tournament")
        organiser.send("begin", tournament=opened["tournament"], token=opened["token"])
        report("the slowest move as a round robin of 19,000 games begins", max(timed_move(pair, ply) for ply in range(400)), "ms")
        entrants[0].wait(event="start")
    slow_disk = "strace", "-D", "-f", "--seccomp-bpf", "-o/dev/null", "-etrace=fdatasync", "-einject=fdatasync:delay_enter=200000"
    with server(scratch, wrapper=slow_disk) as (pid, connect):
        pair, bystander, pings = pair_up(connect), connect(), []
        for ply in range(20):
            pair[ply % 2].send("move", row=1, col=ply + 1)
            time.sleep(0.05)
            began = time.perf_counter()
            bystander.send("ping").wait(type="pong")
            pings.append(time.perf_counter() - began)
            pair[1 - ply % 2].wait(ply=ply + 1)
        report("the slowest ping while each sync takes 200 ms", max(pings) * 1000, "ms")


def watchers(scratch: str) -> None:
    cores = sorted(os.sched_getaffinity(0))
    for count in (0, 3000, 10_000):
        with server(scratch) as (pid, connect):
            # Otherwise the players are woken on the core that the server keeps busy.
            os.sched_setaffinity(pid, {cores[0]})
            os.sched_setaffinity(0, {cores[-1]})
            watched, other = [connect(), connect()], [connect(), connect()]
            for x, o in (other, watched):
                game = x.send("play", opponent="friend", rows=25, cols=25, k=25).wait(type="waiting")["game"]
                o.send("join", game=game).wait(event="start")
            crowd = [connect().send("watch", game=game) for _ in range(count)]
            for watcher in crowd:
                watcher.wait(type="state")
            own, others = [], []
            for ply in range(200):
                for watcher in crowd if ply % 25 == 0 else ():
                    with contextlib.suppress(BlockingIOError):
                        os.read(watcher.sock.fileno(), 1 << 16)
                time.sleep(0.03)
                own.append(timed_move(watched, ply))
                others.append(timed_move(other, ply))
            report(f"beside {count:,} watchers: the next move of another game, p50", statistics.median(others), "ms")
            report(f"beside {count:,} watchers: the watched move, p99", sorted(own)[-2], "ms")
            for watcher in crowd:
                watcher.lines.close()
                watcher.sock.close()
    os.sched_setaffinity(0, cores)


def family_seconds(pid: int) -> float:
    children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    stats = (pathlib.Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in [pid, *children])
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def play_on(count: int, *flags: str) -> tuple[float, float]:
    """Returns the moves a second on so many new servers, which share 200 games, and their CPU microseconds a move."""
    loads = [subprocess.Popen([BUILD / "tests/bench/load", f"--games={200 // count}", INAROWD, *flags], stdout=subprocess.PIPE) for _ in range(count)]
    rows = [load.communicate()[0].split() for load in loads]
    return sum(float(row[1]) for row in rows), statistics.mean(float(row[2]) for row in rows)


def cluster(scratch: str) -> None:
    os.chmod(scratch, 0o711)
    flags = f"--database=postgresql://inarow@/postgres?host={scratch}/postgres", "--lease=1"
    with subprocess.Popen([pathlib.Path(__file__).parents[2] / "server/cluster/private-postgres", f"{scratch}/postgres"], stderr=subprocess.PIPE) as postgres:
        try:
            next(line for line in postgres.stderr if b"ready to accept" in line)
            report("SQLite", play_on(1)[0], "moves/s")
            for servers in (1, 2, 4):
                with contextlib.ExitStack() as stack:
                    owner, connect = stack.enter_context(server(scratch, *flags)) if servers > 1 else (os.getpid(), None)
                    if connect:
                        connect().wait(type="welcome")
                    before = cpu_seconds(owner), family_seconds(postgres.pid)
                    rate, own = play_on(max(servers - 1, 1), *flags)
                    # Each load plays for five seconds.
                    report(f"PostgreSQL, {servers} servers", rate, "moves/s")
                    report("  the servers' CPU", own + (cpu_seconds(owner) - before[0]) * 2e5 / rate, "us a move")
                    report("  the database's CPU", (family_seconds(postgres.pid) - before[1]) * 2e5 / rate, "us a move")
        finally:
            postgres.send_signal(signal.SIGINT)


def analyse_for_ever(connect: Callable[[], Peer], firsts: "multiprocessing.Queue[float]") -> None:
    """As 50 pages do that show a new position every two seconds."""
    def look(seed: int) -> None:
        peer, choices = connect(), random.Random(seed)
        time.sleep(seed / 25)
        while True:
            moves = choices.sample([[row, col] for row in range(5, 12) for col in range(5, 12)], 8)
            began = time.monotonic()
            peer.send("analyze", rows=15, cols=15, moves=moves, lines=3, time_ms=50).wait(type="analysis")
            firsts.put(time.monotonic() - began)
            while time.monotonic() < began + 2:
                peer.send("analyze", rows=15, cols=15, moves=moves, lines=3, time_ms=170).wait(type="analysis")

    with concurrent.futures.ThreadPoolExecutor(50) as threads:
        threads.map(look, range(50))


def time_the_computer(peer: Peer, level: str) -> float:
    """The median of its answers to a quiet position."""
    times = []
    for _ in range(15):
        began = time.monotonic()
        peer.send("play", opponent="computer", level=level, rows=15, cols=15, setup=[[8, 8], [7, 8], [3, 3]]).wait(ply=4)
        times.append(time.monotonic() - began)
        peer.send("leave").wait(type="ok")
    return statistics.median(times) * 1000


def learning(scratch: str) -> None:
    with server(scratch) as (_, connect):
        peer, replies = connect(), []
        for number in range(1, 1001):
            peer.send("puzzle", number=number).wait(event="start")
            hint = peer.send("hint").wait(type="hint")
            began = time.monotonic()
            peer.send("move", row=hint["row"], col=hint["col"]).wait(event="move")
            peer.wait(event="move")
            replies.append(time.monotonic() - began)
        report("A puzzle's first reply, the slowest of all", max(replies) * 1000, "ms")
        alone = {level: time_the_computer(peer, level) for level in ("hard", "11")}
        firsts: "multiprocessing.Queue[float]" = multiprocessing.Queue()
        crowd = multiprocessing.Process(target=analyse_for_ever, args=(connect, firsts), daemon=True)
        crowd.start()
        for level, before in alone.items():
            report(f"A move of level {level}, alone", before, "ms")
            report("  beside 50 who analyse", time_the_computer(peer, level), "ms")
        answers = [firsts.get() for _ in range(firsts.qsize())]
        crowd.kill()
        report("Their first answers, the median", statistics.median(answers) * 1000, "ms")
        report("  and the slowest", max(answers) * 1000, "ms")


def contest(scratch: str) -> None:
    bot = re.search(r"(?s)```python\n(.*?)```", (pathlib.Path(__file__).parents[2] / "docs/teaching.md").read_text())
    assert bot
    for number in range(30):
        pathlib.Path(f"{scratch}/bot{number}.py").write_text(bot[1])
    for name in ("a", "b"):
        subprocess.run(["cc", "-O2", "-o", f"{scratch}/pbrain-{name}", pathlib.Path(__file__).with_name("instant_engine.c")], check=True)

    def seconds(words: str, *arguments: object) -> float:
        began = time.monotonic()
        subprocess.run([BUILD / "client/inarow", "--contest", words, "--out", tempfile.mkdtemp(dir=scratch), *map(str, arguments)], check=True, capture_output=True)
        return time.monotonic() - began

    report("A double round robin of 30 Python bots on 7x7x4", seconds("round-robin 7x7x4", *pathlib.Path(scratch).glob("*.py")), "s")
    report("Two instant engines on 15x15", 6000 / seconds("round-robin gomoku games=6000", *pathlib.Path(scratch).glob("pbrain-*")), "games/s")


def resident_mb(pid: int) -> float:
    return int(pathlib.Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def correspondence(scratch: str) -> None:
    """Each game has 20 stones, and one account has 100 of the games."""
    terms = {"turn_ms": 86_400_000, "rows": 15, "cols": 15, "setup": [[1 + at // 4 * 3, 1 + at % 4 * 3] for at in range(20)]}
    with server(scratch) as (pid, connect):
        empty, member, host, guest = resident_mb(pid), connect(), connect(), connect()
        key = member.send("register", name="ada", password="correct horse").wait(type="account")["key"]
        for batch in range(1000):
            for _ in range(100):
                host.send("play", **terms)
            joiner = guest if batch else member
            for game in [host.wait(type="waiting")["game"] for _ in range(100)]:
                joiner.send("join", game=game)
            joiner.send("ping").wait(type="pong")
    began = time.perf_counter()
    with server(scratch) as (pid, connect):
        peer = connect().send("login", key=key)
        peer.wait(type="account")
        report("A start with 100,000 correspondence games", time.perf_counter() - began, "s")
        report("  their memory", resident_mb(pid) - empty, "MB")
        # Each start sweeps the stored moves once.
        time.sleep(15)
        before = cpu_seconds(pid)
        time.sleep(5)
        report("  their CPU", (cpu_seconds(pid) - before) * 200, "ms a second")
        before = cpu_seconds(pid)
        for _ in range(1000):
            assert len(peer.send("mine").wait(type="games")["games"]) == 100
        report("  mine, with 100 games", cpu_seconds(pid) - before, "ms of CPU")


def main() -> None:
    parts = {part.__name__: part for part in (accounts, tournaments, commits, watchers, cluster, learning, contest, correspondence)}
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](scratch)


if __name__ == "__main__":
    main()
