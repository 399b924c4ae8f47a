import { serviceDnsNameOf } from "../../lib/contracts/identity";
import type { Pod, Service } from "./api/objects";

/**
 * Returns the names that cluster DNS gives the pod through the Services of its namespace. Shorter forms are left out,
 * because `<service>.<namespace>` could be a domain that someone else owns.
 */
export function dnsNamesOf(pod: Pod, services: readonly Service[], clusterDomain: string): string[] {
  const { hostname, subdomain } = pod.spec;
  return services
    .filter((service) => selects(service, pod))
    .flatMap(({ metadata, spec }) => {
      const name = serviceDnsNameOf(metadata.name, metadata.namespace ?? "");
      const namesEachPod = spec.clusterIP === "None" && subdomain === metadata.name;
      return namesEachPod && hostname ? [name, `${hostname}.${name}`] : [name];
    })
    .flatMap((name) => [name, `${name}.${clusterDomain}`])
    .sort();
}

function selects({ spec }: Service, { metadata }: Pod): boolean {
  const selector = Object.entries(spec.selector ?? {});
  if (selector.length === 0 || spec.type === "ExternalName") return false;
  return selector.every(([key, value]) => metadata.labels?.[key] === value);
}
