import { BUILT_IN_APIS, apiLifecycle, existsIn, replacementApi } from "../../../../../lib/kubernetes/releases/apis";
import { NEWEST_MINOR, OLDEST_MINOR } from "../../../../../lib/kubernetes/version";

describe("apiLifecycle", () => {
  test.each([
    ["extensions/v1beta1", "Deployment", 16],
    ["extensions/v1beta1", "Ingress", 22],
    ["apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", 22],
    ["apiregistration.k8s.io/v1beta1", "APIService", 22],
    ["batch/v1beta1", "CronJob", 25],
    ["policy/v1beta1", "PodSecurityPolicy", 25],
    ["settings.k8s.io/v1alpha1", "PodPreset", 20],
    ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", 32],
    // Alpha versions that went sooner than their Go types say.
    ["networking.k8s.io/v1alpha1", "ServiceCIDR", 31],
    ["scheduling.k8s.io/v1alpha2", "PodGroup", 37],
    ["resource.k8s.io/v1beta1", "DeviceClass", 38],
  ])("%s %s goes in 1.%i", (apiVersion, kind, removed) => {
    expect(apiLifecycle(apiVersion, kind)).toMatchObject({ removed });
    expect(apiLifecycle(apiVersion, kind).configFile).toBeUndefined();
  });

  test("a removal that was scheduled for 1.38, and then withdrawn, does not count", () => {
    expect(existsIn(apiLifecycle("coordination.k8s.io/v1alpha2", "LeaseCandidate"), 38)).toBe(true);
  });

  test("a stable kind can be deprecated with no removal", () => {
    expect(apiLifecycle("v1", "Endpoints")).toMatchObject({ deprecated: 33, servedByDefault: true });
    expect(apiLifecycle("v1", "Endpoints").removed).toBeUndefined();
  });

  test("only stable versions and old betas are served without a flag", () => {
    expect(apiLifecycle("resource.k8s.io/v1", "DeviceClass")).toMatchObject({ introduced: 34, servedByDefault: true });
    expect(apiLifecycle("scheduling.k8s.io/v1beta1", "PodGroup").servedByDefault).toBe(false);
    expect(apiLifecycle("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema").servedByDefault).toBe(true);
  });

  test("configuration files are marked", () => {
    expect(apiLifecycle("kubeadm.k8s.io/v1beta3", "JoinConfiguration")).toMatchObject({
      removed: 37,
      configFile: true,
    });
  });

  test.each([
    ["gateway.networking.k8s.io/v1beta1", "Gateway"],
    ["networking.k8s.io/v1beta1", "Gateway"],
    ["example.com/v1beta1", "CronJob"],
    ["metrics.k8s.io/v1beta1", "PodMetrics"],
    ["admission.k8s.io/v1beta1", "AdmissionReview"],
    ["policy/v1beta1", "Eviction"],
    ["constructor", "__proto__"],
  ])("knows nothing of %s %s", (apiVersion, kind) => {
    expect(apiLifecycle(apiVersion, kind)).toBeUndefined();
  });
});

describe("replacementApi", () => {
  test.each([
    ["extensions/v1beta1", "Deployment", 37, "apps/v1"],
    ["extensions/v1beta1", "Ingress", 30, "networking.k8s.io/v1"],
    ["autoscaling/v2beta2", "HorizontalPodAutoscaler", 37, "autoscaling/v2"],
    ["events.k8s.io/v1beta1", "Event", 37, "events.k8s.io/v1"],
    ["resource.k8s.io/v1alpha2", "ResourceClaim", 31, "resource.k8s.io/v1alpha3"],
    ["resource.k8s.io/v1alpha2", "ResourceClaim", 33, "resource.k8s.io/v1beta2"],
    ["resource.k8s.io/v1alpha2", "ResourceClaim", 34, "resource.k8s.io/v1"],
    ["scheduling.k8s.io/v1alpha2", "PodGroup", 37, "scheduling.k8s.io/v1beta1"],
    ["kubeadm.k8s.io/v1beta2", "ClusterConfiguration", 30, "kubeadm.k8s.io/v1beta3"],
    ["kubeadm.k8s.io/v1beta2", "ClusterConfiguration", 31, "kubeadm.k8s.io/v1beta4"],
    ["apiserver.config.k8s.io/v1alpha1", "WebhookAdmission", 36, "apiserver.config.k8s.io/v1"],
    ["v1", "Pod", 37, "v1"],
    ["extensions/v1beta1", "PodSecurityPolicy", 37, undefined],
    ["certificates.k8s.io/v1", "PodCertificateRequest", 33, undefined],
    ["example.com/v1beta1", "CronJob", 37, undefined],
  ])("%s %s on 1.%i is %s", (apiVersion, kind, target, expected) => {
    expect(replacementApi(apiVersion, kind, target)).toBe(expected);
  });

  test("never advises an API that the target lacks", () => {
    for (let target = OLDEST_MINOR; target <= NEWEST_MINOR; target++) {
      const dead = BUILT_IN_APIS.filter(({ apiVersion, kind, renamedToKind }) => {
        const replacement = replacementApi(apiVersion, kind, target);
        return replacement && !existsIn(apiLifecycle(replacement, renamedToKind ?? kind), target);
      });
      expect(dead).toEqual([]);
    }
  });
});
