// Read from Git's files, since running Git in an untrusted repository may run its code.
import { join, resolve } from "node:path";
import { peekText } from "../../../lib/util/yaml/peek-file";

export interface Checkout {
  readonly remotes: readonly string[];
  /** The branch that is checked out and the default branch, as far as Git has recorded them. */
  readonly branches: readonly string[];
}

export function checkoutAt(root: string): Checkout {
  // In a linked work tree or a submodule, .git is a file that names the real folder.
  const own = resolve(root, /^gitdir: (.+)/.exec(peekText(join(root, ".git")))?.[1] ?? ".git");
  const common = resolve(own, peekText(join(own, "commondir")).trim());
  const remotes = peekText(join(common, "config"))
    .split(/^\s*\[/m)
    .flatMap((section) =>
      section.startsWith("remote ") ? [...section.matchAll(/^[ \t]*url[ \t]*=[ \t]*"?([^\s"]+)/gm)] : [],
    )
    .map(([, url = ""]) => url);
  const branches = [join(own, "HEAD"), join(common, "refs/remotes/origin/HEAD")].flatMap(
    (file) => /^ref: refs\/(?:heads|remotes\/origin)\/(\S+)/.exec(peekText(file))?.[1] ?? [],
  );
  return { remotes, branches };
}
