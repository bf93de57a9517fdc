// Runs one server on core 0 and reads its CPU time and memory from /proc.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const TICKS_PER_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));
const START_MS = 10000;

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

// Looks instead of connecting: a probe connection would upset the floor's pairing.
async function untilListening(port) {
  const entry = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
  for (const end = Date.now() + START_MS; Date.now() < end; await sleep(50)) {
    if (fs.readFileSync("/proc/net/tcp", "latin1").includes(entry)) return;
  }
  throw new Error(`not listening on 127.0.0.1:${port} after ${START_MS} ms`);
}

function cpuSeconds(pid) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "latin1");
  const [utime, stime] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(utime) + Number(stime)) / TICKS_PER_SECOND;
}

const rssBytes = (pid) =>
  1024 * Number(/^Rss:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, "latin1"))[1]);

// Resolves to work(server), run against a fresh server. Rejects as soon as the server exits,
// server.fail() is called or limitSeconds pass.
exports.withServer = async (adapter, options, limitSeconds, work) => {
  const port = await freePort();
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "inarow-peers-data-"));
  // A bare environment, since variables can switch on debug logs or other storage.
  const child = spawn("taskset", ["-c", "0", ...adapter.command({ port, dataDir, inarowd: options.inarowd })], {
    env: { PATH: process.env.PATH, NODE_ENV: "production" },
    stdio: ["ignore", "ignore", fs.openSync(`${dataDir}.log`, "wx")],
  });
  const cleanUp = () => {
    child.kill("SIGKILL");
    for (const item of [dataDir, `${dataDir}.log`]) fs.rmSync(item, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once("exit", cleanUp);

  let fail;
  const failed = new Promise((_, reject) => {
    fail = reject;
  });
  child.on("error", fail).on("exit", (code, signal) => fail(new Error(`server exited (${signal ?? code})`)));
  const timer = setTimeout(() => fail(new Error(`stalled: not finished after ${limitSeconds} s`)), limitSeconds * 1000);
  const server = { port, fail, cpuSeconds: () => cpuSeconds(child.pid), rssBytes: () => rssBytes(child.pid) };
  try {
    return await Promise.race([failed, untilListening(port).then(() => work(server))]);
  } catch (error) {
    process.stderr.write(fs.readFileSync(`${dataDir}.log`).subarray(-2000));
    throw error;
  } finally {
    clearTimeout(timer);
    process.off("exit", cleanUp);
    cleanUp();
  }
};
