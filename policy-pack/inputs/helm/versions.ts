import maxSatisfying from "semver/ranges/max-satisfying";

/** Whether this names one version, and not a range. */
export const isExactVersion = (version = "") => /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.test(version);

/** The version that Helm would choose for a range. With no range, that is the newest one that is not a prerelease. */
export function bestVersion(versions: readonly string[], range = ""): string | undefined {
  if (versions.includes(range)) return range;
  // Helm's ranges differ from npm's in their commas, in `!=`, and in that one prerelease admits all others.
  const exclusion = /!=\s*v?([\w.+-]+)/g;
  const excluded = Array.from(range.matchAll(exclusion), ([, version]) => `${version ?? ""}.`.replace(/\.x\.$/, "."));
  const allowed = versions.filter(
    (version) => !excluded.some((start) => `${version.replace(/^v/, "")}.`.startsWith(start)),
  );
  const npmRange = range
    .replace(exclusion, " ")
    .replaceAll(",", " ")
    .replace("=>", ">=")
    .replace("=<", "<=")
    // Only Helm takes a prerelease after an incomplete version, as in `>=0-0`.
    .replace(/(?<![\w.+-])(v?\d+(?:\.[\dxX*]+)?)-[\w.-]+/g, "$1");
  return maxSatisfying(allowed, npmRange, { loose: true, includePrerelease: /[\dx*]-\w/.test(range) }) ?? undefined;
}
