import { checkout, cluster, pulumiProject } from "../../support";
import { output, recordHistory, succeeded } from "./helpers";

const program = `
name: test
runtime: yaml
plugins:
  providers:
    - name: plimsoll
      path: ${JSON.stringify(checkout)}
resources:
  treasury:
    type: plimsoll:RegulatedNamespace
    properties:
      owner: treasury-engineering
      businessService: liquidity
      criticality: important
      dataClassification: confidential
      quota: { pods: 12 }
      access: { viewers: [auditors] }
      cluster: { featureGates: {} } # No default in the schema may take the place of the stack's version.
  rates:
    type: plimsoll:HardenedWorkload
    properties:
      namespace: \${treasury.name}
      container:
        image: registry.example.com/rates:1
        resources: { requests: { cpu: 100m, memory: 64Mi } }
        ports: [{ name: http, port: 8080 }]
        env: { NAMESPACE: "\${treasury.name}" }
        secretEnv: { PLAIN: plain-password, MARKED: { "fn::secret": marked-password } }
      sidecars:
        - name: agent
          image: registry.example.com/agent:1
          resources: { requests: { cpu: 10m, memory: 16Mi } }
  quotes:
    type: plimsoll:HardenedWorkload
    properties:
      namespace: \${treasury.name}
      container:
        image: registry.example.com/quotes:1
        resources: { requests: { cpu: 100m, memory: 64Mi } }
        ports: [{ name: http, port: 8080 }]
      commonLabels: { team: treasury }
      allowFrom: [{ podLabels: "\${rates.podLabels}" }]
      allowTo:
        - ports: [8080]
          # The id, and so this whole map, is unknown at preview.
          podLabels: { "fn::select": [0, [{ app: later }, { app: "\${rates.deployment.id}" }]] }
outputs:
  host: \${rates.host}
  replicas: \${rates.deployment.spec.replicas}
`;

test("a Pulumi YAML program uses both components through the plugin", async () => {
  const config = { "plimsoll:cluster": { version: "1.36" } };
  const project = await pulumiProject({ files: { "Pulumi.yaml": program }, cluster, config });
  // The policy of quotes reads the Deployment of rates, and so must come after those pods.
  const history = await recordHistory((name) => !name.startsWith("quotes"));
  try {
    succeeded(await project.up());

    expect(await project.outputs()).toEqual({ host: "rates.treasury.svc", replicas: 2 });
    const policy = await cluster.get("networkpolicy", "quotes", "-n", "treasury");
    expect(policy.metadata.labels.team).toBe("treasury");
    expect(policy.spec.ingress[0].from).toEqual([{ podSelector: { matchLabels: { "plimsoll/workload": "rates" } } }]);
    expect(policy.spec.egress.at(-1).to).toEqual([{ podSelector: { matchLabels: { app: "later" } } }]);
    expect((await cluster.get("namespace", "treasury")).metadata.labels).toMatchObject({
      "plimsoll/criticality": "important",
      "pod-security.kubernetes.io/enforce-version": "v1.36",
    });
    expect((await cluster.get("resourcequota", "quota", "-n", "treasury")).spec.hard).toMatchObject({
      pods: "12",
      "requests.storage": "500Gi",
    });
    expect((await cluster.get("deployment", "rates", "-n", "treasury")).status.readyReplicas).toBe(2);
    expect(JSON.stringify(await project.state())).not.toMatch(/(plain|marked)-password/);
  } finally {
    succeeded(await project.destroy("--skip-preview"));
  }

  // The order of creation and deletion survives the plugin's boundary.
  const [added, deleted] = await Promise.all([history("ADDED", "treasury"), history("DELETED", "treasury")]);
  expect(Math.max(...added.policies)).toBeLessThan(Math.min(...added.pods));
  expect(Math.max(...deleted.pods)).toBeLessThan(Math.min(...deleted.policies));
});

test("a fault in its arguments reaches the user", async () => {
  const source = program.replace("treasury-engineering", "treasury@example.com");
  const preview = await (await pulumiProject({ files: { "Pulumi.yaml": source } })).preview();
  expect(preview.exitCode).not.toBe(0);
  expect(output(preview)).toMatch(/owner must be at most 63 letters.*\(got "treasury@example.com"\) \[invalid-value\]/);
});
