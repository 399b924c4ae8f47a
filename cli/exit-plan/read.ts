import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Field } from "../../kubernetes/field";
import { parseJson } from "../../kubernetes/json";
import { decodeText } from "../../kubernetes/yaml/decode";
import { CannotRun, messageOf } from "../../policy-pack/cannot-run";
import { PulumiProject } from "../pulumi/project";

export interface StateOptions {
  readonly stack?: string;
  readonly cwd?: string;
}

/** The deployment of a stack, or of a file that `pulumi stack export` wrote. */
export async function readState(file: string | undefined, { stack, cwd }: StateOptions): Promise<Field> {
  if ((file === undefined) === (stack === undefined))
    throw new CannotRun("Give either --stack, or a file that `pulumi stack export` wrote.");
  const deployment =
    file === undefined ? await new PulumiProject(stack ?? "", { cwd }).state() : await exportedTo(file);
  if (deployment.get("resources").items().length > 0) return deployment;
  throw new CannotRun("The stack has no resources. Run `pulumi up` first.");
}

async function exportedTo(file: string): Promise<Field> {
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file)).catch((error: unknown) => {
    throw new CannotRun(`Cannot read ${file}: ${messageOf(error)}`);
  });
  const root = Field.root(parseJson(decodeText(bytes)));
  // A self-managed backend's own files have the second shape.
  const deployment = [root.get("deployment"), root.get("checkpoint", "latest")].find((part) => part.isPresent);
  if (!deployment)
    throw new CannotRun(
      `${file === "-" ? "The input" : file} is not a stack's state. Make it with \`pulumi stack export\`.`,
    );
  return deployment;
}
