import { BACKUP_NAME } from "../../../../kubernetes/ai/qdrant";
import { backupNameOf, outdated } from "../../../../services/qdrant-keeper/backups/retention";

const onDay = (day: number, cluster = "aaaaaaaa") => backupNameOf(cluster, new Date(Date.UTC(2027, 0, day)));
const stored = (name: string, isComplete = true) => ({ name, isComplete, keys: [] });

test("partial backups do not count towards those that stay, and another cluster's are left alone", () => {
  const backups = [
    stored(onDay(1, "bbbbbbbb")),
    stored(onDay(2)),
    stored(onDay(3)),
    stored(onDay(4), false),
    stored(onDay(5)),
    stored(onDay(6), false),
  ];
  expect(outdated(backups, onDay(5), 2).map(({ name }) => name)).toEqual([onDay(2), onDay(4)]);
  expect(outdated(backups, onDay(5), 1).map(({ name }) => name)).toEqual([onDay(2), onDay(3), onDay(4)]);
  expect(onDay(5)).toMatch(BACKUP_NAME);
});
