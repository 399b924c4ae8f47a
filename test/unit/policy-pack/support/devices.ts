import { object } from "./objects";

const DRA = "resource.k8s.io/v1";

export const selectors = (...expressions) => expressions.map((expression) => ({ cel: { expression } }));
export const deviceClass = (...expressions) =>
  object(DRA, "DeviceClass", { spec: { selectors: selectors(...expressions) } });
export const taintRule = (deviceSelector) => object(DRA, "DeviceTaintRule", { spec: { deviceSelector } });

/** Its one request is at `REQUEST`. */
export const claim = (exactly) =>
  object(DRA, "ResourceClaim", { spec: { devices: { requests: [{ name: "gpu", exactly }] } } });
export const REQUEST = "spec.devices.requests[0].exactly";

export const claimTemplate = (request, apiVersion = DRA) =>
  object(apiVersion, "ResourceClaimTemplate", {
    spec: { spec: { devices: { requests: [{ name: "gpu", ...request }] } } },
  });
