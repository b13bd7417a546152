// Preloaded into the MCP project's servers, which would listen on every interface. Each gets a
// free port on loopback instead, and writes its URL to $URL_FILE.
import { writeFileSync } from "node:fs";
import { Server } from "node:net";

// listen(port) binds at once, and some callers rely on that; with a host it would not.
const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (_address, _port, _family, ...rest) {
  bind.call(this, "127.0.0.1", 0, 4, ...rest);
  const { address, port } = this.address();
  if (process.env.URL_FILE) writeFileSync(process.env.URL_FILE, `http://${address}:${port}\n`);
};
