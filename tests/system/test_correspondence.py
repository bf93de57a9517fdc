"""Correspondence games through restarts, and in the terminal."""
import signal
import time

from harness import INAROW, PATIENCE, Case

DAY = 86_400_000


class Correspondence(Case):
    def test_a_wait_a_turn_an_offer_and_chat_outlast_crashes(self):
        server = self.server()
        ada, bob = server.connect(), server.connect()
        keys = [peer.ask("register", name=name, password="correct horse")["key"] for peer, name in ((ada, "ada"), (bob, "bob"))]
        game = ada.ask("play", opponent="human", rated=True, turn_ms=DAY)["game"]

        def after_a_crash(key):
            server.crash()
            server.start()
            peer = server.connect()
            peer.ask("login", key=key)
            return peer

        self.assert_has(after_a_crash(keys[1]).ask("play", opponent="human", rated=True, turn_ms=DAY), game=game, you="o")
        ada = after_a_crash(keys[0])
        self.assert_has(ada.ask("mine")["games"][0], game=game, your_turn=True)
        ada.ask("resume", game=game), ada.ask("move", row=2, col=2), ada.ask("say", text="it's 你的"), ada.ask("draw")
        left = ada.ask("state")["deadline_ms"]
        bob = after_a_crash(keys[1])
        state = bob.ask("resume", game=game)
        self.assert_has(state, ply=1, offer={"kind": "draw", "by": "x"})
        self.assertAlmostEqual(state["deadline_ms"], left, delta=20_000)
        self.assert_has(bob.next(), type="chat", name="ada", text="it's 你的")


class InTheTerminal(Case):
    def test_a_frozen_server_costs_no_game(self):
        server = self.server()
        x, _ = server.pair(turn_ms=4000)
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(4.1)  # longer than the turn
        server.process.send_signal(signal.SIGCONT)
        self.assert_has(x.ask("state"), status="playing")

    def test_a_guest_with_more_seats_than_one_request_holds_misses_no_turn(self):
        server = self.server()
        folder, host, guest = self.dir / f"state/inarow/seats/127.0.0.1_{server.port}/correspondence", server.connect(), server.connect()
        folder.mkdir(parents=True)
        for number in range(170):
            state = guest.ask("join", game=host.ask("play", seat="o", turn_ms=DAY)["game"])
            (folder / str(number)).write_text(f"{state['game']} {state['token']}")
        self.assertIn("Your turn in 170 games", self.run_program(INAROW, server.address, "--ask", "mine").stdout)

    def test_a_guest_keeps_several_seats_and_cron_hears_only_of_a_due_move(self):
        server = self.server()
        games = []
        for _ in range(2):
            host = self.client(server.address, "--play", "3d")
            games.append(host.out.expect(r"Game (\w+) is waiting"))
            host.stdin.close()
            host.wait(PATIENCE)
        self.assertEqual(self.run_program(INAROW, server.address, "--ask", "mine").stdout, "")
        friends = [server.connect() for _ in games]
        for friend, game in zip(friends, games):
            friend.ask("join", game=game)
        self.assertRegex(self.run_program(INAROW, server.address, "--ask", "mine").stdout, rf"(?s)Your turn in 2 games.*{games[0]} +your turn +3 d 0 h")
        friends[1].ask("resign")
        menu = self.client(server.address)
        menu.out.expect("y  Your turn in 1 game")
        menu.stdin.write(b"y\n")
        menu.out.expect(f"{games[1]} +over")
        menu.stdin.write(b"1\n2 2\nleave\n")
        friends[0].wait(ply=1)
        menu.out.expect("y  Correspondence games")
        self.assert_has(friends[0].ask("state"), status="playing")
