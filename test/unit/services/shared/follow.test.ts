import { follow } from "../../../../services/shared/follow";

jest.mock("../../../../services/shared/time", () => ({ backoff: () => 0, pause: async () => undefined }));

const object = (uid: string, resourceVersion = "") => ({ metadata: { uid, resourceVersion } });

/** What a follower is told when the server's watches go like this, one after another. */
async function story(...watches) {
  const told: string[] = [];
  const stop = new AbortController();
  const api = {
    async *pages() {
      yield { items: [object("a")], metadata: { resourceVersion: "10" } };
      yield { items: [object("b")], metadata: { resourceVersion: "10" } };
    },
    async *watch(_, { resourceVersion }) {
      told.push(`watch from ${resourceVersion}`);
      if (watches.length === 0) stop.abort();
      const events = watches.shift() ?? new Error("aborted");
      if (events instanceof Error) throw events;
      yield* events;
    },
  };
  const follower = {
    present: ({ metadata }) => told.push(metadata.uid),
    gone: ({ metadata }) => told.push(`${metadata.uid} gone`),
    listed: (uids) => told.push(`only ${[...uids]}`),
    interrupted: ({ message }) => told.push(message),
  };
  await follow(api, "/things", {}, follower, stop.signal);
  return told;
}

const LISTING = ["a", "b", "only a,b", "watch from 10"];

it("resumes a watch that ended in order from its last event or bookmark", async () => {
  const events = [
    { type: "ADDED", object: object("c", "11") },
    { type: "DELETED", object: object("a", "12") },
    { type: "BOOKMARK", object: object("", "20") },
  ];
  expect(await story(events, [])).toEqual([...LISTING, "c", "a gone", "watch from 20", "watch from 20"]);
});

it.each([
  ["expired", [{ type: "ERROR", object: { code: 410, message: "expired" } }]],
  ["refused", new Error("refused")],
])("lists again after a watch that is %s", async (message, watch) => {
  expect(await story(watch)).toEqual([...LISTING, message, ...LISTING]);
});
