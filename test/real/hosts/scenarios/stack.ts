import { existsSync, readFileSync, writeFileSync, appendFileSync } from "node:fs";
import { join } from "node:path";
import { lab, pulumiProject, type Json, type LabGuest, type Project } from "../support";

const PROGRAM = `
import * as pulumi from "@pulumi/pulumi";
import { ControlPlaneBaseline, NftablesKubeProxy, NodePool } from "plimsoll";

const { plane, pools = {}, proxy } = new pulumi.Config().requireObject<any>("wanted");
const controlPlane = plane && new ControlPlaneBaseline("control-plane", plane);
const made = Object.entries<any>(pools).map(([name, args]) => new NodePool(name, { version: controlPlane?.version, ...args }));
if (proxy) new NftablesKubeProxy("kube-proxy", proxy, { dependsOn: made });

export const controlPlaneNodes = controlPlane?.nodes;
export const nodes = made[0]?.nodes;
export const userData = made[0]?.userData;
`;

/** The components' arguments, as plain data. */
export interface Wanted {
  readonly plane?: Json;
  readonly pools?: Record<string, Json>;
  readonly proxy?: Json;
}

/** One stack for a file's scenarios. It lives in the lab's folder, so on a kept lab a later run can take it up. */
export class Stack {
  project: Project;
  private readonly home: string;

  constructor(name: string) {
    this.home = join(lab.folder, `stack-${name}`);
    beforeAll(async () => {
      const config = { "plimsoll:target": "1.37" };
      this.project = await pulumiProject({ files: { "index.ts": PROGRAM }, home: this.home, config, pack: true });
    });
  }

  /** What the last `up` that succeeded was given. */
  get applied(): Wanted {
    const file = join(this.home, "applied.json");
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  }

  /** All that every `up` has printed. */
  get transcript(): string {
    return readFileSync(join(this.home, "transcript.log"), "utf8");
  }

  want(wanted: Wanted): Promise<void> {
    return this.project.setConfig({ "test:wanted": wanted });
  }

  async up(wanted: Wanted, ...flags: string[]) {
    await this.want(wanted);
    const result = await this.project.up("--skip-preview", ...flags);
    appendFileSync(join(this.home, "transcript.log"), result.output);
    if (result.exitCode === 0) writeFileSync(join(this.home, "applied.json"), JSON.stringify(wanted));
    return result;
  }

  /** What was last applied, with these arguments of its one pool changed. */
  withPool(changes: Json): Wanted {
    const [[name, args]] = Object.entries(this.applied.pools);
    return { ...this.applied, pools: { [name]: { ...args, ...changes } } };
  }
}

export function hostArgs({ facts }: Pick<LabGuest, "facts">) {
  return { address: facts.address, hostKey: facts.hostKey };
}

/** Leads hosts to the lab's repositories and registry. */
export const labPackageSources = {
  packages: {
    kubernetesUrl: lab.packages.kubernetes,
    containerdUrl: lab.packages.docker,
    keyFingerprints: [lab.packages.fingerprint],
  },
  caCertificates: [lab.companyCa],
  kubeadm: { ignoredChecks: ["NumCPU"] },
};

export const rootLogin = { privateKey: lab.clientKey.privateKey };
export const controlPlane = { ...hostArgs({ facts: lab.controlPlaneHost }), ssh: rootLogin };
