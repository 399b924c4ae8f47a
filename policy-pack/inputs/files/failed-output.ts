import { apiLifecycle } from "../../../lib/kubernetes/releases/apis";
import { isMap, textOf } from "../../../lib/util/field";

const LFS_POINTER = "this is a Git LFS pointer, and not the file itself. Run `git lfs pull`.";
const NOT_OBJECTS =
  "this is a program's message or plain text, where Kubernetes objects should be. Check the command that wrote it.";
/** What `curl` saves when a server refuses: a web page, or a line such as `404: Not Found`. */
const WEB_PAGE = /^<(?:!doctype html|html)\b/i;
const HTTP_ERROR_KEY = /^[45]\d\d$/;
/** How Helm, kubectl, kustomize and Git begin an error, which YAML reads as a key. */
const ERROR_KEY = /^(?:[Ee]rror|ERROR|fatal|Error from server.*|Unable to connect to the server)$/;

/** Returns a message if the value is what a failed download or command writes in place of objects. */
export function failureIn(
  value: unknown,
  { isNamed, file = "" }: { readonly isNamed?: boolean; readonly file?: string },
): string | undefined {
  if (typeof value === "string") {
    if (value.startsWith("version https://git-lfs.github.com/spec/")) return LFS_POINTER;
    return (isNamed && value !== "" && !value.startsWith("${")) || WEB_PAGE.test(value) ? NOT_OBJECTS : undefined;
  }
  if (!isMap(value)) return undefined;
  if (value.apiVersion === "v1" && value.kind === "Status") return NOT_OBJECTS;
  const keys = Object.keys(value);
  const isError = (key: string) =>
    key !== "apiVersion" &&
    key !== "kind" &&
    typeof value[key] === "string" &&
    (ERROR_KEY.test(key) || HTTP_ERROR_KEY.test(key));
  if (!keys.some(isError)) return undefined;
  // A folder also holds translations and test data, which may well have such a key.
  const isBuiltIn = apiLifecycle(textOf(value.apiVersion), textOf(value.kind)) !== undefined;
  return isNamed || isBuiltIn || (keys.length === 1 && !/\.json$/i.test(file)) ? NOT_OBJECTS : undefined;
}
