import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { GpuMeter, InferenceGateway, PrivateAiStack, QdrantCluster, TrustDomain } from "../../../../index";
import { DefaultImage } from "../../../../lib/contracts/images/defaults";
import { imageSignature } from "../../../../policy-pack/rules/supply-chain/image-signature";
import { checkout } from "../../../../tools/checkout";
import { run } from "../../../../tools/run";
import { DIGEST } from "../../policy-pack/support/objects";
import { assess } from "../../policy-pack/support/rule-table";
import { useStandInCosign } from "../../policy-pack/support/stand-in-cosign";
import { folderWith } from "../../support/folder";
import { backup, minimalGateway, minimalQdrant, minimalStack, minimalStore } from "../support/ai-examples";
import { deploy, type Json } from "../support/mocks";
import { readDockerfile, SERVICES } from "./dockerfiles";

/** The stand-in for cosign finds no signature on an image of this name. */
const imageOf = (service) => `example.com/${service}/unsigned:1`;

/** Deploys every pod that runs a service, each from the user's own image. */
const deployOwnImages = (cluster = {}) =>
  deploy(() => {
    new TrustDomain("trust", { domain: minimalStack.trustDomain, image: imageOf("signer"), cluster });
    new GpuMeter("meter", { namespace: "ai", allowFrom: [{ namespace: "ai" }], image: imageOf("gpu-meter"), cluster });
    new PrivateAiStack("ai", {
      ...(minimalStack as Json),
      cluster,
      vectors: { ...minimalStore, shrinkFrom: 5, backup },
      gateway: { image: imageOf("gateway") },
      adapterImage: imageOf("ollama-adapter"),
      keeperImage: imageOf("qdrant-keeper"),
      keyMakerImage: imageOf("key-maker"),
    });
  });

/** Every container that runs Node.js, with the name of its controller. */
const serviceContainers = ({ registered }) =>
  registered.flatMap(({ name, inputs }) => {
    const pod = (inputs.spec?.jobTemplate ?? inputs).spec?.template?.spec;
    const containers = [...(pod?.initContainers ?? []), ...(pod?.containers ?? [])];
    return containers.filter(({ command }) => command?.[0] === "node").map((one) => ({ ...one, controller: name }));
  });

const bundlesIn = (deployed) =>
  deployed.all("ConfigMap").flatMap(({ data = {} }) => Object.keys(data).filter((file) => file.endsWith(".js")));

/** Lays the files out as the Dockerfile does, far from any node_modules, and runs a command of the image there. */
async function startInImage(service, [program, ...words]) {
  const files = readDockerfile(checkout, service).copies.map(({ source, folder }) => [
    join(folder, basename(source)),
    readFileSync(join(checkout, source)),
  ]);
  const root = folderWith(Object.fromEntries(files));
  expect(program).toBe("node");
  const args = words.map((word) => (word.startsWith("/") ? join(root, word) : word));
  return (await run(process.execPath, args, { cwd: root, env: {} })).output;
}

describe.each(SERVICES)("the Dockerfile of %s", (service) => {
  const { text, copies, entrypoint } = readDockerfile(checkout, service);

  it("starts from the components' default image, and does not run as root", () => {
    expect(text).toContain(`ARG NODE_IMAGE=${DefaultImage.node}\n`);
    expect(text).toMatch(/^USER 65532:65532$/m);
  });

  it("copies the licences and the SBOM of each bundle", () => {
    const sources = copies.map(({ source }) => source);
    const bundles = sources.filter((source) => source.endsWith(".js"));
    expect(sources).toEqual(
      bundles.flatMap((file) => [".js", ".licenses.txt", ".cdx.json"].map((end) => file.replace(/\.js$/, end))),
    );
  });

  it("has an entry point that starts", async () => {
    expect(await startInImage(service, entrypoint)).toContain(`Usage: ${service}.js`);
  });
});

describe("with the user's own images", () => {
  test("no ConfigMap holds a bundle, and no volume hides the image's", async () => {
    const deployed = await deployOwnImages();
    expect(bundlesIn(deployed)).toEqual([]);
    const containers = serviceContainers(deployed);
    expect(containers.map(({ controller, name, image }) => `${controller}/${name} ${image}`).sort()).toEqual(
      [
        ["ai-embed/adapter", "ollama-adapter"],
        ["ai-gateway-key/app", "key-maker"],
        ["ai-gateway/app", "gateway"],
        ["ai-vectors-backup/app", "qdrant-keeper"],
        ["ai-vectors-key/app", "key-maker"],
        ["ai-vectors-set-up/app", "qdrant-keeper"],
        ["ai-vectors-shrink/app", "qdrant-keeper"],
        ["ai-vectors/join", "qdrant-keeper"],
        ["ai-vectors/keeper", "qdrant-keeper"],
        ["meter/app", "gpu-meter"],
        ["trust-signer/app", "signer"],
      ].map(([container, service]) => `${container} ${imageOf(service)}`),
    );
    const mounts = containers.flatMap(({ volumeMounts }) => volumeMounts);
    expect(mounts.filter(({ mountPath }) => mountPath.startsWith("/opt"))).toEqual([]);
  });

  test("each container's command starts in the image that it is given", async () => {
    const containers = serviceContainers(await deployOwnImages());
    for (const service of new Set(containers.map(({ image }) => image.split("/")[1]))) {
      const commands = containers.filter(({ image }) => image === imageOf(service)).map(({ command }) => command);
      expect(commands).toEqual(commands.map(() => commands[0]));
      expect(await startInImage(service, commands[0])).toContain(`Usage: ${service}.js`);
    }
  });

  test.each([
    ["gateway", (image) => new InferenceGateway("own", { ...(minimalGateway as Json), image })],
    ["qdrant-keeper", (keeperImage) => new QdrantCluster("own", { ...(minimalQdrant as Json), keeperImage })],
  ])("without keyMakerImage, the key is generated in the image of %s", async (service, make) => {
    const deployed = await deploy(() => make(imageOf(service)));
    const { image, command } = serviceContainers(deployed).find(({ controller }) => controller === "own-key");
    expect([image, bundlesIn(deployed)]).toEqual([imageOf(service), []]);
    expect(await startInImage(service, command)).toContain("Usage: key-maker.js");
  });

  test("the lock file pins them, and the mirror serves them", async () => {
    const images = Object.fromEntries(SERVICES.map((service) => [imageOf(service), DIGEST]));
    const folder = folderWith({ "plimsoll.lock.json": JSON.stringify({ formatVersion: 1, images }) });
    const cwd = jest.spyOn(process, "cwd").mockReturnValue(folder);
    const deployed = await deployOwnImages({ imageMirror: "mirror.example.com" }).finally(() => cwd.mockRestore());
    const expected = serviceContainers(await deployOwnImages()).map(
      ({ image }) => `mirror.example.com/${image}@${DIGEST}`,
    );
    expect(
      serviceContainers(deployed)
        .map(({ image }) => image)
        .sort(),
    ).toEqual(expected.sort());
  });

  describe("the policy pack", () => {
    useStandInCosign();

    test("reports each container whose image is not signed", async () => {
      const deployed = await deployOwnImages();
      const signatures = [{ images: ["example.com"], key: "awskms:///release", transparencyLog: true }];
      const objects = deployed.children.map(deployed.inputsOf);
      const { findings } = await assess([imageSignature], objects, { images: { registries: [], signatures } });
      expect(findings.map(({ level }) => level)).toEqual(serviceContainers(deployed).map(() => "mandatory"));
    });
  });
});
