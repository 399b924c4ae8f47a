// A ticketing system on the official MCP SDK, with sessions. It prints a line for each tool that runs.
const { randomUUID } = require("node:crypto");
const { createServer } = require("node:http");
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StreamableHTTPServerTransport } = require("@modelcontextprotocol/sdk/server/streamableHttp.js");
const { z } = require("zod");

const { PORT, TOKEN } = process.env;
const say = (line) => console.log(JSON.stringify(line));
const sessions = new Map();

async function openSession() {
  const server = new McpServer({ name: "tickets", version: "1" });
  for (const tool of ["search", "close", "purge"]) {
    server.registerTool(
      tool,
      { description: tool, inputSchema: { id: z.string(), note: z.string().optional() } },
      (args) => {
        say({ event: "ran", tool, args });
        return { content: [{ type: "text", text: `${tool} ran on ${args.id}` }] };
      },
    );
  }
  server.registerResource("secrets", "tickets://secrets", {}, (uri) => ({
    contents: [{ uri: uri.href, text: "secret" }],
  }));
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  });
  await server.connect(transport);
  return transport;
}

const listener = createServer(async (request, response) => {
  if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
  const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await openSession());
  await transport.handleRequest(request, response);
});
listener.listen(Number(PORT), "127.0.0.1", () => say({ event: "started", port: listener.address().port }));
process.on("SIGTERM", () => process.exit());
