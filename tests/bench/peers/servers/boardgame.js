// Tic-tac-toe on boardgame.io, with its default in-memory storage. Usage: node boardgame.js PORT
const { Server } = require("boardgame.io/server");
const game = require("./boardgame-game");

// run() has no host option and would bind every interface, but it hands `port` to listen() as is.
Server({ games: [game], origins: false }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
