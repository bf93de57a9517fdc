"""Gomoku in the plain client, and its files."""
import json

from harness import INAROW, Case

SGF = "(;GM[4]SZ[15]PB[ada]PW[bob];B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad];B[lh])"


class Gomoku(Case):
    def test_swap2_from_the_menu_is_explained_counted_and_kept(self):
        address = self.server().address
        typed = "9\ncomputer second exact swap2\nh8\nx\na1\nundo\nresign\nr\nresign\ng\n2\nl\ns\nq\n0\n"
        out = self.run_program(INAROW, address, stdin=typed).stdout
        for said in ("take the side that you like better", "The move is taken back", "place 3 more stones", "computer (level 1) 2.", "Saved as"):
            self.assertIn(said, out)
        saved, = self.dir.glob("*.sgf")
        self.assertEqual(self.run_program(INAROW, address, "--export", saved.stem, "--as", "SGF").stdout, saved.read_text())
        self.assertEqual(len(self.run_program(INAROW, address, "--export", "@").stdout.splitlines()), 2)

    def test_a_file_is_replayed_converted_and_played_on_without_a_server(self):
        (self.dir / "My Game.sgf").write_text(SGF, encoding="utf-16")
        self.assertIn("* made a line", self.run_program(INAROW, "--replay", "My Game.sgf").stdout)
        (self.dir / "game.psq").write_text(self.run_program(INAROW, "--export", "My Game.sgf", "--as", "psq").stdout)
        self.assertEqual(json.loads(self.run_program(INAROW, "--export", "game.psq").stdout)["moves"][:2], [[8, 8], [1, 1]])
        self.assertIn("from FILE 8", self.run_program(INAROW, "--local", "--play", "from My Game.sgf", status=1).stderr)
        self.assertIn("You win", self.run_program(INAROW, "--local", "--play", "easy from My Game.sgf 8", stdin="l8\n").stdout)
        self.assertIn("You win", self.run_program(INAROW, "--replay", "game.psq", stdin="9\nc\np\nc\nl8\n").stdout)
        self.assertIn("15x15, renju", self.run_program(INAROW, "--local", "--play", "renju from game.psq 4").stdout)
        self.assertIn("No such file", self.run_program(INAROW, "--export", "none.sgf", status=1).stderr)

    def test_two_at_one_keyboard_swap_and_take_back(self):
        out = self.run_program(INAROW, "--local", "--play", "friend gomoku swap2", stdin="h8\nh9\nh10\nchoose x\na1\nundo\nb1\nresign\n").stdout
        self.assertRegex(out, r"(?s)sides are settled.*# played a1.*taken back.*# played b1.*\* resigned")
