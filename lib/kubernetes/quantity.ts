const MULTIPLIERS: Readonly<Record<string, number>> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
  Pi: 2 ** 50,
  Ei: 2 ** 60,
};

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:([eE][+-]?\d+)|([numkMGTPE]|[KMGTPE]i))?$/;

/** A quantity such as "500m", "4Gi" or 2 in its base unit (cores, bytes), or undefined if Kubernetes would refuse it. */
export function parseQuantity(quantity: string | number): number | undefined {
  if (typeof quantity === "number") return Number.isFinite(quantity) ? quantity : undefined;
  const match = QUANTITY.exec(quantity);
  if (!match) return undefined;
  const [, digits = "", exponent = "", suffix = ""] = match;
  const multiplier = MULTIPLIERS[suffix] ?? 1;
  // Dividing keeps "700m" equal to "0.7", which multiplying by 0.001 does not.
  return multiplier < 1 ? Number(digits) / Math.round(1 / multiplier) : Number(digits + exponent) * multiplier;
}
