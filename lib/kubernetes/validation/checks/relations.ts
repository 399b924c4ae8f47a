// Builds the checks of how a map's fields fit together.
import { UNKNOWN } from "../../../util/field";
import { perCluster, triggeredBy, type Relation } from "./validation";
import { isAbsent, isEmpty, isSet, numberOr, textOr, type Values } from "./values";

export interface Condition {
  /** Undefined if that cannot be known. */
  holds(values: Values): boolean | undefined;
  /** Completes "when …". */
  readonly text: string;
  /** A field without which the condition never holds. */
  readonly needs?: string | undefined;
}

/** The field has one of these values, after defaulting. */
export function is(key: string, allowed: readonly string[], byDefault?: string): Condition {
  return {
    holds(values) {
      const value = textOr(values[key], byDefault);
      return value === undefined ? undefined : allowed.includes(value);
    },
    text: `${key} is ${allowed.join(" or ")}`,
    needs: allowed.includes(byDefault ?? "") ? undefined : key,
  };
}

export function isTrue(key: string): Condition {
  return {
    holds: ({ [key]: value }) => (isAbsent(value) ? false : typeof value === "boolean" ? value : undefined),
    text: `${key} is true`,
    needs: key,
  };
}

export function has(key: string): Condition {
  return {
    holds: ({ [key]: value }) => (value === UNKNOWN ? undefined : isSet(value)),
    text: `${key} is set`,
    needs: key,
  };
}

export function onlyIf(key: string, condition: Condition): Relation {
  return triggeredBy(key, (values, run) => {
    if (isSet(values[key]) && condition.holds(values) === false)
      run.fail([key], `This field is allowed only when ${condition.text}.`, "Remove it, or change the other field.");
  });
}

export function notIf(key: string, condition: Condition): Relation {
  return triggeredBy(key, (values, run) => {
    if (isSet(values[key]) && condition.holds(values))
      run.fail([key], `This field is not allowed when ${condition.text}.`, "Remove it, or change the other field.");
  });
}

export function requiredIf(key: string, condition: Condition): Relation {
  return triggeredBy(condition.needs, (values, run) => {
    if (isEmpty(values[key]) && condition.holds(values))
      run.fail([key], `This field is required when ${condition.text}.`, `Set ${key}.`);
  });
}

/** The field is set exactly when the condition holds. */
export function exactlyIf(key: string, condition: Condition): Relation {
  return both(onlyIf(key, condition), requiredIf(key, condition));
}

export function when(condition: Condition, relation: Relation): Relation {
  return triggeredBy(condition.needs, (values, run) => {
    if (condition.holds(values)) relation(values, run);
  });
}

export function atMostOne(...keys: string[]): Relation {
  return triggeredBy(keys.length === 2 ? keys[1] : undefined, (values, run) => {
    let first: string | undefined;
    for (const key in values) {
      if (!keys.includes(key) || !isSet(values[key])) continue;
      if (first) run.fail([key], `This field cannot be set together with ${first}.`, "Keep one of the two.");
      first ??= key;
    }
  });
}

/** Like `atMostOne`, where the API server first drops some of the fields if their gates are off. */
export function atMostOneKept(keys: readonly string[], gates: Readonly<Record<string, string>>): Relation {
  return perCluster((context) =>
    atMostOne(...keys.filter((key) => gates[key] === undefined || context.isGateOn(gates[key]))),
  );
}

export function atLeastOne(...keys: string[]): Relation {
  return (values, run) => {
    for (const key in values) if (keys.includes(key) && !isEmpty(values[key])) return;
    run.fail([], "One of several fields is required here, and none is set.", `Set one of: ${keys.join(", ")}.`);
  };
}

export const exactlyOne = (...keys: string[]): Relation => both(atLeastOne(...keys), atMostOne(...keys));

/** The number in one field is at most that in another. */
export function notAbove(key: string, limit: string): Relation {
  return triggeredBy(limit, (values, run) => {
    if (numberOr(values[key]) > numberOr(values[limit]))
      run.fail([key], `This number is greater than ${limit}.`, `Lower it, or raise ${limit}.`);
  });
}

function both(first: Relation, second: Relation): Relation {
  return (values, run) => {
    first(values, run);
    second(values, run);
  };
}
