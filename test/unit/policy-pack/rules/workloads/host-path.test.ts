import { UNKNOWN } from "../../../../../lib/util/field";
import { hostPath } from "../../../../../policy-pack/rules/workloads/host-path";
import { object, pod, podWith, staticPod } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const volumes = (...paths) => ({ volumes: paths.map((path, index) => ({ name: `v${index}`, hostPath: { path } })) });
const mounting = (path, readOnly) =>
  podWith({ volumeMounts: [{ name: "v0", mountPath: "/host", readOnly }] }, volumes(path));
const PATH = "spec.volumes[0].hostPath.path";

ruleTable(hostPath, {
  passing: {
    "other volumes": { given: pod({ volumes: [{ name: "tmp", emptyDir: {}, hostPath: null }] }) },
    "the control plane's own files": {
      given: staticPod(volumes("/etc/kubernetes/pki", "/var/lib/etcd", "/etc/ssl/certs")),
    },
    "a PersistentVolume from a driver": {
      given: object("v1", "PersistentVolume", { spec: { csi: { driver: "example.com" } } }),
    },
  },
  failing: {
    "the root, even read-only": { given: mounting("/", true), finds: mandatory(PATH, { message: "root" }) },
    "the root in disguise": { given: mounting("/data/..//", true), finds: mandatory(PATH, { message: "root" }) },
    "the root in a static pod": { given: staticPod(volumes("/")), finds: mandatory(PATH) },
    "a runtime socket": {
      given: mounting("/var/run/docker.sock", true),
      finds: mandatory(PATH, { message: "socket" }),
    },
    "a folder above a runtime socket": { given: mounting("/run", true), finds: mandatory(PATH, { message: "socket" }) },
    "the kubelet's folder": {
      given: mounting("/var/lib/kubelet", true),
      finds: mandatory(PATH, { message: "credentials" }),
    },
    "one of the cluster's keys": {
      given: mounting("/etc/kubernetes/pki/ca.key", true),
      finds: mandatory(PATH, { message: "credentials" }),
    },
    "a writable system folder": { given: mounting("/etc/cron.d"), finds: mandatory(PATH, { message: "writable" }) },
    "a read-only system folder as good practice": { given: mounting("/lib/modules", true), finds: advisory(PATH) },
    "the time zone as good practice": { given: mounting("/etc/localtime"), finds: advisory(PATH) },
    "a folder that only starts like a system one as good practice": {
      given: mounting("/etcd-backup"),
      finds: advisory(PATH),
    },
    "any hostPath under the regulated profile": {
      given: mounting("/var/log", true),
      settings: { profile: "regulated" },
      finds: mandatory(PATH),
    },
    "a PersistentVolume on the root": {
      given: object("v1", "PersistentVolume", { spec: { hostPath: { path: "/" } } }),
      finds: mandatory("spec.hostPath.path"),
    },
    "an unknown path, and the bad one after it": {
      given: pod(volumes(UNKNOWN, "/")),
      finds: [mandatory("spec.volumes[1].hostPath.path"), undetermined(PATH)],
    },
  },
});
