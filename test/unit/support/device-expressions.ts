const OURS = "device.attributes['gpu.nvidia.com']";
const MEMORY = "device.capacity['gpu.nvidia.com'].memory";

/** What each gives for an H100, or how it fails. An e2e test holds the real scheduler to the same. */
export const EXPRESSIONS: [string, boolean | "missing" | "failed"][] = [
  [`${OURS}.productName.matches('(?i)h100')`, true],
  [`${MEMORY}.isGreaterThan(quantity('80G')) && ${MEMORY}.isLessThan(quantity('80Gi'))`, true],
  [`${MEMORY} == quantity('83516416Ki')`, true],
  [
    `${OURS}.cudaComputeCapability.major() == 9 && ${OURS}.cudaComputeCapability.isGreaterThan(semver('9.0.0-rc.1'))`,
    true,
  ],
  [`${OURS}.cudaComputeCapability.compareTo(semver('10.0.0')) >= 0`, false],
  [`cel.bind(gpu, ${OURS}, gpu.type == 'gpu' && !('profile' in gpu))`, true],
  [`${OURS}.?profile.orValue('none') == 'none'`, true],
  ["device.attributes['resource.kubernetes.io'].numaNode == 0", true],
  ["has(device.attributes['gpu.amd.com'].type)", false],
  ["'gpu.amd.com' in device.attributes", false],
  [`has(${OURS}.type) && !has( (${OURS}) . profile ) && has(device.driver)`, true],
  [`${OURS}.profile == '1g.10gb' && ${OURS}.type == 'mig'`, false],
  [`${OURS}.profile == '1g.10gb'`, "missing"],
  ["device.capacity['gpu.amd.com'].memory.isGreaterThan(quantity('1Gi'))", "missing"],
  [`${MEMORY}.isGreaterThan(quantity('70 GB'))`, "failed"],
  [`${OURS}.cudaComputeCapability.isGreaterThan(semver('8.0'))`, "failed"],
];
