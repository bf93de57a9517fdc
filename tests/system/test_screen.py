"""The full-screen client, under tmux."""
import contextlib
import os
import re
import shlex
import signal
import socket
import subprocess
import time

from harness import INAROW, Case, built_with, is_gone, until


@built_with("NCURSES")
class Screen(Case):
    def tmux(self, *command):
        return self.run_program("tmux", "-u", "-f", "/dev/null", "-S", self.dir / "tmux", *command).stdout

    def open(self, *arguments, env=""):
        self.tmux("new-session", "-d", "-x", 80, "-y", 24, "HISTFILE= PS1='ready> ' bash --norc")
        self.addCleanup(self.tmux, "kill-server")
        self.addCleanup(self.end_client)
        self.see("ready>")
        self.keys(f"{env} {shlex.join([INAROW, *map(str, arguments)])}; echo status=$?", "Enter")

    def end_client(self):
        """A terminal that closes while LeakSanitizer is at work leaves its process spinning for ever."""
        shell = self.tmux("display", "-p", "#{pane_pid}").strip()
        for pid in subprocess.run(["pgrep", "-P", shell], capture_output=True, text=True).stdout.split():
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGTERM)
            until(lambda: is_gone(pid), "the client ends")

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def see(self, pattern):
        return until(lambda: re.search(pattern, self.tmux("capture-pane", "-p"), re.S), lambda: f"{pattern} in\n" + self.tmux("capture-pane", "-p"))

    def click(self, row, col):
        self.keys("-l", f"\x1b[<0;{col + 1};{row + 1}M\x1b[<0;{col + 1};{row + 1}m")

    def join(self, server, env="", **rules):
        host = server.connect()
        host.ask("hello", name="五子棋高手")
        waiting = host.ask("play", opponent="friend", seat="o", **rules)
        host.token = waiting["token"]
        self.open(server.address, "--join", waiting["game"], env=env)
        host.wait(event="start")
        return host

    def test_correspondence_moves_are_confirmed_and_lead_from_game_to_game(self):
        server = self.server()
        first = self.join(server, turn_ms=86_400_000)
        self.see(r"Your move\. \(1 d 0 h\)")
        self.keys("m", "Enter")
        self.see("y  Your turn in 1 game")
        second = server.connect()
        game = second.ask("play", opponent="friend", seat="o", turn_ms=3 * 86_400_000)["game"]
        self.keys("4", game, "Enter")
        self.see("3 d 0 h.*g next game")
        self.keys("Enter")
        self.see("Press Enter to send")
        self.assertEqual(second.ask("state")["ply"], 0)
        self.keys("Enter")
        second.wait(ply=1)
        self.keys("g", "Enter")
        self.see(r"Your move\. \(1 d 0 h\)")
        self.assert_has(first.ask("state"), status="playing")

    def test_a_puzzle_offline_with_a_miss_another_try_and_the_solution(self):
        self.open("--local", "--puzzle", 2)
        self.see(r"Puzzle 2, difficulty 2 of 5.*forces five in a row")
        self.keys("a1", "Enter")
        self.see("does not win in time")
        self.keys("r", "Enter")
        self.see("forces five")
        self.keys("s", "Enter")
        self.see(r"wins in \d.*first move of the solution")
        self.keys("Escape")
        self.see("n next puzzle")
        self.keys("n", "Enter")
        self.see(r"difficulty 1 of 5")

    def test_a_file_is_reviewed_and_its_fault_mended_on_the_analysis_board(self):
        (self.dir / "game.txt").write_text("h8 g8 i8 g9 j8 h9 k8 a1 l8")
        self.open("--replay", self.dir / "game.txt", env=f"cd {self.dir};")
        self.see("r review")
        self.keys("r")
        self.see("The danger was")
        self.keys("Escape")
        self.see("r review")
        self.keys("End", "Left")
        self.see("completed with the next stone")
        self.keys("t")
        self.see("Find a better move")
        self.keys("b2", "Enter")
        self.see("no better")
        self.keys("l8", "Enter")
        self.see(r"1  \* .*Yes, that is better")
        self.keys("c", "Enter", "blocks", "Enter", "s", "Enter")
        self.see("Saved as")
        self.assertRegex((self.dir / "file.sgf").read_text(), r"\(;W\[ao\]\s*;B\[lh\]\)\(;W\[bn\]\)\(;W\[lh\]C\[blocks\]\)")
        self.keys("Down", "x", "Enter")
        self.see("now begins here")
        self.keys(",")
        self.see("Comment: blocks")
        self.keys("a15", "Enter", "Escape")
        self.see("This board is not saved")
        self.keys("s", "Enter")
        self.see("Saved as file-2.sgf")
        self.keys("a14", "Enter", "Escape")
        self.see("This board is not saved")
        self.keys("Escape")
        self.see("r review")

    def test_an_unsaved_board_outlives_a_game_from_its_position(self):
        self.open("--local", env=f"cd {self.dir};")
        self.see("Analysis board")
        self.keys("b")
        self.see("Enter for gomoku")
        self.keys("Enter", "h8", "Enter", "c", "Enter", "mine", "Enter", "p", "Enter")
        self.see("Your move")
        self.keys("r")
        self.see("Resign")
        self.keys("y", "Enter")
        self.see("r rematch")
        self.keys("m", "Enter")
        self.see("Analysis board")
        self.keys("b")
        self.see("Comment: mine")

    def test_keys_a_click_and_typing_all_make_moves(self):
        host = self.join(self.server(), env="TERM=xterm-256color", rows=15, cols=15, clock={"base_ms": 600000})
        self.see(r"五子棋高手.* a  b  c .*\n  1 .*Your move")
        for act, cell in [(lambda: self.keys("Enter"), [8, 8]), (lambda: self.keys("Right", "Enter"), [8, 9]), (lambda: self.keys("Right", "Enter"), [8, 10]),
                          (lambda: self.click(11, 35), [8, 11]), (lambda: self.keys("8 12", "Enter"), [8, 12])]:
            act()
            state = host.wait(event="move", last=cell)
            if state["status"] == "playing":
                host.ask("move", row=1, col=state["ply"])
                self.see(rf"Your move. Last move: {'_abcdefghi'[state['ply']]}15")
        self.see(r"(=\*=){5}.*You win!")
        self.keys("t", "好棋", "Enter")
        self.assert_has(host.wait(type="chat"), text="好棋")
        host.ask("rematch")
        self.see("好棋.*offers a rematch.*y accept")
        self.keys("y", "Enter")
        self.assert_has(host.wait(event="start"), you="x")

    def test_each_step_of_soosyrv_says_what_to_do(self):
        host = self.join(self.server(), rows=15, cols=15, variant="renju", opening="soosyrv8")
        for sentence, cell in [("in the centre, at h8", "h8"), (r"\+  \+  \+.*central 3x3", "h9"), ("central 5x5", "h7")]:
            self.see(sentence)
            self.keys(cell, "Enter")
        host.wait(ply=3)
        host.ask("choose", take="x")
        self.see("place # anywhere")
        self.keys("h10", "Enter")
        self.see("1-8 declare")
        self.keys("2", "Enter")
        host.wait(opening={"step": "choose", "choices": ["x", "o"], "count": 2})
        host.ask("choose", take="x")
        host.ask("move", row=1, col=1)
        host.ask("move", row=1, col=2)
        self.see("15  1  2 .*pick the numbered cell")
        self.keys("a15", "Enter")
        self.see("place # anywhere")
        self.keys("a1", "Enter")
        host.wait(ply=6)
        host.ask("pass")
        self.see(r"\* passed.*p pass")
        self.keys("p", "Enter")
        self.see("both players passed")

    def test_a_paste_lists_its_games_and_shows_variations_and_comments(self):
        self.open("--local")
        self.see("paste a game")
        self.keys("o")
        self.see("Type the name")
        self.keys("-l", "\x1b[200~(;PB[ada]RE[B+];B[aa])\r(;PB[bob];B[hh]C[first](;W[ig])(;W[hg]C[side]))\x1b[201~")
        self.see(r"1 +ada +\? +1-0.*2 +bob")
        self.keys("Down", "Enter", "Right")
        self.see(r"move 2 .*\[i9], h9. Comment: first")
        self.keys("v")
        self.see(r"Last move: h9.*Comment: side")

    def test_chat_never_plays_a_move_on_a_board_with_a_column_t(self):
        host = self.join(self.server(), rows=20, cols=20)
        self.see("Your move")
        self.keys("t", "10", "Enter")
        self.assert_has(host.next(), type="chat", text="10")
        self.see("] 10")
        self.keys("T", "10", "Enter")
        self.assert_has(host.next(), event="move", last=[11, 20])

    def test_swap2_takebacks_forbidden_cells_and_the_replay(self):
        host = self.join(self.server(), rows=15, cols=15, variant="renju", opening="swap2")
        self.see("place 3 more stones")
        self.keys("e11", "Enter", "a15", "Enter", "f", "11", "Enter")
        host.wait(ply=3)
        host.ask("choose", take="more")
        host.ask("move", row=1, col=3)
        host.ask("move", row=6, col=7)
        self.see(r"x play as \*")
        self.keys("x", "Enter")
        host.wait(event="choose")
        host.ask("move", row=1, col=5)
        self.see("Last move: e15")
        self.keys("g9", "Enter")
        host.wait(ply=7)
        host.ask("move", row=1, col=7)
        self.see(r"\n 11 [ .*]+!")
        host.ask("draw")
        self.see("y accept")
        self.keys("y")
        self.see("> y")
        host.ask("takeback")
        self.see("take their move back")
        self.keys("Enter")
        self.see("That is neither a cell")
        self.assert_has(host.ask("state"), status="playing", ply=8)
        self.keys("Escape")
        self.see(r"\A(?!.*That is neither a cell).*b allow the takeback")
        self.keys("b", "Enter")
        self.assert_has(host.wait(event="takeback"), ply=7)
        host.ask("resign")
        self.see("v replay")
        self.keys("v", "Enter")
        self.see("0/7 moves")
        self.keys("End", "n")
        self.see(r"\n 11 [ .]+1  3 .*7/7 moves")
        self.see(r"7 \* g9 +\d")

    def test_a_word_with_a_typo_plays_no_stone(self):
        host = self.join(self.server())
        self.see("Your move")
        self.keys("nice", "Left", "Enter")
        self.see("That is neither a cell")
        self.assert_has(host.ask("state"), ply=0)

    def test_a_game_rides_out_a_crash_without_a_key(self):
        server = self.server()
        host = self.join(server)
        self.see("Your move")
        self.keys("Enter")
        host.wait(ply=1)
        server.crash()
        self.see("connection is lost")
        server.start()
        back = server.connect()
        back.ask("resume", token=host.token)
        back.ask("move", row=1, col=3)
        self.see("Your move. Last move: 1 3")

    def test_it_follows_a_resize_and_scrolls_a_large_board(self):
        self.open("--local", "--play", "25x25", env="LC_ALL=C")
        self.see(r"\^.*\[\.\].*v")
        self.keys("-N", 12, "Down")
        self.see(r"\n  1 [ .]*\[\.\]")
        self.tmux("resize-window", "-x", 30, "-y", 8)
        self.see("too small")
        self.keys("Enter")
        self.tmux("resize-window", "-x", 120, "-y", 40)
        self.see(r"\n 25 .*\n  1 .*Your move\.\n")

    def test_the_menu_leads_to_a_new_game_in_chinese_and_resigning_asks_first(self):
        self.open(self.server().address, env="LC_ALL=zh_TW.UTF-8")
        self.see("與電腦對弈")
        self.keys("7", "Left", "Down", "Left", "Enter")
        self.see("電腦（第 12 級）.*輪到你了")
        self.keys("r", "n", "Enter", "?")
        self.see("提示：")
        self.keys("r", "y", "Enter")
        self.see("認輸了")
        self.keys("m", "Enter")
        self.see("瀏覽大廳")

    def test_the_rules_open_from_the_board(self):
        self.open("--local", "--play", "computer first")
        self.see("i rules")
        self.keys("i", "Enter")
        self.see("swap2: one player")

    def test_the_lobby_leads_to_a_game_and_the_game_to_its_replay(self):
        server = self.server()
        player = server.connect()
        game = player.ask("play", opponent="computer")["game"]
        self.open(server.address)
        self.see("Browse")
        self.keys("6")
        self.see(f"> {game}")
        self.keys("Enter")
        self.see(r"\* to move")
        player.ask("move", row=2, col=2)
        player.ask("resign")
        self.see("resigned")
        self.keys("q", "Enter")
        self.see("status=0")
        self.keys(shlex.join([INAROW, server.address, "--replay", game]), "Enter")
        self.see("0/2 moves")
        self.keys("Right", "Right", "Left")
        self.see("Last move: 2 2.*1/2 moves")

    def test_the_terminal_is_restored_after_ctrl_z_and_ctrl_c(self):
        self.open("--local", "--play", "computer")
        self.see("Your move")
        self.keys("C-z")
        self.see("Stopped")
        self.keys("fg", "Enter")
        self.see("Your move")
        self.keys("Enter")
        self.see("Last move")
        self.keys("C-c")
        self.see(r"ready>\s*$")
        self.keys("stty -a | grep -ow -e -echo -e -icanon | wc -l | sed s/^/raw=/", "Enter")
        self.see("raw=0")
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"), "001\n")

    def test_the_terminal_is_restored_after_sigterm(self):
        self.open(self.server().address, "--play", "computer")
        self.see("Your move")
        self.end_client()
        self.see("--resume.*status=143")
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"), "001\n")

    def test_no_color_turns_colour_off(self):
        self.open("--local", "--play", "computer")
        for colour in (True, False):
            self.see("Your move")
            self.assertEqual(bool(re.search(r"\x1b\[3[1-6]m", self.tmux("capture-pane", "-pe"))), colour)
            self.keys("q")
            self.see("lose this game")
            self.keys("y", "Enter")
            self.see("status=0")
            self.keys(f"clear; NO_COLOR=1 {shlex.quote(INAROW)} --local --play computer; echo status=$?", "Enter")

    def test_moves_typed_ahead_are_all_played_in_the_shapes_of_their_marks(self):
        self.open("--local", "--marks", "OX", "--play", "friend")
        self.see("O to move")
        self.keys("11", "Enter", "21", "Enter", "12", "Enter", "22", "Enter", "13", "Enter")
        self.see(r"O O O.*X   X.*The winner is O")
        self.keys("v", "Enter")
        self.see("0/5 moves")
        self.keys("q")
        self.see("r rematch")

    def test_a_notice_ends_with_its_cause_and_a_replay_asks_for_no_move(self):
        server = self.server()
        self.open(server.address, "--play", "computer 25x25 misere")
        self.see("Your move")
        self.tmux("resize-window", "-x", 40, "-y", 12)
        self.see("^ [a-z0-9]{8}  25x25, 5 in a row loses")
        self.tmux("resize-window", "-x", 80, "-y", 24)
        self.see("^ inarow")
        server.process.send_signal(signal.SIGSTOP)
        self.addCleanup(server.process.send_signal, signal.SIGCONT)
        self.keys("?", "Enter")
        self.see("has yet to answer")
        server.process.send_signal(signal.SIGCONT)
        self.see(r"Hint: (?!.*has yet to answer)")
        self.keys("Enter")
        self.see("Last move")
        self.keys("r", "y", "Enter")
        self.see("v replay")
        self.keys("v", "Enter")
        self.see(r"\* to move.*0/2 moves")

    def test_a_move_made_while_the_server_is_down_is_shown_and_sent(self):
        server = self.server()
        host = self.join(server, rows=15, cols=15)
        self.see("Your move")
        server.crash()
        self.keys("Enter")
        self.see(r"\[\*\].*Sending h8")
        self.keys("Left", "Enter")
        self.see("yet to answer")
        server.start()
        self.see(r"\(\*\).*# to move")
        self.assert_has(server.connect().ask("resume", token=host.token), ply=1)

    def test_offers_are_answered_and_a_rematch_outlasts_a_restart(self):
        server = self.server()
        host = self.join(server)
        self.see("Your move")
        self.keys("d", "Enter")
        host.wait(event="offer")
        host.ask("decline")
        self.see("was declined")
        host.ask("draw")
        self.assertNotIn("declined", self.see("y accept").string)
        self.keys("y", "Enter")
        self.see("by agreement")
        server.crash()
        server.start()
        self.see("Connected again")
        back = server.connect()
        back.ask("resume", token=host.token)
        self.assert_has(back.ask("rematch"), event="offer")
        self.see("offers a rematch")

    def test_an_invitation_outlasts_escape_and_quit_and_the_menu_offers_it(self):
        server = self.server()
        self.open(server.address)
        self.see("Invite a friend")
        self.keys("3")
        game = self.see(rf"inarow {server.address} --join (\w+)")[1]
        self.keys("x")
        self.see("> x")
        self.keys("Escape")
        self.see("q quit")
        self.keys("q", "Enter")
        self.see("status=0")
        self.assert_has(server.connect().ask("join", game=game), event="start")
        self.keys(shlex.join([INAROW, server.address]), "Enter")
        self.see("> 8  Resume your")
        self.keys("Enter")
        self.see("Your move")

    def test_long_chat_under_a_wide_board_can_be_read_while_talking(self):
        host = self.join(self.server(), rows=19, cols=19)
        host.ask("say", text="word " * 30 + "the end")
        self.see(r"word.*\.\.\.")
        self.keys("t")
        self.see("the end")

    def test_a_digit_typed_out_of_turn_in_plain_mode_is_no_part_of_the_next_move(self):
        server = self.server()
        host = server.connect()
        self.open(server.address, "--plain", "--join", host.ask("play", opponent="friend")["game"])
        self.see("Waiting for")
        self.keys("3", "Enter")
        self.see("not your turn")
        host.ask("move", row=1, col=1)
        self.see(r"Your move as # \(row col\)")

    def test_no_text_paste_or_unknown_key_does_anything(self):
        host = self.join(self.server())
        self.see("Your move")
        host.ask("draw")
        for text in ("very nice game", "yes please", "d4", "Ryan, quick! ", "kk"):
            self.keys("-l", text)
            self.see(f"> {text.strip()}")
            self.keys("Escape")
            self.see("y accept")
        self.keys("-l", "\x1b[15~\x1bOP\x1b[1;5D\x1b]11;rgb:0/0/0\x07\x1bd\x1b[200~ry\r\n\nd\r1 1\r\x1b[201~")
        self.see("Say: ry +d 1 1")
        self.keys("Escape")
        self.see("y accept")
        self.keys("-l", "well played\r\rry\r")
        self.see("That is neither a cell")
        self.assert_has(host.ask("state"), ply=0, result=None, offer={"kind": "draw", "by": "o"})

    def test_a_replay_shows_the_way_back_and_an_offer(self):
        host = self.join(self.server())
        host.ask("resign")
        self.see("v replay")
        self.keys("v", "Enter")
        self.assertNotIn("(you)", self.see("Esc back to the game").string)
        host.ask("rematch")
        self.see("made an offer")
        self.keys("Escape")
        self.see("y accept")

    def test_the_form_fits_the_smallest_screen_and_is_remembered(self):
        self.open(self.server().address)
        self.see("Rules and keys")
        self.keys("?")
        self.see("misere: whoever.*Esc back")
        self.keys("q", "7", "Down", "Down", "Left", "Left", "Up", "Up")
        self.tmux("resize-window", "-x", 40, "-y", 12)
        self.see("< person, else computer >.*< gomoku, 15x15 >.*< longer lines win too >")
        self.keys("q", "q")
        self.see("status=0")
        self.keys(f"clear; {shlex.quote(INAROW)} --local", "Enter")
        self.see("New games: 15x15x5")

    def test_the_clocks_stand_while_the_server_is_down(self):
        server = self.server()
        self.join(server, clock={"base_ms": 600000})
        self.see("Your move")
        server.crash()
        clock = self.see(r"\* +(\d+:\d\d).*connection is lost")[1]
        with socket.create_server(("127.0.0.1", server.port)) as stand_in:
            began = time.monotonic()
            while time.monotonic() < began + 1.2:
                stand_in.accept()[0].close()
        self.keys("x")
        self.assertEqual(self.see(r"\* +(\d+:\d\d).*> x")[1], clock)
