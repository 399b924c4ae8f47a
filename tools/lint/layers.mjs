/**
 * Each folder, and the other folders that it may import. docs/architecture.md shows the same table, and a test compares
 * the two. Stacks import the package by name, as users do.
 */
export const LAYERS = {
  "lib/util": [],
  "lib/kubernetes": ["lib/util"],
  "lib/contracts": ["lib/util", "lib/kubernetes"],
  "lib/client": ["lib/util", "lib/kubernetes", "lib/contracts"],
  components: ["lib/util", "lib/kubernetes", "lib/contracts"],
  plugin: ["lib/util", "index.ts"],
  "policy-pack": ["lib"],
  services: ["lib"],
  operations: ["lib", "policy-pack"],
  cli: ["lib", "policy-pack", "operations"],
  stacks: [],
};
