import { createSocket } from "node:dgram";
import { once } from "node:events";

const HEADER_BYTES = 12;
const TYPE_A = 1;
const [ANSWER, NO_SUCH_NAME] = [0x8180, 0x8183];

/** Cluster DNS, by default on loopback: it answers with the IPv4 addresses that `records` has for a name at that moment. */
export async function startDns(
  records: { get(name: string): string | string[] | undefined },
  delayMs = 0,
  listen = { address: "127.0.0.1", port: 0 },
) {
  let isOpen = true;
  const socket = createSocket("udp4").on("message", (query, from) => {
    const labels = [];
    let at = HEADER_BYTES;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString("latin1", at + 1, at + 1 + query[at]));
    const known = records.get(labels.join("."));
    const addresses = query.readUInt16BE(at + 1) === TYPE_A ? [known ?? []].flat() : [];

    const reply = Buffer.from(query.subarray(0, at + 5));
    reply.writeUInt16BE(known ? ANSWER : NO_SUCH_NAME, 2);
    reply.writeUInt16BE(addresses.length, 6);
    reply.writeUInt16BE(0, 10);
    // The question's name, type A, class IN, 30 seconds, and four bytes of address.
    const answers = addresses.flatMap((address) => [
      0xc0,
      12,
      0,
      1,
      0,
      1,
      0,
      0,
      0,
      30,
      0,
      4,
      ...address.split(".").map(Number),
    ]);
    const send = () => isOpen && socket.send(Buffer.concat([reply, Buffer.from(answers)]), from.port, from.address);
    setTimeout(send, delayMs).unref();
  });
  await once(socket.bind(listen), "listening");
  return {
    resolvConf:
      `search risk.svc.cluster.test svc.cluster.test cluster.test\n` +
      `nameserver 127.0.0.1:${socket.address().port}\noptions ndots:5\n`,
    stop() {
      isOpen = false;
      socket.close();
    },
  };
}
