import { clusterIn } from "../../../../tools/demo/kubeconfig";
import { useSandbox } from "../sandbox";

const sandbox = useSandbox();
const twoClusters = `
clusters:
  - { name: a, cluster: { server: "https://a.example" } }
  - { name: b, cluster: { server: "https://b.example" } }
contexts:
  - { name: live, context: { cluster: a } }
  - { name: lab, context: { cluster: b } }
`;

it("follows the current context", () => {
  const kubeconfig = sandbox.write("config", `${twoClusters}current-context: lab`);
  expect(clusterIn(kubeconfig)).toEqual({ kubeconfig, context: "lab", server: "https://b.example" });
});

it("does not pick a context for the user", () => {
  expect(() => clusterIn(sandbox.write("config", twoClusters))).toThrow("config use-context NAME");
});

it("refuses a missing file, and one that is something else", () => {
  expect(() => clusterIn(sandbox.path("absent"))).toThrow("(ENOENT). Check the path");
  expect(() => clusterIn(sandbox.write("pod.yaml", "kind: Pod"))).toThrow("is not a kubeconfig");
});

it("does not quote a broken file, which may hold a token", () => {
  expect(() => clusterIn(sandbox.write("config", "token: [hunter2"))).toThrow(/^(?!.*hunter2).*not valid YAML/s);
});
