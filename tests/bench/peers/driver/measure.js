// The three measurements: throughput, latency at a light load, and memory per connection.
const { setTimeout: sleep } = require("node:timers/promises");
const { withServer } = require("./server");
const Table = require("./table");

const LIGHT_GAMES = 10;
const LIGHT_THINK_MS = 20;
const SEATED_AT_ONCE = 50;
const MAX_GAMES_PER_TABLE = 1e7;
const SETTLE_SECONDS = 1;
const SLACK_SECONDS = 30; // For starting, seating and finishing, before a run counts as stalled.

async function seatTables(adapter, server, count) {
  const seatOne = async () => {
    const table = await new Table().open(adapter, server.port, server.fail);
    await table.seat();
    return table;
  };
  const tables = [];
  while (tables.length < count) {
    const length = Math.min(SEATED_AT_ONCE, count - tables.length);
    tables.push(...(await Promise.all(Array.from({ length }, seatOne))));
  }
  return tables;
}

// Keeps `games` games going while observe() runs, then plays every one of them to its draw.
async function underLoad(adapter, server, { games, thinkMs, onMove }, observe) {
  let running = true;
  const tables = await seatTables(adapter, server, games);
  const playing = Promise.all(
    tables.map(async (table) => {
      for (let game = 0; game < MAX_GAMES_PER_TABLE; game++) {
        await table.play({ thinkMs, onMove });
        if (!running) return table.close();
        await table.seat();
      }
      throw new Error("too many games");
    }),
  );
  const [result] = await Promise.all([
    observe().finally(() => {
      running = false;
    }),
    playing,
  ]);
  return result;
}

function throughput(adapter, server, { games, seconds }) {
  let moves = 0;
  const sample = () => {
    const { user, system } = process.cpuUsage();
    return { moves, wall: performance.now() / 1000, server: server.cpuSeconds(), driver: (user + system) / 1e6 };
  };
  return underLoad(adapter, server, { games, thinkMs: 0, onMove: () => moves++ }, async () => {
    await sleep(seconds * 0.75 * 1000);
    const before = sample();
    await sleep(seconds * 1000);
    const after = sample();
    const spent = (key) => after[key] - before[key];
    if (!spent("moves") || !spent("server")) throw new Error("no moves or no server CPU time in the window");
    return {
      moves_per_cpu_second: spent("moves") / spent("server"),
      moves_per_second: spent("moves") / spent("wall"),
      server_busy: spent("server") / spent("wall"),
      driver_busy: spent("driver") / spent("wall"),
    };
  });
}

function latency(adapter, server, { seconds }) {
  const samples = [];
  const load = { games: LIGHT_GAMES, thinkMs: LIGHT_THINK_MS, onMove: (ms) => samples.push(ms) };
  return underLoad(adapter, server, load, async () => {
    await sleep(SETTLE_SECONDS * 1000);
    samples.length = 0;
    await sleep(seconds * 0.5 * 1000);
    if (!samples.length) throw new Error("no moves in the latency window");
    const sorted = Float64Array.from(samples).sort();
    const percentile = (p) => sorted[Math.ceil(p * sorted.length) - 1];
    return { p50_ms: percentile(0.5), p99_ms: percentile(0.99) };
  });
}

async function memory(adapter, server, { idle }) {
  // One game at each of a few tables first, so that first-use costs are not counted.
  const first = await seatTables(adapter, server, LIGHT_GAMES);
  await Promise.all(first.map((table) => table.play({ thinkMs: 0, onMove() {} })));
  await sleep(SETTLE_SECONDS * 500);
  const before = server.rssBytes();
  const tables = await seatTables(adapter, server, Math.ceil(idle / 2));
  await sleep(SETTLE_SECONDS * 1000);
  const grown = server.rssBytes() - before;
  for (const table of [...first, ...tables]) table.close();
  return { bytes_per_connection: grown / (2 * tables.length) };
}

module.exports = async (adapter, options) => ({
  ...(await withServer(adapter, options, Math.ceil(options.seconds * 2.25) + SLACK_SECONDS, async (server) => ({
    ...(await throughput(adapter, server, options)),
    ...(await latency(adapter, server, options)),
  }))),
  // A fresh server, so that memory freed after the load cannot hide the growth.
  ...(await withServer(adapter, options, Math.ceil(options.idle / 200) + SLACK_SECONDS, (server) =>
    memory(adapter, server, options),
  )),
});
