// Two players who play the fixed draw in lock-step and check what the server shows them.
//
// adapter.open(port, { see, fail }) resolves to { newGame(), move(seat, cell), close() }, and the
// adapter calls see(seat, { ply, myTurn, outcome }) whenever a player is shown a position.
const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

class Table {
  #link;
  #fail;
  #views = [null, null]; // The newest position each seat has seen in this game.
  #sent = null; //          The newest move: { seat, ply, at }.
  #play = null; //          The arguments of play(), while it runs.
  #done = null; //          Resolves the pending seat() or play().
  #closed = false;

  async open(adapter, port, fail) {
    this.#fail = (error) => this.#closed || fail(error);
    this.#link = await adapter.open(port, { see: (seat, view) => this.#see(seat, view), fail: this.#fail });
    return this;
  }

  // Starts a game; resolves when both players see its empty board.
  seat() {
    this.#views = [null, null];
    this.#play = this.#sent = null;
    return Promise.all([
      new Promise((resolve) => {
        this.#done = resolve;
      }),
      this.#link.newGame(),
    ]);
  }

  // Plays the seated game; resolves when both players see the draw.
  // onMove gets each move's milliseconds from being sent to being seen by the opponent.
  play({ thinkMs, onMove }) {
    this.#play = { thinkMs, onMove };
    return new Promise((resolve) => {
      this.#done = resolve;
      const first = this.#views.findIndex((view) => view.myTurn);
      if (first < 0) this.#fail(new Error("neither player has the first move"));
      else this.#think(first, 0);
    });
  }

  close() {
    this.#closed = true;
    this.#link.close();
  }

  #see(seat, view) {
    const { ply, myTurn, outcome } = view;
    const last = this.#views[seat];
    if (!last && ply !== 0) return; // Left over from the previous game.
    if (last && ply === last.ply && outcome === last.outcome) return;

    const expectedPly = last ? last.ply + 1 : 0;
    const wasPlayed = ply <= (this.#sent?.ply ?? 0);
    if (ply !== expectedPly || !wasPlayed || outcome !== (ply === DRAW.length ? "draw" : "")) {
      return this.#fail(new Error(`not the expected draw: saw ${JSON.stringify(view)} after ${JSON.stringify(last)}`));
    }
    this.#views[seat] = view;

    if (ply === this.#sent?.ply && seat !== this.#sent.seat) this.#play.onMove(performance.now() - this.#sent.at);
    if (ply > 0 && ply < DRAW.length) {
      if (myTurn) this.#think(seat, ply);
    } else if (this.#views[1 - seat]?.ply === ply) {
      this.#done();
    }
  }

  #think(seat, ply) {
    const { thinkMs } = this.#play;
    // Jitter keeps the tables from moving in step with each other.
    if (thinkMs) setTimeout(() => this.#move(seat, ply), thinkMs * (0.5 + Math.random()));
    else this.#move(seat, ply);
  }

  #move(seat, ply) {
    this.#sent = { seat, ply: ply + 1, at: performance.now() };
    this.#link.move(seat, DRAW[ply]);
  }
}

module.exports = Table;
