import { BACKUP_NAME } from "../../../../lib/contracts/ai/qdrant";
import { backupNameOf, outdated } from "../../../../services/qdrant-keeper/backups/retention";

const onDay = (day: number, cluster = "aaaaaaaa") => backupNameOf(cluster, new Date(Date.UTC(2027, 0, day)));
const stored = (name: string, file = "manifest.json") => ({ name, files: new Map([[file, 1]]) });

const backups = [
  stored(onDay(1, "bbbbbbbb")),
  stored(onDay(2)),
  stored(onDay(3)),
  stored(onDay(4), "partial"),
  stored(onDay(5)),
  stored(onDay(6), "partial"),
];
const pruned = async (keep: number, unusable?: string) =>
  (await outdated(backups, onDay(5), keep, async ({ name }) => name !== unusable)).map(({ name }) => name);

test("partial backups do not count towards those that stay, and another cluster's are left alone", async () => {
  expect(await pruned(2)).toEqual([onDay(2), onDay(4)]);
  expect(await pruned(1)).toEqual([onDay(2), onDay(3), onDay(4)]);
  expect(onDay(5)).toMatch(BACKUP_NAME);
});

test("an unusable backup does not count, and stays until enough good ones are newer", async () => {
  expect(await pruned(2, onDay(3))).toEqual([onDay(4)]);
  expect(await pruned(2, onDay(2))).toEqual([onDay(2), onDay(4)]);
});
