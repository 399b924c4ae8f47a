import { isCronSchedule, isTimeZone } from "../../../../lib/kubernetes/cron";

test.each([
  ...["0 2 * * *", "*/15 2-6 * * mon-fri", "0 0 1 JAN,jul ?", "5/10 * * * 0", "  0  0 * * *\n", "0,,5 * * * *"],
  ...["@daily", "@midnight", "@every 1h30m"],
])("a CronJob takes the schedule %j", (schedule) => expect(isCronSchedule(schedule)).toBe(true));

test.each([
  ...["", "* * * *", "0 0 2 * * *", "60 * * * *", "0 24 * * *", "0 0 0 * *", "0 0 * 13 *", "0 0 * * 7", "0 0 L * *"],
  ...["0 0 * * fri-mon", "*/0 * * * *", "1-2-3 * * * *", "0 mon * * *", "0 0 * * 1#2", "H * * * *"],
  ...["@reboot", "@Daily", "@every day", "TZ=UTC 0 2 * * *", "CRON_TZ=UTC 0 2 * * *"],
])("a CronJob refuses the schedule %j", (schedule) => expect(isCronSchedule(schedule)).toBe(false));

test.each(["UTC", "Etc/UTC", "Etc/GMT+1", "CET", "Europe/Luxembourg", "Europe/Kyiv", "Asia/Kolkata", "US/Eastern"])(
  "%s is a time zone",
  (name) => expect(isTimeZone(name)).toBe(true),
);

test.each(["", "Local", "utc", "PST", "CEST", "+01:00", "UTC+1", "Europe/paris", "EUROPE/PARIS", "Europe/Nowhere"])(
  "%j is not a time zone",
  (name) => expect(isTimeZone(name)).toBe(false),
);
