import { join } from "node:path";
import { cluster, pulumiProject, type Json, type Project } from "../../../support";
import { stopServers } from "../../../support/processes";
import { TRUST_DOMAIN } from "./lab";
import { startOutside } from "./outside";
import { labFolder, lastLogLineIn } from "./pods";

const PROGRAM = `
import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import * as plimsoll from "plimsoll";

// A namespace's name in the arguments stands for the output of the component of that name.
const made: Record<string, any> = {};
for (const [kind, name, args] of new pulumi.Config().requireObject<any[]>("wanted")) {
  const owner = made[args.namespace];
  const namespace = owner?.namespace ?? owner?.name ?? args.namespace;
  made[name] =
    kind === "Secret"
      ? new k8s.core.v1.Secret(name, { metadata: { name, namespace }, stringData: args.data })
      : new (plimsoll as any)[kind](name, { ...args, ...(namespace && { namespace }) });
}
`;

export type Declaration = [kind: string, name: string, args: Json];

export const ownership = {
  owner: "lab",
  businessService: "lab",
  criticality: "standard",
  dataClassification: "confidential",
};

/** A pod that does nothing, through whose sidecar a test calls. */
export function idle(name: string, namespace: string, calls: Json[]): Declaration {
  const container = { image: "lab.test/idle:1", resources: { requests: { cpu: "10m", memory: "16Mi" } } };
  return ["HardenedWorkload", name, { namespace, container, replicas: 1, trustDomain: TRUST_DOMAIN, calls }];
}

/** One stack for a file's tests, with the servers outside. It lives in the lab's folder, so a later run takes it up. */
export class Stack {
  project: Project;

  constructor(private readonly name: string) {
    let outside: { stop(): void };
    beforeAll(async () => {
      outside = await startOutside();
      this.project = await pulumiProject({
        files: { "index.ts": PROGRAM },
        home: join(labFolder, `stack-${name}`),
        cluster,
      });
    });
    afterAll(() => (outside.stop(), stopServers()));
  }

  async try(wanted: Declaration[], operation: "up" | "preview" = "up") {
    await this.project.setConfig({ "test:wanted": wanted });
    return operation === "up" ? this.project.up("--skip-preview") : this.project.preview();
  }

  async up(wanted: Declaration[]): Promise<void> {
    const { exitCode, output } = await this.try(wanted);
    if (exitCode !== 0) throw new Error(`${output}\n${lastLogLineIn(this.name)}`);
  }
}
