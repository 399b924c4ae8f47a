// A debug build of Qdrant is slow, and a rollout waits for each peer in turn.
jest.setTimeout(20 * 60_000);
