import type { remote } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { sortedEntries } from "../../../lib/util/collections";
import type { Host, Ssh } from "../steps/host-args";
import type { Value } from "../steps/payload";
import { runStep } from "../steps/step";
import type { Audit, Encryption, EtcdSnapshots } from "./args";
import { auditValues, encryptionValues, manifestValues } from "./values";

/** What these steps need of ControlPlaneBaseline's parsed arguments. */
export interface ControlPlane {
  readonly hosts: Readonly<Record<string, Host>>;
  readonly ssh: Ssh;
  /** How long an API server may take to come back, and a migration to end. */
  readonly timeoutSeconds: pulumi.Input<number>;
  readonly revision?: pulumi.Input<string>;
  readonly audit?: Audit;
  readonly encryption?: Encryption;
  readonly etcdSnapshots: EtcdSnapshots;
}

type Values = Readonly<Record<string, pulumi.Input<Value | readonly pulumi.Input<string>[]>>>;

/** Checks every host, changing nothing. `versions` are those to go through, in order. */
export function preflight(
  name: string,
  plane: ControlPlane,
  versions: readonly pulumi.Input<string>[],
  opts: pulumi.CustomResourceOptions,
): remote.Command[] {
  const check = (host: string, values: Values) => {
    const shared = { host, versions, hosts: hostNames(plane), ...manifestValues(plane.audit, plane.encryption) };
    return run(`${name}-${host}-check`, plane, host, "preflight", { ...shared, ...values }, opts);
  };
  const [first, ...rest] = hostNames(plane);
  const others = rest.map((host) => ({ host, step: check(host, {}) }));
  // The first host goes last, to see whether the hosts together are the whole control plane.
  const found = others.map(({ host, step }) => pulumi.interpolate`${host} ${step.stdout}`);
  return [check(first, { others: found, ...snapshotValues(plane) }), ...others.map(({ step }) => step)];
}

/** Sets up audit and encryption, one host at a time. Each phase of a rotation ends on all hosts before the next begins. */
export function configureApiServers(
  name: string,
  plane: ControlPlane,
  opts: pulumi.CustomResourceOptions,
): remote.Command[] {
  const { audit, encryption } = plane;
  const hosts = hostNames(plane);
  const steps: remote.Command[] = [];
  const next = (stepName: string, host: string, script: string, values: Values) => {
    const afterPrevious = pulumi.mergeOptions(opts, { dependsOn: steps.slice(-1) });
    // No script reads `hosts`. It is an input so that adding a host runs every phase again.
    steps.push(run(`${name}-${stepName}`, plane, host, script, { ...values, hosts }, afterPrevious));
  };
  const onEachHost = (script: string, values: Values) => {
    for (const host of hosts) next(`${host}-${script}`, host, script, values);
  };
  if (!audit && !encryption) return steps;

  const manifest = manifestValues(audit, encryption);
  const keys = encryption && encryptionValues(encryption);
  onEachHost("configure", { ...manifest, ...(audit && auditValues(audit)), ...keys });
  // kubeadm's configuration is updated before any key is used, so that an upgrade cannot drop the encryption flag.
  next("kubeadm-config", hosts[0], "record", manifest);
  if (keys) {
    onEachHost("promote-key", keys);
    next("migrate", hosts[0], "migrate", keys);
    onEachHost("drop-keys", keys);
  }
  return steps;
}

/** Runs before the upgrade to `version`. Its output is the snapshot's path, or empty if none was taken. */
export function snapshotEtcd(
  name: string,
  plane: ControlPlane,
  version: pulumi.Input<string>,
  opts: pulumi.CustomResourceOptions,
): remote.Command {
  return run(name, plane, hostNames(plane)[0], "snapshot", { version, ...snapshotValues(plane) }, opts);
}

function snapshotValues({ etcdSnapshots }: ControlPlane): Values {
  return { "snapshot-folder": etcdSnapshots.folder, "taken-elsewhere": etcdSnapshots.takenElsewhere };
}

function hostNames({ hosts }: ControlPlane): [string, ...string[]] {
  const [first, ...rest] = sortedEntries(hosts).map(([name]) => name);
  if (first === undefined) throw new Error("A control plane needs at least one host.");
  return [first, ...rest];
}

function run(
  name: string,
  { hosts, ssh, timeoutSeconds, revision }: ControlPlane,
  host: string,
  script: string,
  values: Values,
  opts: pulumi.CustomResourceOptions,
): remote.Command {
  const on = { host: hosts[host] as Host, ssh };
  return runStep(
    name,
    { on, script: `control-plane/${script}.sh`, values: { ...values, timeout: timeoutSeconds, revision } },
    opts,
  );
}
