import { Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";
import { parseQuantity } from "../quantity";

/** Replaces `matches`, whose built-in form uses JavaScript's regular expressions and not Go's. */
export const MATCHES = "matchesRe2";

export class Quantity {
  readonly amount: number;

  constructor(text: string) {
    const amount = parseQuantity(text);
    if (amount === undefined) throw new RangeError("A quantity is malformed.");
    this.amount = amount;
  }

  compareTo(other: Quantity): number {
    return Math.sign(this.amount - other.amount);
  }
}

const SEMVER = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-([\w.-]+))?(?:\+[\w.-]+)?$/;

export class Semver {
  readonly numbers: readonly number[];
  readonly preRelease: string | undefined;

  constructor(text: string) {
    const [isValid, major, minor, patch, preRelease] = SEMVER.exec(text) ?? [];
    if (!isValid) throw new RangeError("A version does not have the three parts of 9.0.0.");
    this.numbers = [major, minor, patch].map(Number);
    this.preRelease = preRelease;
  }

  compareTo(other: Semver): number {
    const differences = this.numbers.map((number, at) => number - (other.numbers[at] ?? 0));
    // A release comes after its pre-releases.
    const [ours = "zzz", theirs = "zzz"] = [this.preRelease, other.preRelease];
    return Math.sign(differences.find(Boolean) ?? ours.localeCompare(theirs, "en", { numeric: true }));
  }
}

/** CEL, with the parts of Kubernetes' libraries that device selectors use. */
export function createEnvironment(): Environment {
  const environment = new Environment({ enableOptionalTypes: true })
    .registerVariable("device", "dyn")
    .registerFunction(`string.${MATCHES}(string): bool`, (text: string, pattern: string) =>
      RE2JS.compile(pattern).matcher(text).find(),
    );
  addOrdered(environment, "Quantity", Quantity);
  addOrdered(environment, "Semver", Semver);
  ["major", "minor", "patch"].forEach((part, at) => {
    environment.registerFunction(`Semver.${part}(): int`, ({ numbers }: Semver) => BigInt(numbers[at] ?? 0));
  });
  return environment
    .registerFunction("Quantity.asInteger(): int", ({ amount }: Quantity) => BigInt(amount))
    .registerFunction("Quantity.asApproximateFloat(): double", ({ amount }: Quantity) => amount);
}

function addOrdered<T extends { compareTo(other: T): number }>(
  environment: Environment,
  name: string,
  Type: new (text: string) => T,
): void {
  environment
    .registerType(name, Type)
    .registerFunction(`${name.toLowerCase()}(string): ${name}`, (text: string) => new Type(text))
    .registerFunction(`${name}.compareTo(${name}): int`, (a: T, b: T) => BigInt(a.compareTo(b)))
    .registerFunction(`${name}.isGreaterThan(${name}): bool`, (a: T, b: T) => a.compareTo(b) > 0)
    .registerFunction(`${name}.isLessThan(${name}): bool`, (a: T, b: T) => a.compareTo(b) < 0)
    .registerOperator(`${name} == ${name}`, (a: T, b: T) => a.compareTo(b) === 0);
}
