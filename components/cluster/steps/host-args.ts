import { isIP } from "node:net";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse, secretInput, type Path } from "../../core/arguments/schema";
import { nonEmptyText, port, text } from "../../core/arguments/values";

/** A machine that takes SSH connections. */
export interface HostArgs {
  /** Its IP address or DNS name. */
  readonly address: pulumi.Input<string>;
  /** Its public host key, as in /etc/ssh/ssh_host_ed25519_key.pub. Required unless `ssh.acceptAnyHostKey` is set. */
  readonly hostKey?: pulumi.Input<string>;
  /** Its SSH port. Defaults to 22. */
  readonly port?: pulumi.Input<number>;
}

/** A jump host through which the others are reached. */
export interface BastionArgs extends HostArgs {
  /** Who logs in there. Defaults to the user of the hosts behind it. */
  readonly user?: pulumi.Input<string>;
  /** Defaults to the key of the hosts behind it. */
  readonly privateKey?: pulumi.Input<string>;
}

/** How to log in to hosts. */
export interface SshArgs {
  /** Root, or a user who may use sudo without a password. Defaults to "root". */
  readonly user?: pulumi.Input<string>;
  /** A private key with no passphrase. It is kept as a secret. Defaults to the keys of the agent at SSH_AUTH_SOCK. */
  readonly privateKey?: pulumi.Input<string>;
  /** Defaults to none: hosts are reached directly. */
  readonly bastion?: BastionArgs;
  /** Allows hosts without a `hostKey`. Anyone who can intercept the connection can then read the secrets that it carries. Defaults to false. */
  readonly acceptAnyHostKey?: boolean;
}

/** A host on which `kubectl` works as the cluster's administrator, such as any kubeadm control-plane host. */
export interface ControlPlaneHostArgs extends HostArgs {
  /** The administrator's kubeconfig on that host. Defaults to "/etc/kubernetes/admin.conf". */
  readonly kubeconfig?: pulumi.Input<string>;
  /** How to log in there. Defaults to the component's `ssh`. */
  readonly ssh?: SshArgs;
}

export const address = text(
  (value) => isIP(value) !== 0 || /^\w[\w.-]{0,252}$/.test(value),
  'an IP address or a DNS name with no port, such as "10.20.0.11"',
);

// RSA is not allowed, because the command provider would negotiate it with SHA-1, which OpenSSH refuses.
const hostKey = text(
  (value) => /^(?:ssh-ed25519|ecdsa-sha2-nistp\d+) [A-Za-z0-9+/]+=*(?: .*)?$/.test(value.trim()),
  'an Ed25519 or ECDSA public key such as "ssh-ed25519 AAAA…", with no host name before it',
);

const privateKey = secretInput(
  text((value) => value.includes("PRIVATE KEY-----"), "the text of a private key, not its path"),
).optional();

export const absolutePath = text((value) => /^\/[^\0\n]+$/.test(value), "a path that starts with /");

export const hostShape = {
  address: input(address),
  hostKey: input(hostKey).optional(),
  port: input(port).prefault(22),
};

export const host = objectOf<HostArgs>()(hostShape);

export const ssh = objectOf<SshArgs>()({
  user: input(nonEmptyText).prefault("root"),
  privateKey,
  bastion: objectOf<BastionArgs>()({ ...hostShape, user: input(nonEmptyText).optional(), privateKey }).optional(),
  acceptAnyHostKey: z.boolean().prefault(false),
}).superRefine((login, context) => {
  if (login.bastion) requireHostKey(context, ["bastion"], login.bastion, login);
});

export const ADMIN_KUBECONFIG = "/etc/kubernetes/admin.conf";

export const controlPlaneHost = objectOf<ControlPlaneHostArgs>()({
  ...hostShape,
  kubeconfig: input(absolutePath).prefault(ADMIN_KUBECONFIG),
  ssh: ssh.optional(),
});

export type Host = z.output<typeof host>;
export type Ssh = z.output<typeof ssh>;
export type ControlPlaneHost = z.output<typeof controlPlaneHost>;

/** Refines a component's arguments: each host that it names needs a key, unless the user has said otherwise. */
export function requireHostKeys(
  args: { ssh: Ssh; hosts?: Record<string, Host>; controlPlane?: ControlPlaneHost },
  context: z.RefinementCtx,
): void {
  const { hosts = {}, controlPlane } = args;
  for (const [name, each] of Object.entries(hosts)) requireHostKey(context, ["hosts", name], each, args.ssh);
  if (controlPlane) requireHostKey(context, ["controlPlane"], controlPlane, controlPlane.ssh ?? args.ssh);
}

function requireHostKey(context: z.RefinementCtx, path: Path, given: Host, login: { acceptAnyHostKey: boolean }) {
  if (given.hostKey !== undefined || login.acceptAnyHostKey) return;
  const fix = "Give the host's /etc/ssh/ssh_host_ed25519_key.pub, or set ssh.acceptAnyHostKey";
  refuse(context, "required", [...path, "hostKey"], `is required, or any machine could pose as this one. ${fix}`);
}
