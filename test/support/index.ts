export { checkout, copyCheckout, plimsollCommand, policyPack, releaseCheckout } from "../../tools/checkout";
export { mustRun, run, type Result } from "../../tools/run";
export { cluster, startCluster, type Cluster, type Json } from "./cluster";
export { program } from "./programs";
export { pulumiProject, readManifests, type Operation, type Project } from "./project";
export { scratchFolder, writeFiles } from "./scratch";
