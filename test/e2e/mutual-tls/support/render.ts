import { HardenedWorkload } from "../../../../index";
import { minimalContainer } from "../../../unit/components/support/examples";
import { deploy, type Json } from "../../../unit/components/support/mocks";
import { TRUST_DOMAIN } from "./authority";

/** The pod and the ConfigMap that a HardenedWorkload in the namespace "risk" declares. */
export async function render(name: string, { container, ...args }: Json) {
  const common = { namespace: "risk", trustDomain: TRUST_DOMAIN, container: { ...minimalContainer, ...container } };
  const run = await deploy(() => new HardenedWorkload(name, { ...common, ...args }));
  return { spec: run.one("Deployment").spec.template.spec, configMap: run.one("ConfigMap") };
}
