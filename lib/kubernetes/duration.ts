const NANOSECONDS: Readonly<Record<string, number>> = { ns: 1, us: 1e3, µs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 36e11 };
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

/** A Go duration such as "1h30m" in nanoseconds, or undefined if Go would refuse it. */
export function parseDuration(duration: string): number | undefined {
  const unsigned = duration.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;
  const parts = [...unsigned.matchAll(PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== unsigned) return undefined;
  const sum = parts.reduce((total, [, count, unit = ""]) => total + Number(count) * (NANOSECONDS[unit] ?? 0), 0);
  return Math.round(duration.startsWith("-") ? -sum : sum);
}
