// A server of the official SDK behind that SDK's authorization server. Its tokens last two seconds.
// The SDK's example provider cannot refresh, so that is added here, with rotation.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import express from "express";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

const LIFE_SECONDS = 2;
const app = express();
const site = new URL(`http://127.0.0.1:${createServer(app).listen(0).address().port}`);
const resource = new URL("/mcp", site);

class Provider extends DemoInMemoryAuthProvider {
  refreshTokens = new Set();
  refreshes = 0;

  issue(client) {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    const expiresAt = Date.now() + LIFE_SECONDS * 1000;
    this.tokens.set(access_token, { clientId: client.client_id, scopes: ["notes"], expiresAt, resource });
    this.refreshTokens.add(refresh_token);
    return { access_token, refresh_token, token_type: "bearer", expires_in: LIFE_SECONDS };
  }

  async exchangeAuthorizationCode(client, code) {
    await super.exchangeAuthorizationCode(client, code);
    return this.issue(client);
  }

  async exchangeRefreshToken(client, token, _scopes, wanted) {
    if (!this.refreshTokens.delete(token) || wanted?.href !== resource.href) throw new InvalidGrantError("no");
    this.refreshes++;
    return this.issue(client);
  }

  verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch((error) => Promise.reject(new InvalidTokenError(error.message)));
  }
}

const provider = new Provider((wanted) => wanted?.href === resource.href);
app.use(mcpAuthRouter({ provider, issuerUrl: site, resourceServerUrl: resource, scopesSupported: ["notes"] }));
const guard = requireBearerAuth({ verifier: provider, resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(resource) });
app.post("/mcp", guard, express.json(), async (request, response) => {
  const server = new McpServer({ name: "guarded", version: "1" }, { instructions: "Count refreshes." });
  server.registerTool("refreshes", {}, () => ({ content: [{ type: "text", text: `${provider.refreshes} so far` }] }));
  const transport = new StreamableHTTPServerTransport({});
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body);
});
