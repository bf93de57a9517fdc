"""A Gomocup engine that plays the first free cell. Its argument names a way to misbehave."""
import os
import signal
import subprocess
import sys
import time

fault = sys.argv[1] if sys.argv[1:] else ""
taken, size, reading_board = set(), 0, False


def answer(text):
    print(text, end="\r" if fault == "quirky" else "\r\n", flush=True)


def move():
    cell = next((x, y) for y in range(size) for x in range(size) if (x, y) not in taken)
    if fault == "loading" and not os.path.exists("loaded"):
        print("loading", file=sys.stderr, flush=True)
        time.sleep(4)
        open("loaded", "w").close()
    if fault == "asked":
        print("asked", file=sys.stderr, flush=True)
        open("gate").read()
    if fault == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "hang":
        signal.pause()
    if fault == "exit":
        sys.exit(3)
    while fault == "flood":
        answer("MESSAGE " + "x" * 100000)
    if fault == "quirky":
        answer("\r\nDEBUG trying 1,1\rSUGGEST %d,%d" % cell)
        assert sys.stdin.readline().split() == ["PLAY", "%d,%d" % cell]
    taken.add(cell)
    answer({"illegal": "99,0", "repeat": "0,0", "spaces": "7 7", "refuse": "ERROR no weights"}.get(fault, "%d, %d" % cell))


# The child holds the engine's output open, as under a wrapper script.
print(os.getpid(), subprocess.Popen(["sleep", "600"], stderr=subprocess.DEVNULL).pid, file=open("pids", "a"), flush=True)
if fault == "quirky":
    answer("ERROR no configuration, so using the defaults")
answer("A banner")
for line in sys.stdin:
    print(line.strip(), file=open("heard", "a"), flush=True)
    word, _, rest = line.strip().partition(" ")
    if word == "END":
        break
    if word == "RECTSTART" or (word == "RESTART" and fault == "quirky"):
        answer("UNKNOWN command")
    elif word in ("START", "RESTART"):
        taken, size = set(), int(rest or size)
        answer("OK")
    elif word == "SWAP2BOARD":
        stones = list(iter(lambda: sys.stdin.readline().strip(), "DONE"))
        answer({0: "7,7 8, 7 9,9", 3: "1,9 3,9", 5: "SWAP"}[len(stones)])
    elif word == "BOARD":
        reading_board = True
    elif word in ("BEGIN", "DONE"):
        reading_board = False
        move()
    elif word == "TURN" or reading_board:
        taken.add(tuple(map(int, (rest or word).split(",")[:2])))
        if word == "TURN":
            move()
