// A namespace import lets the command's bundle leave out the unused parts of zod.
import * as z from "zod";
import { isSignerName } from "../../lib/kubernetes/signers";
import { formatMinor, NEWEST_MINOR, OLDEST_MINOR } from "../../lib/kubernetes/version";
import { BASELINE_FORMATS } from "./baseline";
import { isImagePattern } from "../engine/image-pattern";
import { DOCUMENTED } from "../rules";
import { addOnsSchema } from "./add-on-schema";
import { oneOf, section, text } from "./common-schema";
import { FORMAT_VERSION } from "./locate";
import { apiVersionsSchema, renderShape } from "./render-schema";
import { describeUnknownVersion, KNOWN_VERSIONS, minorOf } from "./target";

const formatVersion = z
  .literal(
    FORMAT_VERSION,
    `This release of Plimsoll reads format ${FORMAT_VERSION}. Upgrade Plimsoll to read a later one.`,
  )
  .describe("The format of this file.");

const KNOWN_MINORS = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 1 }, (_, index) => OLDEST_MINOR + index);

// `meta` repeats, for the JSON Schema, the constraints that are written as code.
const kubernetesVersion = z
  .union(
    [
      z.string().meta({ pattern: `^v?1\\.(${KNOWN_MINORS.join("|")})([.+-].*)?$` }),
      z.number().meta({ enum: KNOWN_MINORS.map((minor) => Number(formatMinor(minor))) }),
    ],
    'Give a Kubernetes version, such as "1.37".',
  )
  .transform((version, context) => {
    const minor = minorOf(version);
    if (minor === undefined) context.addIssue({ code: "custom", message: describeUnknownVersion(version) });
    return minor ?? z.NEVER;
  });

const scope = section({
  kind: z.string().optional(),
  namespace: z.string().optional().describe('"" matches an object that names none.'),
  name: z.string().optional().describe("The object's name, or its name in the Pulumi program."),
  path: z.string().optional().describe("The finding's path in the object."),
  file: text.optional().describe("The file, from the folder of plimsoll.yaml. It matches nothing at preview."),
  cluster: text.optional().describe("The overlay or cluster that a finding of plimsoll check names."),
})
  .refine(
    (given) => Object.keys(given).length > 0,
    'Give at least one of kind, namespace, name, path and file. For every object, write name: "*".',
  )
  .meta({ minProperties: 1 })
  .describe("Patterns that a finding must all match. * stands for any text.");

const exceptionShape = {
  rule: oneOf(DOCUMENTED.map(({ id }) => id)),
  scope,
  owner: text.describe("Who answers for it."),
  reason: text.describe("Why the risk is accepted."),
  expires: z.iso
    .date({ error: ({ input }) => (input === undefined ? undefined : "Give a date as YYYY-MM-DD.") })
    .describe("The last day on which it holds, in UTC."),
};

const signature = section({
  images: z
    .array(
      text.refine(
        isImagePattern,
        "No image can match this. Write a registry and a path, with no scheme or tag, such as docker.io/library/nginx.",
      ),
    )
    .min(1)
    .describe(
      "Patterns for registry/repository, each with all that is below it. * stands for any text, in the host or in the path.",
    ),
  key: text.optional().describe("A public key's file, or a KMS URI."),
  keyless: section({
    issuer: text.describe("The OIDC issuer of the signing certificate."),
    identity: text.optional().describe("The certificate's exact identity."),
    identityPattern: text.optional().describe("A regular expression for the whole identity."),
  })
    .refine((given) => !given.identity !== !given.identityPattern, "Give exactly one of identity and identityPattern.")
    .meta({ oneOf: [{ required: ["identity"] }, { required: ["identityPattern"] }] })
    .optional(),
  transparencyLog: z
    .boolean()
    .default(true)
    .describe("Whether the signature, and a keyless certificate, must be in a transparency log."),
  trustedRoot: text.optional().describe("The trusted root file of a private Sigstore."),
})
  .refine((given) => !given.key !== !given.keyless, "Give exactly one of key and keyless.")
  .meta({ oneOf: [{ required: ["key"] }, { required: ["keyless"] }] });

export const profileSchema = oneOf(["default", "regulated"]);

export const clusterShape = {
  version: kubernetesVersion.optional().describe("The cluster's version today. Defaults to the target."),
  featureGates: z.record(z.string(), z.boolean()).optional().describe("Gates that differ from their default."),
};

export const configSchema = section({
  $schema: z.string().optional(),
  version: formatVersion.optional(),
  target: kubernetesVersion.optional().describe(`The Kubernetes version to judge against, from ${KNOWN_VERSIONS}.`),
  profile: profileSchema
    .optional()
    .describe("Under regulated, good practice, undetermined and not inspected block too."),
  podSecurity: oneOf(["baseline", "restricted"])
    .optional()
    .describe("The level for pods whose namespace declares none in the input."),
  cluster: section({
    ...clusterShape,
    apiVersions: apiVersionsSchema.optional().describe("All custom APIs that the cluster serves, for charts that ask."),
  }).optional(),
  ...renderShape,
  gitops: section({
    repositories: z
      .record(text, text)
      .optional()
      .describe(
        "The local folder of each repository that Flux or Argo CD deploys from, by its URL or its Flux source's name.",
      ),
  }).optional(),
  staticPods: z.array(text).optional().describe("Folders whose Pods are static pods."),
  ignore: z
    .array(text)
    .optional()
    .describe("Patterns for files and folders that plimsoll check leaves out of a folder."),
  images: section({
    registries: z.array(text).optional().describe("Registries, or paths in them, that images may come from."),
    signatures: z.array(signature).optional().describe("Who must have signed which images. The first match applies."),
  }).optional(),
  signers: z
    .array(text.refine(isSignerName, "Give a signer's name, such as example.com/spiffe."))
    .optional()
    .describe("The signers of pod certificates that other stacks run."),
  addOns: addOnsSchema.optional(),
  exceptions: z.array(section(exceptionShape)).optional(),
  baseline: text.optional().describe("The baseline file. Defaults to plimsoll.baseline.yaml, if that exists."),
});

const words = z.array(z.string()).optional();
const wholeRule = section({
  verbs: words,
  apiGroups: words,
  resources: words,
  resourceNames: words,
  nonResourceURLs: words,
});

const requirement = section({ key: z.string(), operator: z.string(), values: z.array(z.string()) });
const aggregation = section({ selectors: z.array(z.array(requirement)), members: z.array(z.string()) });

const digest = z.string().regex(/^sha256:[0-9a-f]{64}$/, "This is not a digest. Restore it, or delete the exception.");

export const baselineSchema = section({
  version: z.literal(
    BASELINE_FORMATS,
    `This release of Plimsoll reads formats ${BASELINE_FORMATS.join(" and ")}. Upgrade Plimsoll to read a later one.`,
  ),
  privileges: section({
    namespaces: z.record(z.string(), oneOf(["privileged", "baseline", "restricted"])),
    grants: z.record(z.string(), z.record(z.string(), z.array(z.string()))),
    roles: z.record(z.string(), z.array(z.union([z.string(), wholeRule]))),
    aggregation: z.record(z.string(), aggregation).optional(),
  }),
  exceptions: z.array(section({ ...exceptionShape, digest: digest.optional() })),
});

export type Config = z.output<typeof configSchema>;
export type Baseline = z.output<typeof baselineSchema>;
