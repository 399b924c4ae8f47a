import { createSocket } from "node:dgram";
import { once } from "node:events";

const HEADER_BYTES = 12;
const TYPE_A = 1;
const [ANSWER, NO_SUCH_NAME] = [0x8180, 0x8183];

/** Cluster DNS on loopback: it answers with the IPv4 address that `records` has for a name at that moment. */
export async function startDns(records: Map<string, string>, delayMs = 0) {
  let isOpen = true;
  const socket = createSocket("udp4").on("message", (query, from) => {
    const labels = [];
    let at = HEADER_BYTES;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString("latin1", at + 1, at + 1 + query[at]));
    const address = records.get(labels.join("."));
    const hasAnswer = address !== undefined && query.readUInt16BE(at + 1) === TYPE_A;

    const reply = Buffer.from(query.subarray(0, at + 5));
    reply.writeUInt16BE(address ? ANSWER : NO_SUCH_NAME, 2);
    reply.writeUInt16BE(hasAnswer ? 1 : 0, 6);
    // The question's name, type A, class IN, 30 seconds, and four bytes of address.
    const record = hasAnswer ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 30, 0, 4, ...address.split(".").map(Number)] : [];
    const send = () => isOpen && socket.send(Buffer.concat([reply, Buffer.from(record)]), from.port, from.address);
    setTimeout(send, delayMs).unref();
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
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
