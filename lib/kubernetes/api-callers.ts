import type { GroupKind, Manifest } from "./manifest";

/** The kind of the summary that rules see in place of an audit log's events. */
export const API_CALLER: GroupKind = { group: "audit.k8s.io", kind: "APICaller" };

/** The calls of one user, through one client, to one resource in one API version. */
export interface ApiCaller {
  readonly user: string;
  /** The user that it acted as, or empty. Behind a proxy such as Rancher or Teleport, this is the real client. */
  readonly impersonated: string;
  readonly userAgent: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly resource: string;
  readonly calls: number;
  readonly lastCall: string;
  /** The server refused each call, or no longer served the API. */
  readonly isAlwaysRefused: boolean;
}

/** No input can state an empty apiVersion and this group, so only an audit log's summary matches. */
export function callerIn({ kind, group, apiVersion, root }: Manifest): ApiCaller | undefined {
  return kind === API_CALLER.kind && group === API_CALLER.group && apiVersion === ""
    ? (root.raw as ApiCaller)
    : undefined;
}

/** The control plane calls whatever its own version serves, and is replaced by the upgrade. */
export function isControlPlane({ user, impersonated, userAgent }: ApiCaller): boolean {
  if (impersonated !== "") return false;
  if (/^system:(?:apiserver|kube-controller-manager|kube-scheduler)$/.test(user)) return true;
  return user.startsWith("system:serviceaccount:kube-system:") && userAgent.startsWith("kube-controller-manager/");
}
