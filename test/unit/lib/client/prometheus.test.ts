import { once } from "node:events";
import { createServer } from "node:http";
import { Prometheus } from "../../../../lib/client/prometheus";

const EMPTY = { data: { result: [] } };

async function queryAgainst(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await new Prometheus(new URL(`http://127.0.0.1:${server.address().port}`)).query("up", 0);
  } finally {
    server.close().closeAllConnections();
  }
}

test("does not follow a redirect", async () => {
  const query = queryAgainst(({ url }, response) =>
    url === "/elsewhere"
      ? response.end(JSON.stringify(EMPTY))
      : response.writeHead(307, { location: "/elsewhere" }).end(),
  );
  await expect(query).rejects.toThrow("answered 307");
});

test("refuses an answer that may be partial", async () => {
  const query = queryAgainst((_, response) =>
    response.end(JSON.stringify({ ...EMPTY, warnings: ["a store is down"] })),
  );
  await expect(query).rejects.toThrow("may be partial: a store is down");
});
