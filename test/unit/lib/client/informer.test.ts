import { runInformer } from "../../../../lib/client/informer";

jest.mock("../../../../lib/util/time", () => ({ backoff: () => 0, pause: async () => undefined }));

const object = (uid: string, resourceVersion = "") => ({ metadata: { uid, resourceVersion } });

/** What a handler receives when the server's watches go like this, one after another. */
async function eventsFor(...watches) {
  const received: string[] = [];
  const stop = new AbortController();
  const api = {
    async *pages() {
      yield { items: [object("a")], resourceVersion: "10" };
      yield { items: [object("b")], resourceVersion: "10" };
    },
    async *watch(_, { resourceVersion }) {
      received.push(`watch from ${resourceVersion}`);
      if (watches.length === 0) stop.abort();
      const events = watches.shift() ?? new Error("aborted");
      if (events instanceof Error) throw events;
      yield* events;
    },
  };
  const handler = {
    onUpdate: ({ metadata }) => received.push(metadata.uid),
    onDelete: ({ metadata }) => received.push(`${metadata.uid} gone`),
    onListed: (uids) => received.push(`only ${[...uids]}`),
    onError: ({ message }) => received.push(message),
  };
  await runInformer(api, "/things", {}, handler, stop.signal);
  return received;
}

const LISTING = ["a", "b", "only a,b", "watch from 10"];

it("resumes a watch that ended in order from its last event or bookmark", async () => {
  const events = [
    { type: "ADDED", object: object("c", "11") },
    { type: "DELETED", object: object("a", "12") },
    { type: "BOOKMARK", object: object("", "20") },
  ];
  expect(await eventsFor(events, [])).toEqual([...LISTING, "c", "a gone", "watch from 20", "watch from 20"]);
});

it.each([
  ["expired", [{ type: "ERROR", object: { code: 410, message: "expired" } }]],
  ["refused", new Error("refused")],
])("lists again after a watch that is %s", async (message, watch) => {
  expect(await eventsFor(watch)).toEqual([...LISTING, message, ...LISTING]);
});
