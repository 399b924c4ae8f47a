// Usage: node closed-cluster.js BIN FOLDER, as root of a new network namespace. It ends when its input does.
// Runs etcd and the API server, and answers as the kubelet at ADDRESS with FOLDER/configz/ADDRESS or FOLDER/metrics/ADDRESS.
const { execFile, execFileSync, spawn } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");
const { createServer } = require("node:https");
const { join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");

const [bin, folder] = process.argv.slice(2);
process.chdir(folder);
process.stdin.on("end", () => process.exit()).resume();

function start(name, flags) {
  let log = "";
  const child = spawn(join(bin, name), flags, { stdio: ["ignore", "ignore", "pipe"] });
  child.stderr.on("data", (text) => (log = (log + text).slice(-2000)));
  child.on("close", () => (console.error(`${name} ended:\n${log}`), process.exit(1)));
}

async function untilReady() {
  const ask = ["--kubeconfig=admin.kubeconfig", "get", "--raw=/readyz"];
  for (const deadline = Date.now() + 120_000; ; await sleep(400)) {
    try {
      return await promisify(execFile)(join(bin, "kubectl"), ask);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function main() {
  execFileSync("ip", ["link", "set", "lo", "up"]);
  execFileSync("ip", ["address", "add", "10.0.0.1/24", "dev", "lo"]);
  start("etcd", ["--unsafe-no-fsync"]);
  start("kube-apiserver", [
    "--etcd-servers=http://127.0.0.1:2379",
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    "--cert-dir=.",
    "--token-auth-file=tokens.csv",
    "--authorization-mode=RBAC",
    "--disable-admission-plugins=ServiceAccount",
    "--kubelet-preferred-address-types=InternalIP",
    "--service-cluster-ip-range=10.96.0.0/16",
    "--service-account-issuer=https://kubernetes.default.svc",
    "--service-account-key-file=service-account.key",
    "--service-account-signing-key-file=service-account.key",
  ]);
  await untilReady();

  const tls = { cert: readFileSync("apiserver.crt"), key: readFileSync("apiserver.key") };
  createServer(tls, ({ url, socket }, response) => {
    const file = join(url.slice(1), socket.localAddress);
    if (["/configz", "/metrics"].includes(url) && existsSync(file)) response.end(readFileSync(file));
    else socket.destroy();
  }).listen(10250, "0.0.0.0", () => console.log("ready"));
}

void main();
