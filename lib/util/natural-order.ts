let collator: Intl.Collator | undefined;

/** Compares names in natural order, so that gpu-10 comes after gpu-9. */
export function byName(a: string, b: string): number {
  // Creating a collator loads locale data, which most commands never need.
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}

/** The values in natural order, without duplicates and empty strings. */
export function distinct(values: Iterable<string | undefined>): string[] {
  return [...new Set(values)].filter((value): value is string => Boolean(value)).sort(byName);
}
