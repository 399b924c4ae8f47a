import { guestVersions } from "../programs";
import { debianRoot } from "./debian-root";
import { buildOnce } from "./script";

/** `.invalid` never resolves, so nothing can be pulled in place of these. */
export const STAND_IN_REPOSITORY = "plimsoll.invalid/stand-in";

/** A container image that every node has. Each holds busybox too. */
export function standIn(name: "busybox" | "nodejs" | "nginx" | "coredns"): string {
  return `${STAND_IN_REPOSITORY}:${name}`;
}

/** The path of an OCI archive with all of them. */
export async function standInArchive(): Promise<string> {
  // Static busybox crashes when it looks up a host name.
  const packages = ["busybox", "libc6"];
  const busybox = await debianRoot({ title: "Debian's busybox", suite: "trixie", variant: "extract", packages });
  return buildOnce({
    title: "Stand-in container images",
    script: "stand-ins.sh",
    args: [busybox, guestVersions.nodejs, guestVersions.nginx, guestVersions.coredns],
    file: "images.tar",
  });
}
