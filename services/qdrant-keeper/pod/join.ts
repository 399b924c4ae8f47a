import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { peerUriOf, QdrantFolder } from "../../../kubernetes/ai/qdrant";
import { readGeneratedKey } from "../../shared/generated-key";
import { log } from "../../shared/log";
import { recorded } from "../history";
import { keepTrying } from "../patience";
import { Peer, type Copy, type Membership } from "../peer";
import { readRaftState, writeNote } from "./volume";

interface Member {
  readonly peer: Peer;
  readonly view: Membership;
}

/** Runs before Qdrant, and decides whether this pod founds the cluster, joins it, or must not start. */
export async function prepareToJoin(ordinal: number, stopping: AbortSignal): Promise<void> {
  readGeneratedKey();
  const through = await keepTrying(() => chooseIntroducer(ordinal), stopping);
  const flags = [
    `--uri=${peerUriOf(ordinal)}`,
    ...(through === undefined ? [] : [`--bootstrap=${peerUriOf(through)}`]),
  ];
  writeFileSync(join(QdrantFolder.peer, "flags"), flags.join(" "));
  log("starting", { flags });
}

/** The ordinal of the peer to join through. Without one, a Qdrant that has not joined founds a new cluster. */
async function chooseIntroducer(ordinal: number): Promise<number | undefined> {
  const own = readRaftState();
  const members = await membersBeside(ordinal);
  if (own.hasJoined) {
    if (members.length === 0 || members.some(({ view }) => String(own.id) in view.peers))
      return members[0]?.peer.ordinal;
    throw new Error("This volume's peer has been removed from the cluster. Delete the pod's claim, and then the pod.");
  }

  const member = members.find(({ view }) => view.raft_info.leader);
  if (member) {
    await removePredecessor(ordinal, own.id, member, members);
    return member.peer.ordinal;
  }
  if (ordinal === 0 && members.length === 0 && recorded("founded") === undefined) return undefined;
  throw new Error(
    recorded("founded") === undefined
      ? "The cluster has not formed yet."
      : "This volume is empty, and the cluster that it belongs to has no leader. It will not found another. " +
          'If the other volumes are lost too, see "When volumes are lost" in the manual of QdrantCluster.',
  );
}

async function membersBeside(ordinal: number): Promise<Member[]> {
  const others = Peer.all().filter((peer) => peer.ordinal !== ordinal);
  const answers = await Promise.allSettled(others.map(async (peer) => ({ peer, view: await peer.membership() })));
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

/** The cluster admits no peer to the address of one that still has shards, though its volume is gone. */
async function removePredecessor(
  ordinal: number,
  ownId: number | undefined,
  { peer, view }: Member,
  members: Member[],
): Promise<void> {
  const [lost] = [...Peer.byId(view)].find(([id, place]) => place.ordinal === ordinal && id !== ownId) ?? [];
  if (lost === undefined) return;
  for (const collection of await peer.collections()) {
    const { copies } = await peer.layoutOf(collection);
    // A copy is listed as active for a while after its own volume has gone too.
    const isThere = (copy: Copy) => copy.isActive && members.some((member) => member.view.peer_id === copy.peer);
    const survives = (shard: number) => copies.some((copy) => copy.shard === shard && isThere(copy));
    const orphan = copies.find((copy) => copy.peer === lost && !survives(copy.shard));
    if (!orphan) continue;
    throw new Error(
      `This volume is empty, and no running peer has an active copy of shard ${orphan.shard} of "${collection}". ` +
        "Bring one back, or restore a backup.",
    );
  }
  writeNote("needs-copies", "");
  await peer.call(`/cluster/peer/${lost}?force=true`, { method: "DELETE" });
  log("lost-peer-removed", { peer: lost });
}
