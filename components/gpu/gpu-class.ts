import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { VENDORS, type GpuVendor } from "../../lib/kubernetes/dra/vendors";
import { Annotation } from "../../lib/contracts/labels";
import { parseArguments } from "../core/arguments/parse";
import { withCommonMetadata } from "../core/common-metadata";
import { after } from "../core/outputs";
import { gpuClassArgs, type GpuClassArgs, type GpuClassSettings } from "./gpu-class-args";
import { memoryWarning } from "./memory-warning";
import { selectorsOf } from "../pod/gpu/selectors";

/** A kind of GPU that workloads request by name. It is selected by vendor, product and memory, with no CEL to write. */
export class GpuClass extends pulumi.ComponentResource {
  /** The name of the DeviceClass, for a workload's `gpus.class`. */
  readonly name: pulumi.Output<string>;
  /** The vendor, for a workload's `gpus.vendor`. */
  readonly vendor: pulumi.Output<GpuVendor>;
  /** The DeviceClass. */
  readonly deviceClass: k8s.resource.v1.DeviceClass;

  constructor(name: string, args: GpuClassArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("GpuClass", name, gpuClassArgs, args);
    super("plimsoll:index:GpuClass", name, settings, withCommonMetadata(settings, opts));

    const { vendor, products, minMemory, minComputeCapability, migProfile, hourlyPrice } = settings;
    const wanted = pulumi.output({ vendor, products, minMemory, minComputeCapability, migProfile });
    const selectors = wanted.apply((resolved) => {
      const warning = memoryWarning(resolved);
      if (warning) void pulumi.log.warn(warning, this);
      return selectorsOf(resolved).map((expression) => ({ cel: { expression } }));
    });

    const className = settings.name ?? name;
    const annotations = hourlyPrice === undefined ? undefined : { [Annotation.hourlyPrice]: hourlyPrice };
    const deviceClass = new k8s.resource.v1.DeviceClass(
      name,
      {
        metadata: { name: className, annotations },
        spec: { selectors, config: configOf(settings), extendedResourceName: settings.extendedResourceName },
      },
      { parent: this },
    );

    this.name = after([deviceClass], className);
    this.vendor = pulumi.output(vendor);
    this.deviceClass = deviceClass;
    this.registerOutputs({ name: this.name, vendor: this.vendor });
  }
}

function configOf({ timeSlicing, mps, migProfile }: GpuClassSettings) {
  const mpsConfig = mps && {
    defaultActiveThreadPercentage: mps.threadPercent,
    defaultPinnedDeviceMemoryLimit: mps.memoryLimit,
    multiUser: mps.multiUser,
  };
  const sharing = mpsConfig
    ? { strategy: "MPS", mpsConfig }
    : timeSlicing && { strategy: "TimeSlicing", timeSlicingConfig: timeSlicing };
  const kind = migProfile === undefined ? "GpuConfig" : "MigDeviceConfig";
  const parameters = { apiVersion: "resource.nvidia.com/v1beta1", kind, sharing };
  return sharing && [{ opaque: { driver: VENDORS.nvidia.driver, parameters } }];
}
