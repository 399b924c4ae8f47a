/** A Kubernetes minor release as a number: 37 is Kubernetes 1.37. */
export type Minor = number;

/** The minor of "1.37", "v1.37.2" or "1.37.2-eks-4096722", or undefined for any other text. */
export function parseMinor(version: string): Minor | undefined {
  const minor = /^v?1\.(\d{1,3})(?:\.\d+)?(?:[-+][\w.+-]*)?$/.exec(version)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

export function formatMinor(minor: Minor): string {
  return `1.${minor}`;
}

/** The releases that Plimsoll has facts about. */
export const OLDEST_MINOR: Minor = 30;
export const NEWEST_MINOR: Minor = 38;

/** The default minor: the newest release whose facts were tested against its own binaries. */
export const DEFAULT_MINOR: Minor = 37;

export function isKnownMinor(minor: Minor): boolean {
  return minor >= OLDEST_MINOR && minor <= NEWEST_MINOR;
}
