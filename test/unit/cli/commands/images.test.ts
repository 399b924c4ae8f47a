import { DefaultImage } from "../../../../lib/contracts/images/defaults";
import { tagOf } from "../../../../lib/contracts/images/lock";
import * as plimsoll from "../../../..";
import { minimalOllama, minimalQdrant, minimalVllm } from "../../components/support/ai-examples";
import { deploy } from "../../components/support/mocks";
import { minimalLogs, minimalObservability } from "../../components/support/observability-examples";
import { folderWith } from "../../support/folder";
import { plimsoll as command } from "../support";

test("with no stack it lists exactly the images that the components bring", async () => {
  const { registered } = await deploy(() => [
    new plimsoll.VllmServer("chat", { ...minimalVllm, weights: { claim: { name: "weights" } } }),
    new plimsoll.OllamaServer("embed", minimalOllama),
    new plimsoll.QdrantCluster("vectors", minimalQdrant),
    new plimsoll.TrustDomain("identity", { domain: "prod.example.com" }),
    new plimsoll.Observability("platform", { ...minimalObservability, logs: minimalLogs }),
  ]);
  const used = JSON.stringify(registered.filter(({ type }) => type.startsWith("kubernetes:"))).match(
    /(?<="image":")[^"]+/g,
  );
  const { stdout } = await command(folderWith(), ["images"]);
  expect(stdout.trim().split("\n").sort()).toEqual([...new Set(used.map(tagOf))].sort());
});

test("with a mirror, each line has a source and a destination, and the source has its digest from the lock", async () => {
  const [nginx, digest] = [tagOf(DefaultImage.nginx), `sha256:${"a".repeat(64)}`];
  const folder = folderWith({
    "plimsoll.lock.json": JSON.stringify({ formatVersion: 1, images: { [nginx]: digest } }),
  });
  const { stdout } = await command(folder, ["images", "--mirror", "mirror.example.com/cache"]);
  expect(stdout.split("\n")).toContain(`${nginx}@${digest} mirror.example.com/cache/${nginx}`);
});

test.each([
  [["--mirror", "https://mirror.example.com"], {}, "no scheme"],
  [["--update"], {}, "give --pin too"],
  [["--stack", "prod"], {}, "no Pulumi.yaml"],
  [[], { "plimsoll.lock.json": "{" }, "plimsoll.lock.json cannot be read as JSON"],
  [["--pin"], {}, "`crane`, which is not on PATH"],
])("%j is refused", async (args, files, cause) => {
  const { exitCode, stdout, stderr } = await command(folderWith(files), ["images", ...args], { env: { PATH: "" } });
  expect({ exitCode, stdout, stderr }).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(stderr).not.toContain("    at ");
});
