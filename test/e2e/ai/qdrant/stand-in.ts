import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { peerUriOf, QdrantPort } from "../../../../lib/contracts/ai/qdrant";
import { newPodIp } from "../../mutual-tls/support/pod";
import type { Json } from "../../../support";

export const QDRANT_VERSION = "1.18.3";
export const sha256Of = (content: Buffer | string) => createHash("sha256").update(content).digest("hex");

export const configOf = (shards: number) => ({
  params: { vectors: { size: 4 }, shard_number: shards, replication_factor: 1, write_consistency_factor: 1 },
  optimizer_config: {},
});

/** Stands in for the collection and snapshot routes of a Qdrant cluster of one peer. A shard is just its bytes. */
export async function startQdrant() {
  const qdrant = {
    address: newPodIp(),
    collections: {} as Record<string, Buffer[]>,
    /** Changes what is said of a new snapshot. */
    description: {},
    stop: () => server.close().closeAllConnections(),
  };

  function answer(method: string, url: string, body: Buffer): Json {
    const [, name, shard] = /^\/collections\/(\w+)(?:\/shards\/(\d+))?/.exec(url) ?? [];
    const shards = qdrant.collections[name];
    const route = url.replace(/\?.*/, "").replace(/^\/collections\/\w+(?:\/shards\/\d+)?/, "…");
    switch (`${method} ${route}`) {
      case "GET /cluster":
        return { peer_id: 1, peers: { 1: { uri: peerUriOf(0) } }, raft_info: { leader: 1 } };
      case "GET /collections":
        return { collections: Object.keys(qdrant.collections).map((name) => ({ name })) };
      case "GET /aliases":
        return { aliases: [] };
      case "GET …":
        return { config: configOf(shards.length), payload_schema: {} };
      case "PUT …":
        qdrant.collections[name] = Array(JSON.parse(String(body)).shard_number).fill(Buffer.alloc(0));
        return true;
      case "DELETE …":
        return delete qdrant.collections[name];
      case "POST …/points/count":
        return { count: Buffer.concat(shards).length };
      case "GET …/cluster": {
        const local_shards = shards.map(({ length }, shard_id) => ({
          shard_id,
          state: "Active",
          points_count: length,
        }));
        return { peer_id: 1, local_shards, remote_shards: [], shard_transfers: [] };
      }
      case "GET …/snapshots":
        return [];
      case "POST …/snapshots":
        return { name: "new", size: shards[shard].length, checksum: sha256Of(shards[shard]), ...qdrant.description };
      case "GET …/snapshots/new":
        return shards[shard];
      // The real one also compares the checksum. This one does not, so that the keeper's own check is what is tested.
      case "POST …/snapshots/upload":
        shards[shard] = body.subarray(body.indexOf("\r\n\r\n") + 4, body.lastIndexOf("\r\n--"));
        return true;
      case "GET /":
      case "PATCH …":
      case "DELETE …/snapshots/new":
        return true;
    }
  }

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    const result = body && answer(request.method, request.url, body);
    response.statusCode = result === undefined ? 404 : 200;
    response.end(Buffer.isBuffer(result) ? result : JSON.stringify({ result, version: QDRANT_VERSION }));
  });
  await once(server.listen(QdrantPort.rest, qdrant.address), "listening");
  return qdrant;
}
