import { stateNamespaceOf } from "../../../../lib/contracts/trust-domain";
import { cluster, pulumiProject, writeFiles } from "../../../support";
import { Admin } from "../../../support/admin";

export const admin = new Admin(cluster.folder);

const PROGRAM = `const k8s = require("@pulumi/kubernetes");
const { TrustDomain } = require("plimsoll");

const providers = [new k8s.Provider("cluster")];
for (const [name, args] of Object.entries(require("./domains.json"))) new TrustDomain(name, args, { providers });
`;

/** A stack of TrustDomains by their resource names, with default providers disabled. `policy` turns the pack on. */
export async function stackOf(domains: object, policy?: object) {
  const project = await pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "index.js": PROGRAM,
      ...(policy && { "plimsoll.yaml": JSON.stringify(policy) }),
    },
    config: { "pulumi:disable-default-providers": ["*"] },
    pack: policy !== undefined,
    cluster,
  });
  const stack = {
    ...project,
    declare(declared: object) {
      writeFiles(project.folder, { "domains.json": JSON.stringify(declared) });
      return project;
    },
  };
  stack.declare(domains);
  return stack;
}

export type Stack = Awaited<ReturnType<typeof stackOf>>;

export function signerOf(name: string, domain: string) {
  return { name: `${name}-signer`, namespace: stateNamespaceOf(domain) };
}
