import { nativeSidecar } from "../../../../../policy-pack/rules/workloads/native-sidecar";
import { container, object, pod } from "../../support/objects";
import { advisory, mandatory, ruleTable } from "../../support/rule-table";

const beside = (fields) => pod({ containers: [container(), container({ name: "helper", ...fields })] });
const probe = { readinessProbe: { tcpSocket: { port: 8200 } } };

ruleTable(nativeSidecar, {
  passing: {
    "a native sidecar with a probe": {
      given: pod({ initContainers: [container({ image: "fluent/fluent-bit:4", restartPolicy: "Always", ...probe })] }),
    },
    "a log shipper on its own": { given: pod({ containers: [container({ image: "fluent/fluent-bit:4" })] }) },
    "a node agent with its reloader": {
      given: object("apps/v1", "DaemonSet", { spec: { template: beside({ image: "fluent/fluent-bit:4" }) } }),
    },
    "a Vault server beside another program": { given: beside({ image: "hashicorp/vault:2.0", args: ["server"] }) },
    "two applications": { given: beside({}) },
  },
  failing: {
    "a Vault agent": {
      given: beside({ image: "hashicorp/vault:2.0", args: ["agent"] }),
      finds: advisory("spec.containers[1]"),
    },
    "a proxy from a mirror": {
      given: beside({ image: "mirror.example.com/istio/proxyv2:1.28" }),
      finds: advisory("spec.containers[1]"),
    },
    "a container that calls itself a sidecar": {
      given: beside({ name: "log-sidecar" }),
      finds: advisory("spec.containers[1]"),
    },
    "a probe on a plain init container": {
      given: pod({ initContainers: [container(probe)] }),
      finds: mandatory("spec.initContainers[0].readinessProbe"),
    },
  },
});
