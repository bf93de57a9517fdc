// The command line.
const fs = require("node:fs");
const path = require("node:path");
const { parseArgs } = require("node:util");

const SERVERS = ["floor", "durable-floor", "inarowd", "inarowd-ws", "colyseus", "boardgame.io"];

exports.USAGE = `usage: compare [--inarowd PATH] [--only a,b] [--games N] [--seconds S] [--idle N] [--runs N] [--json]
servers: ${SERVERS.join(", ")}`;

function wholeNumber(values, name, min, max) {
  const value = Number(values[name]);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Error(`--${name} must be a whole number from ${min} to ${max}`);
}

exports.parse = (args) => {
  const { values } = parseArgs({
    args,
    options: {
      inarowd: { type: "string" },
      only: { type: "string" },
      games: { type: "string", default: "200" },
      seconds: { type: "string", default: "3" },
      idle: { type: "string", default: "2000" },
      runs: { type: "string", default: "5" },
      json: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const inarowd = values.inarowd && path.resolve(values.inarowd);
  const wanted = values.only?.split(",") ?? SERVERS.filter((name) => inarowd || !name.startsWith("inarowd"));
  const unknown = wanted.find((name) => !SERVERS.includes(name));
  if (unknown !== undefined) throw new Error(`unknown server "${unknown}"`);
  if (wanted.some((name) => name.startsWith("inarowd"))) {
    if (!inarowd) throw new Error("inarowd needs --inarowd PATH");
    fs.accessSync(inarowd, fs.constants.X_OK);
  }
  return {
    ...values,
    inarowd,
    servers: SERVERS.filter((name) => wanted.includes(name)),
    games: wholeNumber(values, "games", 1, 2000),
    seconds: wholeNumber(values, "seconds", 1, 120),
    runs: wholeNumber(values, "runs", 1, 99),
    idle: wholeNumber(values, "idle", 2, 16000),
  };
};
