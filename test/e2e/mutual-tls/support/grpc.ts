import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import type { Json } from "../../../support";

const encode = (message: string) => Buffer.from(message);
const decode = (bytes: Buffer) => bytes.toString();
const method = (path: string, streams = false) => ({
  path,
  requestStream: streams,
  responseStream: streams,
  requestSerialize: encode,
  requestDeserialize: decode,
  responseSerialize: encode,
  responseDeserialize: decode,
});

const service = {
  score: method("/risk.Scoring/Score"),
  fail: method("/risk.Scoring/Fail"),
  retrain: method("/risk.Scoring/Retrain"),
  converse: method("/risk.Scoring/Converse", true),
  health: method("/grpc.health.v1.Health/Check"),
};

/** A gRPC application on loopback, whose messages are plain text. */
export async function startGrpcApplication() {
  const server = new grpc.Server();
  const echo = ({ request, metadata }: Json, answer: Json) =>
    answer(null, JSON.stringify({ request, metadata: metadata.getMap() }));
  server.addService(service, {
    score: echo,
    retrain: echo,
    health: echo,
    fail: (_: Json, answer: Json) => answer({ code: grpc.status.NOT_FOUND, details: "no such card" }),
    converse: (call: Json) =>
      call.on("data", (said: string) => call.write(`heard ${said}`)).on("end", () => call.end()),
  });
  const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
  return { port, stop: () => server.forceShutdown() };
}

/** A client without TLS. */
export function grpcClient(port: number, host = "127.0.0.1") {
  const Client = grpc.makeGenericClientConstructor(service, "Scoring");
  const client: Json = new Client(`${host}:${port}`, grpc.credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  return {
    async call(name: keyof typeof service, request = "?", headers = {}) {
      return JSON.parse(await promisify(client[name].bind(client))(request, grpc.Metadata.fromHttp2Headers(headers)));
    },
    converse: (): grpc.ClientDuplexStream<string, string> => client.converse(),
    stop: () => client.close(),
  };
}
