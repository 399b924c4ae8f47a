import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { formatMinor, NEWEST_MINOR, parseMinor } from "../../../lib/kubernetes/version";
import { input, objectOf } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";

/** Where hosts get Kubernetes and containerd. A mirror has the layout of what it mirrors. */
export interface PackageSourcesArgs {
  /** The URL that holds `v1.37/deb/` and `v1.37/rpm/`. Defaults to "https://pkgs.k8s.io/core:/stable:". */
  readonly kubernetesUrl?: pulumi.Input<string>;
  /** The URL that holds `debian/`, `ubuntu/` and `rhel/`. Defaults to "https://download.docker.com/linux". */
  readonly containerdUrl?: pulumi.Input<string>;
  /** Signing keys to trust besides those two projects' own, for a mirror that signs with its own key. Defaults to none. */
  readonly keyFingerprints?: pulumi.Input<string>[];
}

const OFFICIAL_KEYS = {
  kubernetes: "DE15B14486CD377B9E876E1A234654DA9A296436",
  dockerDeb: "9DC858229FC7DD38854AE2D88D81803C0EBFCD88",
  dockerRpm: "060A61C51B558A7F742B77AAC52FEB6B621E9F35",
};

/** The first minor whose kubeadm reads v1beta4 configuration. */
const OLDEST_MINOR = 31;

export const patchVersion = text(
  (version) => {
    const minor = /^1\.[1-9]\d*\.(?:0|[1-9]\d*)$/.test(version) ? (parseMinor(version) ?? 0) : 0;
    return minor >= OLDEST_MINOR && minor <= NEWEST_MINOR;
  },
  `a release of ${formatMinor(OLDEST_MINOR)} to ${formatMinor(NEWEST_MINOR)} with its patch number, such as "1.37.2"`,
);

export const containerdVersion = input(
  text(
    (version) => /^2\.\d+(?:\.\d+)?$/.test(version),
    'a release of containerd 2, such as "2.3.7" or the series "2.3"',
  ),
).prefault("2.3");

// The value is not quoted, since a likely mistake is a password in it.
const url = z.string().refine((value) => /^https?:\/\/[\w.:[\]-]+(?:\/[\w.:~+%/-]*)?$/.test(value), {
  error: "must be an http or https URL with no credentials or query",
  params: { secret: true },
});
const withoutSpaces = (fingerprint: string) => fingerprint.replaceAll(" ", "").toUpperCase();

export const packageSources = objectOf<PackageSourcesArgs>()({
  kubernetesUrl: input(url).prefault("https://pkgs.k8s.io/core:/stable:"),
  containerdUrl: input(url).prefault("https://download.docker.com/linux"),
  keyFingerprints: z
    .array(input(text((value) => /^[0-9A-F]{40}$/.test(withoutSpaces(value)), "40 hexadecimal digits")))
    .prefault([]),
}).prefault({});

export function packageValues(sources: pulumi.Unwrap<z.output<typeof packageSources>>) {
  return {
    "kubernetes-url": sources.kubernetesUrl.replace(/\/+$/, ""),
    "containerd-url": sources.containerdUrl.replace(/\/+$/, ""),
    "key-fingerprints": [...Object.values(OFFICIAL_KEYS), ...sources.keyFingerprints.map(withoutSpaces)],
  };
}
