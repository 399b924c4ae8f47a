import { remote, type types } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import type { ControlPlaneHost, Host, Ssh } from "./host-args";
import { filesFor, payloadOf, type Value } from "./payload";

/** A host, and how to log in to it. */
export interface SshTarget {
  readonly host: Host;
  readonly ssh: Ssh;
}

export interface Step {
  readonly on: SshTarget;
  /** Its path under scripts/. Its argument is `create`, `update` or `delete`. */
  readonly script: string;
  /** The step runs again when one of these changes, or the connection does. */
  readonly values?: pulumi.Input<Readonly<Record<string, pulumi.Input<Value | readonly pulumi.Input<string>[]>>>>;
  /** Whether the script runs when the resource is deleted, too. That fails if the host is gone. */
  readonly runsOnDelete?: boolean;
  /** How long the host may take to answer, as after a reboot. */
  readonly connectTimeoutSeconds?: pulumi.Input<number>;
}

/** The provider pauses this long between attempts, after a few quicker ones. */
const DIAL_PAUSE_SECONDS = 5;
const QUICK_DIALS = 10;

/**
 * Runs a script on a host, as root. Its input and its standard output are secrets, and its standard error is logged.
 * If it fails, the provider shows both streams, so a script prints a secret last or not at all.
 * It has no `triggers`: those replace a command, and the old one's `delete` would then undo the new one's work.
 */
export function runStep(name: string, step: Step, opts: pulumi.CustomResourceOptions): remote.Command {
  const { on, script, values = {}, runsOnDelete, connectTimeoutSeconds = 60 } = step;
  const commandLine = (action: string) =>
    pulumi.output(on.ssh.user).apply((user) => `${user === "root" ? "" : "sudo -n "}bash -s ${script} ${action}`);
  return new remote.Command(
    name,
    {
      connection: connectionTo(on, connectTimeoutSeconds),
      create: commandLine("create"),
      update: commandLine("update"),
      delete: runsOnDelete ? commandLine("delete") : undefined,
      stdin: pulumi.secret(values).apply((resolved) => payloadOf(filesFor(script, resolved))),
      logging: "stderr",
      addPreviousOutputInEnv: false,
    },
    { ...opts, additionalSecretOutputs: ["stdout"] },
  );
}

/** Where a script that sources cluster/admin.sh runs. */
export interface AdminTarget extends SshTarget {
  readonly kubeconfig: pulumi.Input<string>;
}

export function adminTarget(controlPlane: ControlPlaneHost, ssh: Ssh): AdminTarget {
  return { host: controlPlane, ssh: controlPlane.ssh ?? ssh, kubeconfig: controlPlane.kubeconfig };
}

/** Like `runStep`, for a script that acts as the cluster's administrator. */
export function runAdminStep(name: string, step: Step & { on: AdminTarget }, opts: pulumi.CustomResourceOptions) {
  const values = pulumi.all([step.values ?? {}, step.on.kubeconfig]);
  return runStep(name, { ...step, values: values.apply(([given, kubeconfig]) => ({ ...given, kubeconfig })) }, opts);
}

function connectionTo(
  { host, ssh }: SshTarget,
  connectTimeoutSeconds: pulumi.Input<number>,
): types.input.remote.ConnectionArgs {
  const { user, privateKey, bastion } = ssh;
  const endpoint = ({ address, port, hostKey }: Host) => ({ host: address, port, hostKey });
  return {
    ...endpoint(host),
    user,
    privateKey,
    dialErrorLimit: pulumi
      .output(connectTimeoutSeconds)
      .apply((seconds) => QUICK_DIALS + Math.ceil(seconds / DIAL_PAUSE_SECONDS)),
    proxy: bastion && {
      ...endpoint(bastion),
      user: bastion.user ?? user,
      privateKey: bastion.privateKey ?? privateKey,
    },
  };
}
