/** Parses an ISO 8601 day or time. A time must name its zone, so that a report does not depend on where it is made. */
export function parseTimestamp(text: string): Date | undefined {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  const date = new Date(text);
  // JavaScript accepts 30 February as a day in March.
  return day === undefined || isNaN(date.getTime()) || !new Date(day).toISOString().startsWith(day) ? undefined : date;
}

/** The end of a reporting period, which is now unless an earlier time is given. */
export function endOfPeriod(to: Date | undefined): Date {
  const now = new Date();
  return to && to < now ? to : now;
}
