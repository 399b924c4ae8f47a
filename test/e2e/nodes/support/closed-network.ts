import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { toolchain } from "../../../../tools/toolchain";
import { run, scratchFolder } from "../../../support";
import { writeCredentials } from "../../../support/control-plane/credentials";

/**
 * A real API server in a network namespace of its own, with stand-in kubelets at 10.0.0.0/24. Its node proxy takes no
 * loopback address, so the shared cluster cannot serve. No controller runs, and so a Node stays as a test wrote it.
 */
export async function startClosedCluster() {
  const folder = scratchFolder();
  const bin = await toolchain(["etcd", "kube-apiserver", "kubectl"]);
  const kubeconfig = writeCredentials(folder).kubeconfig("admin", 6443);
  const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
  const namespaces = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child"];
  const script = [process.execPath, join(__dirname, "closed-cluster.js"), bin, folder];
  const child = spawn("unshare", [...namespaces, ...script], { env: { PATH, HOME: folder } });
  const closed = once(child, "close");
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  await Promise.race([once(child.stdout, "data"), closed.then(() => Promise.reject(new Error(errors)))]);

  const enter = [`--target=${child.pid}`, "--user", "--preserve-credentials", "--net"];
  const inside = (program: string, args: readonly string[], options = {}) =>
    run("nsenter", [...enter, program, ...args], options);
  return {
    folder,
    kubeconfig,
    inside,
    kubectl: (args: readonly string[], input?: string) =>
      inside(join(bin, "kubectl"), [`--kubeconfig=${kubeconfig}`, `--cache-dir=${folder}/cache`, ...args], { input }),
    stop: () => (child.stdin.end(), closed),
  };
}
