import { setTimeout as sleep } from "node:timers/promises";
import { cluster, lab, type LabGuest } from "../support";

const NODE_PORT = 30080;
const selector = { matchLabels: { app: "shop" } };

export function budget(minAvailable: number) {
  return {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "shop" },
    spec: { selector, minAvailable },
  };
}

const container = {
  name: "shop",
  image: lab.images.busybox,
  command: ["sh", "-c", "echo open >/tmp/index.html; echo started; exec httpd -f -p 8080 -h /tmp"],
  readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5, timeoutSeconds: 30, failureThreshold: 10 },
  // Time for every kube-proxy to stop sending to it.
  lifecycle: { preStop: { sleep: { seconds: 20 } } },
};

/** A web server with two replicas behind a NodePort, one of which must always be there. */
export async function openShop(): Promise<void> {
  const spread = {
    maxSkew: 1,
    topologyKey: "kubernetes.io/hostname",
    whenUnsatisfiable: "ScheduleAnyway",
    labelSelector: selector,
  };
  const pod = { containers: [container], terminationGracePeriodSeconds: 22, topologySpreadConstraints: [spread] };
  const items = [
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: "shop" },
      spec: { replicas: 2, selector, template: { metadata: { labels: selector.matchLabels }, spec: pod } },
    },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name: "shop" },
      spec: {
        type: "NodePort",
        selector: selector.matchLabels,
        ports: [{ port: 80, targetPort: 8080, nodePort: NODE_PORT }],
      },
    },
    budget(1),
  ];
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items })).toSucceed();
  expect(await cluster.kubectl(["rollout", "status", "deployment/shop", "--timeout=600s"])).toSucceed();
}

export async function askShop({ facts }: LabGuest): Promise<string> {
  const response = await fetch(`http://${facts.address}:${NODE_PORT}/`, { signal: AbortSignal.timeout(30_000) });
  return (await response.text()).trim();
}

/** Asks the shop through each node in turn, with no retry, for as long as the action takes. */
export async function whileAskingShop<T>(guests: LabGuest[], action: () => Promise<T>) {
  const answers: string[] = [];
  let isBusy = true;
  const asking = (async () => {
    while (isBusy) {
      const guest = guests[answers.length % guests.length];
      answers.push(
        await askShop(guest).catch((error) => `${new Date().toISOString()} ${guest.name}: ${error.cause ?? error}`),
      );
      await sleep(1000);
    }
  })();
  const result = await action().finally(() => (isBusy = false));
  await asking;
  return { result, requests: answers.length, failures: answers.filter((answer) => answer !== "open") };
}
