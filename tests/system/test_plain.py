"""The client in plain mode."""
import re
import resource
import signal
import socket
import stat
import subprocess

from harness import EVERY_CELL, INAROW, PATIENCE, Case, Stream, is_gone, until


class Plain(Case):
    def join(self, server, **rules):
        host = server.connect()
        waiting = host.ask("play", opponent="friend", **rules)
        host.token, host.game = waiting["token"], waiting["game"]
        client = self.client(server.address, "--join", host.game.upper(), "--name", "阿棋")
        self.assertEqual(host.wait(event="start")["players"]["o"]["name"], "阿棋")
        return host, client

    def test_menu_game_menu(self):
        out = self.run_program(INAROW, self.server("--fill-after", 0).address, stdin="z\n1\nabc\n4 1\n2\n2\n2 2\n" + EVERY_CELL + "r\nresign\n0\n").stdout
        for said in ("none of the choices", "Type a cell", "no such cell", "You played 2 2", "that cell is taken", "You are #", "# resigned"):
            self.assertIn(said, out)

    def test_the_end_of_input_ends_it_at_any_prompt(self):
        address = self.server().address
        for typed in ("", "2\n", "2\n2\n", "4\n", "7\nnonsense\n", "6\n"):
            self.assertIn("Your choice:", self.run_program(INAROW, address, stdin=typed).stdout)

    def test_no_server_and_wrong_usage_are_explained(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unused.getsockname()[1]}"
            self.assertRegex(self.run_program(INAROW, status=1, INAROW_SERVER=address).stderr, f"^inarow: .*{address}.*inarowd.*\n$")
        for flags in (["--play", "3x99"], ["--marks", "xx"], ["--local", "--join", "a"], ["--games", 2], ["--nonsense"], ["--tls=false"]):
            self.assertRegex(self.run_program(INAROW, *flags, status=64).stderr, "^inarow: .*\n$")

    def test_a_resignation_and_chat_show_while_it_waits_for_a_key(self):
        host, client = self.join(self.server())
        host.ask("move", row=1, col=1)
        client.out.expect("Your move as #")
        host.ask("say", text="good luck")
        client.out.expect("good luck")
        host.ask("resign")
        client.out.expect("You win!")
        self.assertEqual(client.wait(PATIENCE), 0)

    def test_an_unconfirmed_move_is_sent_again_after_a_crash(self):
        server = self.server()
        host, client = self.join(server)
        watcher = self.client(server.address, "--watch", host.game)
        watcher.out.expect("You are watching")
        host.ask("move", row=1, col=1)
        client.out.expect("Your move")
        server.process.send_signal(signal.SIGSTOP)
        client.stdin.write(b"2 2\n")
        client.out.expect("connection is lost")
        server.crash()
        server.start()
        client.out.expect("You played 2 2")
        watcher.out.expect("# played 2 2")

    def test_two_clients_on_one_account_each_resume_their_own_game(self):
        server = self.server()
        tables = [self.join(server) for _ in range(2)]
        for _, client in tables:
            client.out.expect("Waiting for")
            client.terminate()
            client.out.expect("--resume")
            client.wait()
        files = list((self.dir / "state/inarow/seats").glob("*/*"))
        self.assertEqual([stat.S_IMODE(file.stat().st_mode) for file in files], [0o600] * 2)
        games = {self.client(server.address, "--resume").out.expect(r"Game (\w+):") for _ in tables}
        self.assertEqual(games, {host.game for host, _ in tables})

    def test_a_lost_seat_is_explained_and_forgotten(self):
        server = self.server("--grace", 0)
        other = server.connect()
        other.ask("play", seat="o")
        self.run_program(INAROW, server.address, "--play", "any")
        other.wait(ply=1)
        self.assertIn("the computer has taken your seat", self.run_program(INAROW, server.address, "--resume", status=1).stderr)
        self.assertIn("no unfinished game", self.run_program(INAROW, server.address, "--resume", status=1).stderr)

    def test_a_line_that_only_starts_with_quit_does_not_resign(self):
        self.assertIn("You played 2 2", self.run_program(INAROW, "--local", "--play", "computer", stdin="quit please\n1\n\n2 2\n").stdout)

    def test_the_menu_can_wait_for_a_person_in_a_room(self):
        server = self.server("--fill-after", 0)
        client = self.client(server.address)
        client.stdin.write(b"7\nhuman @5b\n1\n")
        client.out.expect("in the room @5b")
        self.assert_has(server.connect().ask("play", room="5b"), you="o")

    def test_a_pause_and_each_farewell_are_explained(self):
        server = self.server("--max-connections", 3)
        host, client = self.join(server)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        host.send("move", row=1, col=1)
        client.out.expect("paused; nothing is lost")
        self.assertIn("lets no one in", self.run_program(INAROW, server.address, status=1).stderr)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        client.out.expect("The pause is over")
        idler = server.connect()
        self.assertIn("The server is full", self.run_program(INAROW, server.address, status=1).stderr)
        idler.ask("quit")
        other = self.client(server.address, "--resume")
        client.out.expect("another window")
        other.out.expect("Your move")
        server.stop()
        other.out.expect("shutting down")
        self.client(self.server("--idle-timeout", 0.2).address).out.expect("closed the idle connection")

    def test_a_hostile_server_cannot_reach_the_terminal(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            client = self.spawn(INAROW, f"127.0.0.1:{listener.getsockname()[1]}", "--play", "any", stderr=-1)
            with listener.accept()[0] as link:
                link.sendall(b'{"type":"welcome","protocol":1}\n{"type":"error","id":1,"code":"new","message":"\\u001b[2J\\u009bboo"}\n')
                self.assertEqual(client.stderr.read(), b"inarow: Sorry: ?[2J?boo.\n")

    def test_two_at_one_keyboard_need_no_server(self):
        out = self.run_program(INAROW, "--local", "--marks", "黑白", stdin="2\n11\n21\n12\n22\n13\nr\n33\ndraw\n0\n").stdout
        self.assertRegex(out, r"(?s)黑 \| 黑 \| 黑.*The winner is 黑.*Your move as 白.*by agreement")
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_the_private_server_ends_with_its_client(self):
        for end in (subprocess.Popen.terminate, subprocess.Popen.kill):
            client = self.client("--local")
            client.out.expect("Your choice")
            [server] = self.run_program("pgrep", "-P", client.pid).stdout.split()
            end(client)
            until(lambda: is_gone(server), "the private server ends")

    def test_replay_steps_both_ways(self):
        server = self.server()
        x, o = server.pair()
        x.ask("move", row=1, col=1)
        o.ask("move", row=2, col=2)
        out = self.run_program(INAROW, server.address, "--replay", x.game, stdin="\n\np\n0\nq\n").stdout
        self.assertEqual(re.findall(r"Move (\d) of 2", out), list("01210"))

    def test_it_follows_the_locale_and_so_do_the_servers_errors(self):
        address = self.server().address
        for env, word in [({"LC_ALL": "zh_CN.UTF-8"}, "列号为"), ({"LANGUAGE": "fr:zh_TW"}, "欄號為"), ({"LC_ALL": "C", "LANGUAGE": "zh_CN"}, "columns")]:
            self.assertIn(word, self.run_program(INAROW, address, "--play", "computer", stdin="1 9\n", **env).stdout)

    def test_the_menu_takes_what_netcat_takes(self):
        out = self.run_program(INAROW, self.server().address, stdin="?\nplay chess\nplay hard tic-tac-toe\n2 2\n").stdout
        self.assertRegex(out, r"(?s)take turns.*not understood.*the computer \(hard\).*You played 2 2")

    def test_a_watcher_waits_for_an_invitation_to_start(self):
        server = self.server()
        game = server.connect().ask("play", opponent="friend")["game"]
        watcher = self.spawn(INAROW, server.address, "--watch", game, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        out = Stream(watcher.stdout)
        out.expect("has not started yet")
        server.connect().ask("join", game=game)
        out.expect("You are watching")
        self.assertIn("no such game", self.run_program(INAROW, server.address, "--watch", "nothing", status=1).stderr)
