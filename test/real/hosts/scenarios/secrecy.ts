import { lab } from "../support";
import type { Stack } from "./stack";

const BOOTSTRAP_TOKEN = /\b[a-z0-9]{6}\.[a-z0-9]{16}\b/;

/** No token or key is in what Pulumi has printed so far, or in the stack's state as it is stored. */
export async function expectNoSecretShown(stack: Stack, ...others: string[]): Promise<void> {
  const revealed = (await stack.project.pulumi("stack", "export", "--show-secrets")).stdout;
  const secrets = [lab.clientKey.privateKey.split("\n")[3], ...others];
  // Or this would pass by looking for the wrong thing.
  for (const secret of secrets) expect(revealed).toContain(secret);

  for (const text of [stack.transcript, JSON.stringify(await stack.project.state())]) {
    expect(BOOTSTRAP_TOKEN.exec(text)?.[0]).toBeUndefined();
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
  }
}
