// The check of comments, given comments that are wrong.
import { deploy } from "../unit/components/support/mocks";
import { argumentsOf } from "./support/argument-tree";
import { faultInComment } from "./support/check-comment";
import { observerOf } from "./support/observe-default";

test.each([
  ["another number", "StorageMigration", "timeoutSeconds", "Defaults to 1801.", "fills in 1800"],
  ["a number in words", "StorageMigration", "timeoutSeconds", "Defaults to half an hour.", "fills in 1800"],
  ["no default", "StorageMigration", "timeoutSeconds", "How long to wait.", "states no default"],
  ["no default, where nothing is filled in", "GpuClass", "hourlyPrice", "The price.", "states no default"],
  ["required, where there is a default", "GpuQuota", "tier", "Required with `grants`.", 'fills in "standard"'],
  ["another member of an enum", "GpuQuota", "mode", "Defaults to audit.", 'fills in "enforce"'],
  ["another value than the one after ??", "HardenedWorkload", "replicas", "Defaults to 3.", "replicas to 2"],
  ["none, where ?? gives a value", "HardenedWorkload", "replicas", "Defaults to none.", "replicas to 2"],
  [
    "another program's choice, where ?? gives a value",
    "VllmServer",
    "servedAs",
    "Defaults to vLLM's own choice.",
    "name=it",
  ],
  ["the opposite", "RegulatedNamespace", "installClaimGuard", "Defaults to false.", "leaving it out sets"],
  ["another component's value", "RegulatedNamespace", "quota.storage", 'Defaults to "10Ti".', 'fills in "500Gi"'],
  ["another figure", "RegulatedNamespace", "quota.requests", "Defaults to 16 cores and 32Gi.", "64Gi"],
  ["too few figures", "RegulatedNamespace", "quota.requests", "Defaults to 16 cores.", "64Gi"],
  ["figures out of order", "GpuMeter", "resources", "Defaults to 500m and 256Mi, and at most 50m and 128Mi.", "50m"],
  ["another version of an image", "OllamaServer", "image", "Defaults to the official 0.1.0.", "ollama/ollama"],
  ["Kubernetes' default for our own", "HardenedWorkload", "runAsUser", "Defaults to 0, as in Kubernetes.", "65532"],
  ["the resource's name", "TrustDomain", "namespace", "Defaults to the resource's name.", "leaving it out sets"],
])("a comment that states %s is a fault", async (_, component, path, description, fault) => {
  await deploy(() => undefined);
  const argument = argumentsOf(component).find((each) => each.path.join(".") === path);
  const seen = await observerOf(component)(argument);
  const commented = { ...argument, property: { ...argument.property, description } };
  expect(await faultInComment(component, commented, seen)).toContain(fault);
});
