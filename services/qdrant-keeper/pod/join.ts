import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { peerUriOf, QdrantFolder } from "../../../lib/contracts/ai/qdrant";
import { readGeneratedKey } from "../../shared/generated-key";
import { log } from "../../shared/log";
import { readHistory } from "../history";
import { retryUntilStopped } from "../retry";
import { Peer, type ShardReplica, type Membership } from "../peer";
import { readRaftState, writeState } from "./volume";

interface Member {
  readonly peer: Peer;
  readonly view: Membership;
}

/** Runs before Qdrant, and decides whether this pod founds the cluster, joins it, or must not start. */
export async function prepareToJoin(ordinal: number, stopping: AbortSignal): Promise<void> {
  readGeneratedKey();
  const bootstrapPeer = await retryUntilStopped(() => chooseBootstrapPeer(ordinal), stopping);
  const flags = [
    `--uri=${peerUriOf(ordinal)}`,
    ...(bootstrapPeer === undefined ? [] : [`--bootstrap=${peerUriOf(bootstrapPeer)}`]),
  ];
  writeFileSync(join(QdrantFolder.peer, "flags"), flags.join(" "));
  log("starting", { flags });
}

/**
 * Returns the ordinal of the peer to join through. Without one, a Qdrant that has never joined founds a new cluster.
 */
async function chooseBootstrapPeer(ordinal: number): Promise<number | undefined> {
  const own = readRaftState();
  const members = await otherMembers(ordinal);
  if (own.hasJoined) {
    if (members.length === 0 || members.some(({ view }) => String(own.id) in view.peers))
      return members[0]?.peer.ordinal;
    throw new Error("This volume's peer has been removed from the cluster. Delete the pod's claim, and then the pod.");
  }

  const member = members.find(({ view }) => view.raft_info.leader);
  if (member) {
    await removeLostPeer(ordinal, own.id, member, members);
    return member.peer.ordinal;
  }
  if (ordinal === 0 && members.length === 0 && readHistory("founded") === undefined) return undefined;
  throw new Error(
    readHistory("founded") === undefined
      ? "The cluster has not formed yet."
      : "This volume is empty, and the cluster that it belongs to has no leader. It will not found another. " +
          'If the other volumes are lost too, see "When volumes are lost" in the manual of QdrantCluster.',
  );
}

async function otherMembers(ordinal: number): Promise<Member[]> {
  const others = Peer.all().filter((peer) => peer.ordinal !== ordinal);
  const answers = await Promise.allSettled(others.map(async (peer) => ({ peer, view: await peer.membership() })));
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

/** Removes the peer that this pod had before its volume was lost. Qdrant admits no new peer at that peer's address. */
async function removeLostPeer(
  ordinal: number,
  ownId: number | undefined,
  { peer, view }: Member,
  members: Member[],
): Promise<void> {
  const [lost] = [...Peer.byId(view)].find(([id, pod]) => pod.ordinal === ordinal && id !== ownId) ?? [];
  if (lost === undefined) return;
  for (const collection of await peer.collections()) {
    const { replicas } = await peer.layoutOf(collection);
    // A replica stays listed as active for a while after its volume is lost, so its peer must also answer.
    const isAvailable = (replica: ShardReplica) =>
      replica.isActive && members.some((member) => member.view.peer_id === replica.peer);
    const survives = (shard: number) => replicas.some((replica) => replica.shard === shard && isAvailable(replica));
    const orphan = replicas.find((replica) => replica.peer === lost && !survives(replica.shard));
    if (!orphan) continue;
    throw new Error(
      `This volume is empty, and no running peer has an active copy of shard ${orphan.shard} of "${collection}". ` +
        "Bring one back, or restore a backup.",
    );
  }
  writeState("needs-copies", "");
  await peer.call(`/cluster/peer/${lost}?force=true`, { method: "DELETE" });
  log("lost-peer-removed", { peer: lost });
}
