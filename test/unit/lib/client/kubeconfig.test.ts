import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";
import { run } from "../../../../tools/run";
import { fakeApiServer } from "./support/api-server";

/** Returns the error of a GET. It runs in a child process, because Jest cannot load the kubeconfig library. */
async function errorWith(edit, respond = () => undefined) {
  const { folder, env, requests } = await fakeApiServer(respond);
  const file = join(folder, "kubeconfig");
  const kubeconfig = JSON.parse(readFileSync(file, "utf8"));
  await edit(kubeconfig, Number(env.KUBERNETES_SERVICE_PORT));
  writeFileSync(file, JSON.stringify(kubeconfig));
  const script = `require("./dist/lib/client/kubeconfig").connect({ kubeconfig: process.argv[1] })
    .then((client) => client.getText("/a", "*/*", 2000)).catch((error) => console.log(error.message))`;
  const { stdout } = await run(process.execPath, ["--eval", script, file], { cwd: checkout });
  return { message: stdout, requests };
}

it("gives up on a server that is silent behind a proxy", async () => {
  const proxy = createServer().unref();
  async function useProxy({ clusters }, port) {
    proxy.on("connect", (_, client) => {
      const server = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
      client.pipe(server).pipe(client);
      for (const socket of [client, server]) socket.on("error", () => undefined);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    clusters[0].cluster["proxy-url"] = `http://127.0.0.1:${proxy.address().port}`;
  }
  const { message, requests } = await errorWith(useProxy, () => new Promise(() => undefined));
  proxy.close();
  expect(requests).toHaveLength(1);
  expect(message).toMatch(/^Cannot reach the cluster "test" .* in 2 s/);
}, 60_000);

it("does not quote a credential plugin that prints a bare token", async () => {
  const { message } = await errorWith(({ users }) => {
    users[0].user = { exec: { command: "echo", args: ["hunter2"] } };
  });
  expect(message).toContain("the credential plugin did not print JSON");
  expect(message).not.toContain("hunter2");
}, 60_000);

it("does not quote a password in the server's URL", async () => {
  const addPassword = ({ clusters: [{ cluster }] }) => (cluster.server = cluster.server.replace("//", "//me:hunter2@"));
  const { message } = await errorWith(addPassword, () => new Promise(() => undefined));
  expect(message).toMatch(/^Cannot reach the cluster "test" at https:\/\/localhost/);
  expect(message).not.toContain("hunter2");
}, 60_000);
