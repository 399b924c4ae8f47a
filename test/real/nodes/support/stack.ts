import { DefaultImage } from "../../../../lib/contracts/images/defaults";
import { standIn } from "../../../../tools/nodes/images/stand-ins";
import { cluster, pulumiProject } from "../../../support";
import { standInFor } from "./nodes";

const PROGRAM = `
import * as pulumi from "@pulumi/pulumi";
import { HardenedWorkload, RegulatedNamespace, TrustDomain } from "plimsoll";

const config = new pulumi.Config();
const name = config.require("name");

const trust = new TrustDomain(name, { domain: name + ".example.com", ...config.getObject("trust") });
const namespace = new RegulatedNamespace(name, {
  owner: "payments-engineering",
  businessService: "card-payments",
  criticality: "critical",
  dataClassification: "confidential",
});
for (const [workload, args] of Object.entries(config.requireObject("workloads"))) {
  new HardenedWorkload(workload, { namespace: namespace.name, trustDomain: trust.domain, replicas: 1, ...args });
}
`;

/**
 * Deploys the trust domain `<name>.example.com`, the namespace `<name>` and the workloads before a file's tests, and
 * destroys them after.
 */
export function deployedStack(name: string, workloads: Record<string, object>) {
  let project: Awaited<ReturnType<typeof pulumiProject>> | undefined;

  beforeAll(async () => {
    await standInFor(DefaultImage.node, "nodejs");
    await standInFor(DefaultImage.nginx, "nginx");
    const config = { "test:name": name, "test:workloads": workloads };
    project = await pulumiProject({ files: { "index.ts": PROGRAM }, cluster, config });
    expect(await project.up("--skip-preview")).toSucceed();
  });
  afterAll(async () => {
    if (project) expect(await project.destroy("--skip-preview")).toSucceed();
  });

  return {
    namespace: name,
    idOf: (workload: string) => `spiffe://${name}.example.com/ns/${name}/sa/${workload}`,
    /** Runs `pulumi up` with these further arguments of the TrustDomain. */
    async upWithTrust(args: object) {
      await project!.setConfig({ "test:trust": args });
      return project!.up("--skip-preview");
    },
  };
}

export type Stack = ReturnType<typeof deployedStack>;

export const PORT = 8080;

const resources = { requests: { cpu: "50m", memory: "32Mi" }, limits: { cpu: "500m", memory: "64Mi" } };

/** A workload's arguments for a container that runs this script, and then idles. */
export function shell(script = ":") {
  const command = ["sh", "-c", `trap exit TERM\n(${script}\nsleep inf) & wait`];
  return { container: { image: standIn("busybox"), command, resources } };
}

/** A workload's arguments for a plain HTTP server on loopback, which answers with the identity of its caller. */
export function callerEcho() {
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((use) => `${use}_temp_path /tmp;`);
  const conf = `
    daemon off;
    pid /tmp/nginx.pid;
    events {}
    http {
      access_log off;
      ${temporaryPaths.join(" ")}
      server { listen 127.0.0.1:${PORT}; return 200 $http_x_plimsoll_caller; }
    }`;
  return {
    container: {
      image: standIn("nginx"),
      command: ["nginx", "-e", "stderr", "-c", "/etc/echo/nginx.conf"],
      resources,
      ports: [{ name: "http", port: PORT }],
      mounts: [{ volume: "conf", path: "/etc/echo" }],
      // The default of one second is too short under emulation.
      readinessProbe: { tcpPort: PORT, periodSeconds: 5, timeoutSeconds: 10 },
    },
    volumes: { conf: { files: { "nginx.conf": conf } } },
  };
}
