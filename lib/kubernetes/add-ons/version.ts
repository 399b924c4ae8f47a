export interface AddOnVersion {
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
}

/** A suffix names a build, as in v1.19.2-eksbuild.1, unless it is one of these. */
const PRE_RELEASE = /^-(?:alpha|beta|rc|pre|dev|snapshot)(?![a-z])/i;

/** Reads a tag or a version label. Undefined for one that does not name a release, such as `latest` or `v3`. */
export function parseAddOnVersion(text: string): AddOnVersion | undefined {
  const match = /^(?:stable-|enterprise-|release-)?v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,6}))?(?!\d)/.exec(text);
  if (!match || PRE_RELEASE.test(text.slice(match[0].length))) return undefined;
  return { major: Number(match[1]), minor: Number(match[2]), patch: Number(match[3] ?? 0) };
}

/** Reads a chart's version, or a constraint that stays within one release, such as `1.18.x` or `~1.18.2`. */
export function parseChartVersion(text: string): AddOnVersion | undefined {
  // Rancher numbers its copy of a chart as in 106.2.0+up1.8.2.
  const version = text.trim().replace(/^[\d.]+\+up|^[=~] ?/, "");
  return /[\s,|]/.test(version) ? undefined : parseAddOnVersion(version);
}

export const releaseOf = ({ major, minor }: AddOnVersion) => `${major}.${minor}`;

export const compareVersions = (a: AddOnVersion, b: AddOnVersion) =>
  a.major - b.major || a.minor - b.minor || a.patch - b.patch;
