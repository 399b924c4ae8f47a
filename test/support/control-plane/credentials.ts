import { generateKeyPairSync, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** The scheduler and the controllers get only what Kubernetes' own RBAC gives them. */
const users = {
  admin: "admin,admin,system:masters",
  scheduler: "system:kube-scheduler,scheduler",
  controllers: "system:kube-controller-manager,controllers",
  /** Has no rights until a test gives its group some. */
  officer: "officer,officer,risk-officers",
};
type User = keyof typeof users;

export type Credentials = ReturnType<typeof writeCredentials>;

export function writeCredentials(folder: string, serving?: { certificate: string; key: string }) {
  const secret = randomUUID();
  const token = (user: string) => `${user}-${secret}`;
  const write = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  // Unless they are given, the API server makes these two itself. The certificate file holds its CA too.
  const certificate = serving?.certificate ?? join(folder, "apiserver.crt");
  const key = serving?.key ?? join(folder, "apiserver.key");

  return {
    certificate,
    key,
    serviceAccountKey: write("service-account.key", privateKey.export({ type: "sec1", format: "pem" })),
    tokens: write(
      "tokens.csv",
      Object.entries(users)
        .map(([user, identity]) => `${token(user)},${identity}\n`)
        .join(""),
    ),
    kubeconfig(user: User, port: number, name = `${user}.kubeconfig`): string {
      const cluster = { server: `https://127.0.0.1:${port}`, "certificate-authority": certificate };
      return write(
        name,
        JSON.stringify({
          apiVersion: "v1",
          kind: "Config",
          clusters: [{ name: "test", cluster }],
          users: [{ name: user, user: { token: token(user) } }],
          contexts: [{ name: "test", context: { cluster: "test", user } }],
          "current-context": "test",
        }),
      );
    },
  };
}
