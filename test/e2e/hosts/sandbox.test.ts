import { existsSync } from "node:fs";
import { remote } from "@pulumi/command";
import { Engine, Sandbox } from "./support";

let host: Sandbox;
beforeAll(async () => {
  host = await Sandbox.start({ name: "one", files: { "/proc/cmdline": "quiet\n" }, standIns: { systemctl: "exit 3" } });
});
afterAll(() => host.stop());

it("keeps what a script does inside the sandbox", async () => {
  const paths = ["/etc/sandboxed", "/var/lib/sandboxed", "/run/sandboxed", "/usr/local/bin/sandboxed"];
  const script = `touch ${paths.join(" ")}; hostname; cat /proc/cmdline; systemctl is-active kubelet; echo $?`;
  expect((await host.run(script)).output).toBe("one\nquiet\n3\n");
  expect(paths.filter((path) => host.has(path) && !existsSync(path))).toEqual(paths);
  expect(host.calls()).toEqual(["systemctl is-active kubelet"]);
  expect(await host.run("[[ ! -w /usr/bin && ! -w /proc/sys/kernel/panic && ! -e /run/systemd ]]")).toSucceed();
});

it("runs commands when the engine and the provider would", async () => {
  const engine = new Engine({ one: host });
  const chain = (scripts: Record<string, string>) => () => {
    let dependsOn: remote.Command[] = [];
    for (const [name, stdin] of Object.entries(scripts)) {
      const args = { connection: { host: "one" }, create: "bash", update: "bash", delete: "true", stdin };
      dependsOn = [new remote.Command(name, args, { dependsOn })];
    }
  };
  const ran = async (scripts: Record<string, string>) =>
    (await engine.up(chain(scripts))).steps.map(({ action, name, exitCode }) => `${action} ${name} ${exitCode}`);

  expect(await ran({ a: "true", b: "false", c: "true" })).toEqual(["create a 0", "create b 1"]);
  expect(await ran({ a: "true", b: "true", c: "true" })).toEqual(["create b 0", "create c 0"]);
  expect(await ran({ a: "false" })).toEqual(["update a 1"]);
  expect(await ran({ a: ":" })).toEqual(["update a 0", "delete c 0", "delete b 0"]);
  expect(await ran({ a: ":" })).toEqual([]);
});
