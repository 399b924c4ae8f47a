// A LangGraph agent that makes the tool call that it is told to: no model that runs here chooses tools reliably. When a
// call is held it interrupts, and when it is resumed it calls again.
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");
const { AIMessage } = require("@langchain/core/messages");
const { Command, END, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } = require("@langchain/langgraph");
const { ToolNode } = require("@langchain/langgraph/prebuilt");
const { MCPAdapter } = require("@langchain/mcp-adapters");

async function buildGraph() {
  const adapter = new MCPAdapter({ servers: { tickets: { url: `${process.env.MCP_GATEWAY_URL}/tickets` } } });
  const tools = await adapter.listTools();
  const nameOf = (tool) => tools.find(({ name }) => name.endsWith(tool))?.name ?? tool;
  const heldAs = ({ messages }) => /approve (\S+)\. /.exec(messages.at(-1).text)?.[1];

  const graph = new StateGraph(MessagesAnnotation)
    .addNode("plan", ({ messages }) => {
      const { tool, args } = JSON.parse(messages[0].text);
      return {
        messages: [
          new AIMessage({ content: "", tool_calls: [{ id: String(messages.length), name: nameOf(tool), args }] }),
        ],
      };
    })
    .addNode("tools", new ToolNode(tools))
    .addNode("wait", (state) => (interrupt(heldAs(state)), {}))
    .addEdge(START, "plan")
    .addEdge("plan", "tools")
    .addConditionalEdges("tools", (state) => (heldAs(state) ? "wait" : END))
    .addEdge("wait", "plan")
    .compile({ checkpointer: new MemorySaver() });
  return { graph, tools: tools.map(({ name }) => name) };
}

let built;

async function run({ thread, call }) {
  const { graph, tools } = await (built ??= buildGraph());
  const input = call ? { messages: [{ role: "user", content: JSON.stringify(call) }] } : new Command({ resume: true });
  const { messages, __interrupt__: [waiting] = [] } = await graph.invoke(input, {
    configurable: { thread_id: thread },
  });
  return { tools, said: messages.at(-1).text, waitsFor: waiting?.value };
}

const listener = createServer((request, response) => {
  if (request.method === "GET") return response.end();
  json(request)
    .then(run)
    .then(
      (result) => response.end(JSON.stringify(result)),
      (error) => ((built = undefined), response.writeHead(500).end(JSON.stringify({ error: error.stack }))),
    );
});
listener.listen(Number(process.env.PORT), "127.0.0.1", () =>
  console.log(JSON.stringify({ event: "started", port: listener.address().port })),
);
process.on("SIGTERM", () => process.exit());
