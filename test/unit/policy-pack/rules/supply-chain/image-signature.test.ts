import { UNKNOWN } from "../../../../../lib/util/field";
import { imageSignature } from "../../../../../policy-pack/rules/supply-chain/image-signature";
import { DIGEST, pod, podWith } from "../../support/objects";
import { assess, mandatory, ruleTable, undetermined } from "../../support/rule-table";
import { useStandInCosign } from "../../support/stand-in-cosign";

const { calls } = useStandInCosign();

const IMAGE = "spec.containers[0].image";
const policy = (fields = {}) => ({
  images: ["example.com"],
  key: "awskms:///release",
  transparencyLog: true,
  ...fields,
});
const under = (...signatures) => ({ images: { registries: [], signatures } });
const named = (image, ...policies) => ({
  given: podWith({ image }),
  settings: policies.length > 0 ? under(...policies) : under(policy()),
});
const image = (name, ...policies) => named(`example.com/${name}@${DIGEST}`, ...policies);
const unverified = (message) => undetermined(IMAGE, { message });

ruleTable(imageSignature, {
  passing: {
    "a signed image": image("signed"),
    "a signed tag": named("example.com/signed:1"),
    "an older signature beside an attestation": image("attested-and-signed"),
    "an image that no policy covers": named("example.org/unsigned"),
    "a policy's host in the path": named("example.org/eu.example.com/unsigned", policy({ images: ["*.example.com"] })),
    "by the first policy that matches": image("signed", policy(), policy({ key: "/missing.pub" })),
    "an unknown image without a policy": { given: podWith({ image: UNKNOWN }) },
  },
  failing: {
    "an unsigned image": { ...image("unsigned"), finds: mandatory(IMAGE, { message: "no signature" }) },
    "an attestation alone": { ...image("attested"), finds: mandatory(IMAGE, { message: "no signature" }) },
    "another key": { ...image("other-key"), finds: mandatory(IMAGE, { message: "not with the key" }) },
    "another key, in the older format": { ...image("other-key-older"), finds: mandatory(IMAGE) },
    "a signature in no log": { ...image("unlogged"), finds: mandatory(IMAGE, { fix: "transparencyLog" }) },
    "the host with its default port": { ...named("EXAMPLE.com:443/unsigned"), finds: mandatory(IMAGE) },
    "Docker Hub under *": { ...named("unsigned", policy({ images: ["*"] })), finds: mandatory(IMAGE) },
    "an image volume": {
      given: pod({ volumes: [{ name: "model", image: { reference: "example.com/unsigned" } }] }),
      settings: under(policy()),
      finds: mandatory("spec.volumes[0].image.reference"),
    },

    "a registry that is down": { ...image("down"), finds: unverified("did not answer") },
    "a registry that is down, as blocking under regulated": {
      given: image("down").given,
      settings: { ...under(policy()), profile: "regulated" },
      finds: mandatory(IMAGE, { verdict: "undetermined" }),
    },
    "a registry that went down between formats": {
      ...image("other-key-then-down"),
      finds: unverified("did not answer"),
    },
    "a signature that could not be fetched": { ...image("half-fetched"), finds: unverified("did not answer") },
    "a failed request that cosign passed over": { ...image("hiccup"), finds: unverified("did not answer") },
    "refused access": { ...image("private"), finds: unverified("refused access") },
    "an old cosign": { ...image("old-cosign"), finds: unverified("lacks a flag") },
    "success with no signature shown": { ...image("silent"), finds: unverified("does not know") },
    "success for another digest": { ...image("other-digest"), finds: unverified("does not know") },
    "a crash": { ...image("crash"), finds: unverified("does not know") },
    "a missing key": { ...image("signed", policy({ key: "/missing.pub" })), finds: unverified("key cannot be read") },
    "a missing root": {
      ...image("signed", policy({ trustedRoot: "/missing.json" })),
      finds: unverified("trusted root"),
    },
    "a name that looks like a flag": { ...named("--help", policy({ images: ["*"] })), finds: unverified("no valid") },
    "an unknown image": { ...named(UNKNOWN), finds: unverified("not known yet") },
  },
});

test("calls nothing without a policy", async () => {
  await assess([imageSignature], image("unsigned").given);
  expect(calls()).toEqual([]);
});

test("says that cosign is missing", async () => {
  process.env.PATH = "/nowhere";
  const { given, settings } = image("signed");
  expect((await assess([imageSignature], given, settings)).findings).toMatchObject([
    { verdict: "undetermined", fix: "Install cosign 3." },
  ]);
});
