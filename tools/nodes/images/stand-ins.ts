import { guestVersions } from "../programs";
import { debianRoot } from "./debian-root";
import { buildOnce } from "./script";

/** `.invalid` never resolves, so nothing can be pulled in place of these. */
export const STAND_IN_REPOSITORY = "plimsoll.invalid/stand-in";

/** A container image that every node has. Each holds busybox too. */
export function standIn(name: "busybox" | "nodejs" | "nginx" | "coredns"): string {
  return `${STAND_IN_REPOSITORY}:${name}`;
}

export function busyboxRoot(): Promise<string> {
  // Static busybox crashes when it looks up a host name, and Debian 12's `wget` when it is given a timeout.
  const packages = ["busybox", "libc6"];
  return debianRoot({ title: "Debian's busybox", suite: "trixie", variant: "extract", packages });
}

/** The path of an OCI archive with all of them. */
export async function standInArchive(): Promise<string> {
  return buildOnce({
    title: "Stand-in container images",
    script: "stand-ins.sh",
    args: [await busyboxRoot(), guestVersions.nodejs, guestVersions.nginx, guestVersions.coredns],
    file: "images.tar",
  });
}
