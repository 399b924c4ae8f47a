import { commandLinesOfScript, NAMES_FLAGS } from "../../../lib/kubernetes/command-lines";
import { textOf } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { isGeneralPurpose } from "./kindless";

/** What the rules look for in a script, beside flags and the files that it writes. */
const READ_BY_RULES =
  /\bGRUB_CMDLINE_LINUX|unified_cgroup_hierarchy=|\b(?:kubelet|containerd(?:\.io)?)[=-]["']?\d|containerd\/releases\/|\bINSTALL_(?:K3S|RKE2)_(?:VERSION|CHANNEL)=/;

/** Whether there is anything for a rule in these contents. Scripts and user data often set up other things only. */
export function concernsKubernetes({ manifests, commandLines, scripts, unreadable }: Contents): boolean {
  return (
    commandLines.length + unreadable.length > 0 ||
    !manifests.every(isGeneralPurpose) ||
    scripts.some(
      (script) =>
        [NAMES_FLAGS, READ_BY_RULES].some((sign) => sign.test(textOf(script.raw))) ||
        commandLinesOfScript(script).length > 0,
    )
  );
}
