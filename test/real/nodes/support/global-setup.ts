import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { describeCluster } from "./namespaces";

/** Points the e2e helpers at the cluster that main.ts started. */
export default function setUp(): void {
  const folder = process.env.NODES_CLUSTER;
  if (!folder)
    throw new Error(
      "These tests run inside their cluster's namespaces. Use `npm run test:nodes`, `test:hosts` or `test:ai`.",
    );
  process.env.E2E_CLUSTER = describeCluster(folder).controlPlane;
  process.env.E2E_SCRATCH = mkdtempSync(join(folder, "scratch-"));
}
