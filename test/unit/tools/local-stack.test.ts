import { LocalStack, type Destination } from "../../../tools/local-stack";
import { useSandbox } from "./sandbox";

const sandbox = useSandbox();

/** The environment that the CLI is given. */
async function environment(destination: Destination): Promise<string> {
  sandbox.write("project/Pulumi.yaml", "name: test");
  sandbox.write("home/Pulumi.test.yaml", "encryptionsalt: salt");
  sandbox.script("bin/pulumi", "/usr/bin/env");
  const [project, home, bin] = ["project", "home", "bin"].map(sandbox.path);
  const stack = await LocalStack.open({ project, home, bin, stack: "test", destination, passphrase: "" });
  return (await stack.operate(["up"])).stdout;
}

it("keeps the user's cluster, account and settings from the CLI", async () => {
  const ambient = [
    "KUBECONFIG",
    "KUBERNETES_SERVICE_HOST",
    "PULUMI_ACCESS_TOKEN",
    "PULUMI_BACKEND_URL",
    "PLIMSOLL_CONFIG",
  ];
  for (const name of ambient) process.env[name] = "production";
  const env = await environment({ renderTo: sandbox.path("rendered") });
  expect(env).not.toContain("production");
  expect(env).toContain(`KUBECONFIG=${sandbox.path("home/no-cluster.kubeconfig")}\n`);
});

it("gives explicit providers the chosen cluster too", async () => {
  expect(await environment({ kubeconfig: "/chosen" })).toContain("KUBECONFIG=/chosen\n");
});
