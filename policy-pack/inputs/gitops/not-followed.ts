import type { Unreadable } from "../../engine/contents";

/** Why some of what an object deploys was not read. */
export interface Gap extends Required<Pick<Unreadable, "reason" | "fix">> {
  /** It is about a chart's values, so it is not worth reporting while the chart itself is not at hand. */
  readonly isAboutValues?: boolean;
}

export const OR_EXCEPT = "check it by other means and record an exception for the rule `coverage`.";

/** Ends the following of one source, and makes its object not inspected. */
export class NotFollowed extends Error {
  readonly gap: Gap;

  constructor(reason: string, fix = `Render what it deploys and check that, or ${OR_EXCEPT}`) {
    super(reason);
    this.gap = { reason, fix };
  }
}

/** These are far above any real repository. A RangeError from a template stands for the limit on text. */
export const FollowLimit = { depth: 20, sources: 20_000, objects: 500_000, text: 2 ** 20 } as const;

export function pastLimit(what: string, limit: number): NotFollowed {
  return new NotFollowed(
    `What it deploys is past the limit of ${limit.toLocaleString("en")} ${what}.`,
    "Look for a cycle, or check each cluster's folder in a run of its own.",
  );
}
