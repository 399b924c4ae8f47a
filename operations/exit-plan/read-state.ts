import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Field } from "../../lib/util/field";
import { parseJson } from "../../lib/util/json";
import { decodeText } from "../../lib/util/yaml/decode";
import { UsageError, messageOf } from "../../lib/util/errors";
import { PulumiProject } from "../pulumi/project";

export interface StateOptions {
  readonly stack?: string;
  readonly cwd?: string;
  /** The stream that the file "-" stands for. */
  readonly stdin?: AsyncIterable<Buffer>;
}

/** Reads the deployment of a stack, or of a file that `pulumi stack export` wrote. */
export async function readState(file: string | undefined, { stack, cwd, stdin }: StateOptions): Promise<Field> {
  if ((file === undefined) === (stack === undefined))
    throw new UsageError("Give either --stack, or a file that `pulumi stack export` wrote.");
  const deployment =
    file === undefined ? await new PulumiProject(stack ?? "", { cwd }).state() : await readExport(file, stdin);
  if (deployment.get("resources").items().length > 0) return deployment;
  throw new UsageError("The stack has no resources. Run `pulumi up` first.");
}

async function readExport(file: string, stdin: StateOptions["stdin"]): Promise<Field> {
  const bytes = await (file === "-" && stdin ? buffer(stdin) : readFile(file)).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${file}: ${messageOf(error)}`);
  });
  const root = Field.root(parseJson(decodeText(bytes)));
  // The files of a self-managed backend use `checkpoint.latest`.
  const deployment = [root.get("deployment"), root.get("checkpoint", "latest")].find((part) => part.isPresent);
  if (!deployment)
    throw new UsageError(
      `${file === "-" ? "The input" : file} is not a stack's state. Make it with \`pulumi stack export\`.`,
    );
  return deployment;
}
