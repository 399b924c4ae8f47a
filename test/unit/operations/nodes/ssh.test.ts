import { readFileSync } from "node:fs";
import { auditHost } from "../../../../operations/nodes/ssh";
import { useSandbox } from "../../tools/sandbox";

const { path, script } = useSandbox();

test("ssh never prompts, forwards nothing, and leaves the check of host keys as the user set it", async () => {
  script("bin/ssh", `printf '%s\\n' "$@" > "${path("arguments")}"`);
  const member = { name: "worker.invalid", pool: "a", node: undefined, record: undefined };
  await auditHost(member, { ssh: true, sshByName: true, timeout: 120 });

  const audit = "/usr/local/sbin/plimsoll-node audit";
  expect(readFileSync(path("arguments"), "utf8").trim().split("\n")).toEqual([
    ...["-o", "BatchMode=yes", "-o", "RequestTTY=no", "-o", "RemoteCommand=none"],
    ...["-o", "ForwardAgent=no", "-o", "ForwardX11=no", "-o", "ClearAllForwardings=yes"],
    ...["-o", "ConnectTimeout=30", "--", "worker.invalid"],
    `sh -c 'if [ "$(id -u)" = 0 ]; then ${audit}; else sudo -n ${audit}; fi'`,
  ]);
});
