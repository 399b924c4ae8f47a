import type { Minor } from "../version";

/** A major and a minor version, such as [2, 3] for 2.3. */
export type Series = readonly [major: number, minor: number];

export function isBefore([major, minor]: Series, [otherMajor, otherMinor]: Series): boolean {
  return major < otherMajor || (major === otherMajor && minor < otherMinor);
}

/** The first series that support CRI v1, which the kubelet requires from 1.26. */
export const SUPPORTS_CRI_V1 = { containerd: [1, 6], "cri-o": [1, 20] } as const satisfies Record<string, Series>;

/** The oldest series that containerd's own table lists for a Kubernetes minor. Its last row is 1.36. */
export function oldestSupportedContainerd(kubernetes: Minor): Series {
  if (kubernetes >= 36) return [2, 2];
  return kubernetes === 35 ? [1, 7] : [1, 6];
}
