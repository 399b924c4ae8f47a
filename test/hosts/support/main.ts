import { runSuite } from "../../nodes/support/suite";
import { setUpForHands } from "./by-hand";
import { prepare } from "./prepare";

runSuite({
  name: "hosts",
  description: "Starts a lab in which plain hosts can become nodes, runs test/hosts/ in it, and removes it.",
  prepare,
  bootModule: require.resolve("./boot.ts"),
  directions: (folder, { bin }) => setUpForHands(folder, bin),
});
