// inarowd over WebSocket, as the other servers are reached.
const inarowd = require("./inarowd");
const websocket = require("./websocket");

exports.command = (setup) => [...inarowd.command({ ...setup, port: 0 }), "--http", `127.0.0.1:${setup.port}`];
exports.open = (port, listener) => inarowd.open(port, listener, websocket);
