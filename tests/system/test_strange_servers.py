"""The client against servers that are broken, newer, or behind a bad link."""
import json
import socket
import subprocess
import time

from harness import INAROW, PATIENCE, Case, Stream

WELCOME = b'{"type":"welcome","protocol":1}\n'
RULES = {"rows": 3, "cols": 3, "k": 3, "variant": "freestyle"}


class Strange(Case):
    def start(self, *flags):
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(PATIENCE)
        self.process = self.spawn(INAROW, "%s:%d" % self.listener.getsockname(), *flags, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT, bufsize=0)
        self.out = Stream(self.process.stdout)

    def greet(self):
        """Returns the next connection, and its first request after hello."""
        link = self.enterContext(self.listener.accept()[0])
        link.sendall(WELCOME)
        with link.makefile("rb") as lines:
            return link, next(request for request in map(json.loads, lines) if request["type"] != "hello")

    def reply(self, link, request, **fields):
        link.sendall(json.dumps({"id": request["id"], **fields}).encode() + b"\n")

    def test_it_backs_off_and_repeats_the_same_nonce(self):
        self.start("--play", "human")
        nonces, began = set(), time.monotonic()
        for _ in range(5):
            link, request = self.greet()
            nonces.add(request["nonce"])
            link.close()
        self.assertGreater(time.monotonic() - began, 0.7)
        self.assertEqual(len(nonces), 1)
        self.out.expect("Trying again")

    def test_a_reply_that_cannot_be_read_ends_its_request(self):
        for answer, said in [(b"nonsense\n", "does not speak"), (b'{"type":"state","id":1,"rules":{"variant":"new"}}\n', "newer inarow")]:
            self.start("--play", "human")
            self.greet()[0].sendall(answer)
            self.out.expect(said)
            self.assertEqual(self.process.wait(PATIENCE), 1)

    def test_unknown_rules_steps_reasons_and_offers_are_shown(self):
        self.start()
        self.process.stdin.write(b"6\n1\n")
        link, request = self.greet()
        game = {"game": "strange", "status": "playing", "rules": {**RULES, "variant": "new", "opening": "newer"}}
        self.reply(link, request, type="games", games=[{**game, "game": "huge", "rules": {**RULES, "rows": 99}}, game])
        self.assertNotIn("huge", self.out.expect("(?s).*strange"))
        request, state = json.loads(link.recv(999)), {**game, "type": "state", "turn": "x", "board": ["..."] * 3}
        self.reply(link, request, **state, event="look", opening={"step": "new"}, offer={"kind": "new", "by": "o"})
        self.out.expect("(?s)rules that need a newer.*step to take that needs a newer.*offer that needs a newer")
        self.reply(link, {"id": None}, **{**state, "status": "over"}, event="end", result={"winner": "x", "reason": "new"})
        self.out.expect("The game is over. The winner is")

    def test_a_server_that_talks_but_never_welcomes_is_given_up(self):
        self.start()
        with self.listener.accept()[0] as link, self.assertRaises(ConnectionError):
            link.settimeout(PATIENCE)
            deadline = time.monotonic() + PATIENCE
            while time.monotonic() < deadline:
                link.sendall(b'{"type":"pong"}\n')
        self.out.expect("does not answer")
