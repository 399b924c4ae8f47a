// What the manual's fragments may use without declaring it. Only its types are read: nothing here runs.
import type * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type * as plimsoll from "plimsoll";

export * as k8s from "@pulumi/kubernetes";
export * as pulumi from "@pulumi/pulumi";
export { readFileSync } from "node:fs";

export declare const config: pulumi.Config;

export declare const namespace: pulumi.Output<string>;
export declare const ai: plimsoll.RegulatedNamespace;
export declare const payments: plimsoll.RegulatedNamespace;
export declare const platform: plimsoll.RegulatedNamespace;
export declare const risk: plimsoll.RegulatedNamespace;

export declare const container: plimsoll.ContainerArgs;
export declare const podSpec: k8s.types.input.core.v1.PodSpec;
export declare const objectStore: plimsoll.AllowToArgs;

export declare const trust: plimsoll.TrustDomain;
export declare const gateway: plimsoll.InferenceGateway;
export declare const quota: plimsoll.GpuQuota;
export declare const certManager: k8s.helm.v4.Chart;

export declare const ssh: plimsoll.SshArgs;
export declare const hostKey: string;
export declare const privateKey: pulumi.Output<string>;
export declare const cp1: plimsoll.HostArgs;
export declare const cp2: plimsoll.HostArgs;
export declare const cp3: plimsoll.HostArgs;
export declare const hosts: Record<string, plimsoll.NodeHostArgs>;
export declare const workers: Record<string, plimsoll.NodeHostArgs>;
export declare const pool: plimsoll.NodePoolArgs;
export declare const plane: plimsoll.ControlPlaneBaseline;
export declare const general: plimsoll.NodePool;

// Other providers' resources, which are no dependencies of ours.
export declare const vm1: { readonly privateIp: pulumi.Output<string> };
export declare const vm2: typeof vm1;
export declare const key1: { readonly publicKeyOpenssh: pulumi.Output<string> };
export declare const key2: typeof key1;
export declare const gcp: {
  readonly compute: {
    readonly InstanceTemplate: new (name: string, args: { metadata: Record<string, pulumi.Input<string>> }) => object;
  };
};
