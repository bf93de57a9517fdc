"""--contest, and a bot that stands by."""
import csv
import fcntl
import json
import os
import pathlib
import re
import shutil
import socket
import subprocess
import unittest

from harness import BUILD, INAROW, RANDOM_BOT, SOURCE, TEACHING, Case, Stream, until

FIRST = RANDOM_BOT.replace("random.Random(str(free)).choice(free)", "free[0]")
IN_C = """#include <stdio.h>
#include <string.h>
int main(void) {
    static char line[9000];
    while (fgets(line, sizeof line, stdin)) {
        int cell = 0;
        for (char *at = strchr(strstr(line, "\\"board\\""), '['); *at != '.'; at++) cell += *at == 'x' || *at == 'o';
        printf("%d %d\\n", cell / 3 + 1, cell % 3 + 1);
        fflush(stdout);
    }
}
"""
IN_JAVASCRIPT = """import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const cell = JSON.parse(line).board.join("").indexOf(".");
  console.log(`${Math.floor(cell / 3) + 1} ${(cell % 3) + 1}`);
}
"""
IN_JAVA = """\ufeffpackage school;
class Helper {}
public class Player {
    public static void main(String[] arguments) {
        for (var in = new java.util.Scanner(System.in); in.hasNextLine();) {
            int cell = in.nextLine().split("\\"board\\"")[1].replaceAll("[^xo.]", "").indexOf('.');
            System.out.println((cell / 3 + 1) + " " + (cell % 3 + 1));
        }
    }
}
"""


class Contest(Case):
    def submit(self, files):
        for name, text in files.items():
            path = self.dir / "submissions" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return sorted((self.dir / "submissions").iterdir())

    def contest(self, words, *arguments, out="results", status=0):
        return self.run_program(INAROW, "--contest", words, "--out", out, *arguments, status=status)

    def rows(self):
        with open(self.dir / "results/standings.csv", encoding="utf-8-sig", newline="") as table:
            return {row["name"]: row for row in csv.DictReader(table)}

    def games(self, out="results"):
        records = map(json.loads, (self.dir / out / "games.jsonl").read_text().splitlines())
        return [(game["players"]["x"]["name"], game["players"]["o"]["name"], game["moves"]) for game in records]

    def report(self, name):
        return (self.dir / f"results/reports/{name}.txt").read_text()

    def test_the_teachers_page_can_be_followed_and_names_stay_text(self):
        self.submit({"小 明.py": RANDOM_BOT.replace("\n", "\r\n"), "=1+1.py": FIRST, "<b>x.py": FIRST,
                     "random.py": RANDOM_BOT, "Random/main.py": FIRST, "Random/notes.py": ""})
        self.run_program("sh", "-ec", re.findall(r"(?s)```sh\n(.*?)```", TEACHING)[1], PATH=f"{BUILD}/client:{self.env['PATH']}")
        self.assertEqual({name: row["forfeits"] for name, row in self.rows().items()},
                         dict.fromkeys(["小 明", "'=1+1", "'<b>x", "Random", "random (2)", "computer:easy"], "0"))
        self.assertEqual(len(self.games()), 30)
        self.assertNotIn("<b>x", (self.dir / "results/index.html").read_text())
        self.assertRegex(self.report("小 明"), r"At move \d+ it played \d \d, when")

    def test_every_kind_of_submission_plays(self):
        paths = self.submit({"c.c": IN_C, "cpp/src/a.CPP": IN_C, "js.js": IN_JAVASCRIPT, "张三.java": IN_JAVA, "script/inner/run": "#!/bin/sh\r\nexec python3 a.py\r\n",
                             "script/inner/a.py": FIRST, "bare": "#!/usr/bin/env python3\r\n" + FIRST})
        self.contest("swiss 3x3 rounds=2 games=1", "--start-time", 20, *paths)
        self.assertEqual({row["forfeits"] for row in self.rows().values()}, {"0"}, (self.dir / "results/games.jsonl").read_text())
        self.assertEqual(len({frozenset(game[:2]) for game in self.games()}), 6)

    def test_with_a_job_for_each_core_a_game_keeps_to_one(self):
        paths, cores = self.submit({"ada.py": "import os\ninput()\nexit(f'on {len(os.sched_getaffinity(0))} cores')"}), len(os.sched_getaffinity(0))
        for jobs, wanted in (cores, 1), (cores + 1, cores):
            self.contest("round-robin 3x3", "--jobs", jobs, "computer:easy", *paths, out=f"jobs{jobs}")
            self.assertIn(f"on {wanted} cores", (self.dir / f"jobs{jobs}/reports/ada.txt").read_text())

    def test_a_report_says_that_its_points_include_a_bye(self):
        self.contest("swiss 3x3 rounds=1", "computer:easy", "computer:random", *self.submit({"ada.py": FIRST}))
        (idle,) = set(self.rows()) - set(self.games()[0][:2])
        reports = [path.read_text() for path in (self.dir / "results/reports").iterdir()]
        self.assertEqual([text.startswith(idle) for text in reports], ["include a bye" in text for text in reports])
        self.assertTrue(any("include a bye" in text for text in reports))

    def test_each_failure_is_explained_and_one_that_hangs_is_not_run_for_long(self):
        paths = self.submit({"good.py": FIRST, "crash.py": "input()\nprint('\\033[2J')\n1 / 0\n", "loop.py": "import time\ntime.sleep(99)", "typo.c": "int main( {",
                             "null.c": "#include <stdio.h>\nint main(void) { getchar(); return *(volatile int *)0; }", "essay.txt": "no bot",
                             "hog.py": "input()\nbytearray(2 << 30)"})
        (self.dir / "submissions/link.py").symlink_to("good.py")
        self.contest("round-robin 3x3", "--move-time", 0.2, "--start-time", 1, *paths, "submissions/link.py", "computer:1", "computer:2")
        for name, cause in {"crash": r'(?s)"board":\[.*ZeroDivisionError', "loop": "(?s)gave no move within.*not run again", "typo": "error",
                            "null": "Segmentation fault",
                            "essay": "no program", "hog": "MemoryError", "link": "is a link"}.items():
            self.assertRegex(self.report(name), cause)
        self.assertNotIn("\033", self.report("crash"))
        self.assertEqual([self.rows()[name][key] for name, key in [("good", "forfeits"), ("typo", "forfeits"), ("typo", "points")]], ["0", "18", "0"])

    def test_a_report_blames_only_what_its_entrant_did_and_a_second_run_keeps_the_marks(self):
        slow = FIRST.replace("print(", "__import__('time').sleep(9 * (len(free) < 8)); print(")
        paths = self.submit({"good/bot.py": FIRST, "good/old.c": "", "zero.py": FIRST.replace("free[0]", "(0, 0)"), "syntax.py": "def x(:", "late.py": slow})
        arguments = "round-robin 3x3 games=4", "--move-time", 0.2, *paths
        self.contest(*arguments)
        self.assertNotIn("Traceback", self.report("zero"))
        self.assertNotIn("not run again", self.report("late"))
        self.assertEqual([self.rows()["syntax"]["points"], self.rows()["good"]["forfeits"]], ["0", "0"])
        (self.dir / "results/standings.csv").write_text("my marks")
        self.contest(*arguments, "results")
        self.assertEqual((self.dir / "results/standings.csv").read_text(), "my marks")

    def test_a_bot_has_only_its_own_files_and_limited_means(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        (self.dir / "marks.txt").write_text("private")
        probe = f"""import os, socket, threading
def threads():
    threading.stack_size(1 << 16)
    for _ in range(200): threading.Thread(target=threading.Event().wait, args=(0.2,)).start()
for number, attempt in enumerate([lambda: open({str(self.dir / "marks.txt")!r}), lambda: socket.create_connection({listener.getsockname()!r}, 1),
                                  lambda: open("new", "w"),
                                  lambda: open("/new", "w"), lambda: open("/tmp/big", "wb").write(bytes(70 << 20)), lambda: os.environ["SECRET"], threads]):
    try:
        attempt()
    except (OSError, KeyError, RuntimeError):
        continue
    raise SystemExit(f"attempt {{number}} succeeded")
"""
        self.env["SECRET"] = "1"
        self.contest("round-robin 3x3", *self.submit({"probe.py": probe + FIRST, "reader.c": f'#include "{self.dir}/marks.txt"'}), "computer:easy")
        self.assertEqual(self.rows()["probe"]["forfeits"], "0", self.report("probe"))
        self.assertIn("No such file", self.report("reader"))

    def test_without_a_sandbox_it_refuses(self):
        refusal = self.run_program(INAROW, "--contest", "round-robin", "--out", "results", "computer:1", "computer:2", status=1, PATH="/nowhere")
        self.assertIn("--no-sandbox", refusal.stderr)

    def test_it_goes_on_after_a_kill_with_the_same_games_and_leaves_nothing_behind(self):
        words, flags = "round-robin 5x5x4 games=40", ["--opening", 2, "--seed", 5, *self.submit({"ada.py": FIRST}), "computer:random", "computer:3"]
        self.contest(words, "--jobs", 1, *flags, out="whole")
        (self.dir / "tmp").mkdir()
        self.dir.chmod(0o755)
        self.env["TMPDIR"] = str(self.dir / "tmp")
        contest = self.spawn(INAROW, "--contest", words, "--out", "results", "--jobs", 3, *flags, stdout=subprocess.DEVNULL)
        until(lambda: (self.dir / "results/games.jsonl").exists() and (self.dir / "results/games.jsonl").stat().st_size, "a game is played")
        contest.kill()
        until(lambda: not list((self.dir / "tmp").iterdir()) and subprocess.run(["pgrep", "-f", self.dir / "tmp"], capture_output=True).returncode == 1, "all is gone")
        with open(self.dir / "results/games.jsonl", "a") as games:
            games.write('{"type":"rec')
            fcntl.flock(games, fcntl.LOCK_EX)
            self.assertIn("another contest is writing", self.contest(words, *flags, status=1).stderr)
        self.contest(words, "--jobs", 3, *flags)
        self.assertEqual(self.games(), self.games("whole"))
        self.submit({"ada.py": RANDOM_BOT})
        self.assertIn("differs in: ada", self.contest(words, *flags, status=1).stderr)
        self.assertEqual(self.games(), self.games("whole"))

    def test_a_sequential_test_stops_a_match_of_an_engine_with_a_book(self):
        (self.dir / "book.txt").write_text("h8 i9 j7\nh8 h9 h10\n")
        done = self.contest("round-robin gomoku 1+0", "--sprt", "0,50", "--move-time", 0.002, "--openings", "book.txt", "--no-sandbox", BUILD / "client/pbrain-inarow",
                            "computer:1")
        self.assertRegex(done.stdout, r"decided after 2\d games.*H1")
        self.assertEqual([(x, moves[1]) for x, _, moves in self.games()[:4]],
                         [("pbrain-inarow", [7, 9]), ("computer:1", [7, 9]), ("pbrain-inarow", [7, 8]), ("computer:1", [7, 8])])

    def test_two_engines_get_whole_records_and_their_forfeits(self):
        fake = (SOURCE / "tests/system/fake_engine.py").read_text().replace('"pids"', "os.devnull").replace('"heard"', "os.devnull")
        paths = self.submit({f"pbrain-{name}.py": fake.replace('else ""', f'else "{name}"', 1) for name in ("first", "second", "illegal")})
        (self.dir / "book.txt").write_text("h8 i9 j7\n")
        self.contest("round-robin gomoku", "--openings", "book.txt", *paths)
        records = list(map(json.loads, (self.dir / "results/games.jsonl").read_text().splitlines()))
        self.assertEqual(len(records), 6)
        for record in records:
            names = {side: player["name"] for side, player in record["players"].items()}
            self.assertEqual((record["setup"], record["moves"][0], record["ply"], len(record["times_ms"])), (3, [8, 8], *2 * [len(record["moves"])]))
            if "pbrain-illegal" in names.values():
                self.assertEqual((record["result"]["forfeit"], names[record["result"]["winner"]] == "pbrain-illegal"), ("illegal", False))
            else:
                self.assertEqual(record["result"]["winner"], "ox"[record["ply"] % 2])
                self.assertIn(record["moves"][-1], record["result"]["line"])
        self.assertIn("99,0 is off the board", self.report("pbrain-illegal"))

    def test_a_clock_runs_out_and_swap2_credits_the_right_entrant(self):
        self.contest("round-robin 3x3 0.005+0", *self.submit({"slow.py": "import time\n" + FIRST.replace("    print", "    time.sleep(0.2)\n    print")}),
                     "computer:hard")
        self.assertEqual(self.rows()["slow"]["points"], "0")
        self.assertIn("gave no move within", self.report("slow"))
        shutil.rmtree(self.dir / "results")
        self.contest("round-robin gomoku swap2 games=6", "computer:random", "computer:7")
        self.assertEqual(self.rows()["computer:7"]["wins"], "6")

    @unittest.skipUnless(hasattr(os, "sched_setaffinity") and pathlib.Path("/proc/self/task").exists(), "needs Linux")
    def test_a_busy_core_costs_no_game(self):
        thinking = "import time\n" + FIRST.replace("    print", "    end = time.process_time() + 0.05\n    while time.process_time() < end: pass\n    print")
        pinned = ["taskset", "-c", min(os.sched_getaffinity(0))]
        for _ in range(5):
            self.spawn(*pinned, "timeout", 60, "sh", "-c", "while kill -0 $PPID; do :; done", stderr=subprocess.DEVNULL)
        self.run_program(*pinned, INAROW, "--contest", "round-robin 3x3 games=1", "--out", "results", "--move-time", 0.15, "--no-sandbox",
                         *self.submit({"a.py": thinking, "b.py": thinking}))
        self.assertEqual({row["forfeits"] for row in self.rows().values()}, {"0"})


class Standby(Case):
    def test_a_bot_accepts_what_fits_through_a_restart(self):
        server = self.server()
        (self.dir / "bot.py").write_text(FIRST)
        self.env["INAROW_KEY"] = self.run_program(INAROW, server.address, "--register", "robot", "--print-key", stdin="correct horse").stdout.strip()
        bot = self.spawn(INAROW, server.address, "--bot", "python3 bot.py", "--accept", "3x3", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        Stream(bot.stderr).expect("Waiting for challenges")
        ada = server.connect()
        key = ada.ask("register", name="ada", password="correct horse")["key"]
        ada.ask("play", to="robot", rows=4, cols=4)
        self.assertEqual(ada.wait(type="challenge_over")["reason"], "declined")
        for _ in range(2):
            game = ada.ask("play", to="robot", seat="o")["game"]
            ada.wait(ply=1)
            ada.ask("resign")
            Stream(bot.stdout).expect(game)
            server.crash()
            server.start()
            ada = server.connect()
            ada.ask("login", key=key)
