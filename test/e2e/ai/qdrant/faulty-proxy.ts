import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Json } from "../../../support";

export interface Call {
  /** As S3's manual names it, such as "UploadPart". */
  readonly operation: string;
  readonly path: string;
  readonly headers: Json;
  readonly body: Buffer;
}

export interface Answer {
  readonly status: number;
  readonly headers?: Json;
  readonly body: Buffer | string;
}

/** Answers in the server's place. Without an answer, the call is passed on as it is. */
export type Fault = (call: Call, forward: (body?: Buffer) => Promise<Answer>) => Answer | Promise<Answer> | undefined;

/** S3 sends white space to keep a slow call's connection open. */
export const s3Error = (status: number, code: string): Answer => ({
  status,
  headers: { "content-type": "application/xml" },
  body: `<?xml version="1.0" encoding="UTF-8"?>\n  \n<Error><Code>${code}</Code><Message>Sorry.</Message></Error>`,
});

function operationOf(method: string, query: URLSearchParams): string {
  if (query.has("uploads")) return "CreateMultipartUpload";
  if (query.has("list-type")) return "ListObjects";
  return query.has("uploadId")
    ? { PUT: "UploadPart", POST: "CompleteMultipartUpload", DELETE: "AbortMultipartUpload" }[method]
    : { PUT: "PutObject", GET: "GetObject", DELETE: "DeleteObject" }[method];
}

/** Stands before an S3 server on loopback. */
export async function startFaultyProxy(port: number) {
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const { pathname: path, searchParams } = new URL(url, "http://s3");
    const call = { operation: operationOf(method, searchParams), path, headers, body: await buffer(request) };
    async function forward(body = call.body): Promise<Answer> {
      const onward = httpRequest({ host: "127.0.0.1", port, method, path: url, headers });
      const [answer] = await once(onward.end(body), "response");
      return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
    }
    proxy.operations.push(call.operation);
    const answer = await (proxy.fault?.(call, forward) ?? forward());
    // A fault may have changed the length.
    const others = Object.entries(answer.headers ?? {}).filter(([name]) => name !== "content-length");
    response.writeHead(answer.status, Object.fromEntries(others)).end(answer.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fault: undefined as Fault | undefined,
    operations: [] as string[],
    stop: () => server.close().closeAllConnections(),
  };
  return proxy;
}
