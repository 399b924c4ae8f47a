import { Kind } from "../../lib/kubernetes/kinds";
import { isKind } from "../../lib/kubernetes/manifest";
import { Multimap } from "../../lib/util/multimap";
import { enforcementOf } from "../../lib/kubernetes/pod-security/levels";
import type { Project } from "../../policy-pack/config/project";
import type { Subject } from "../../policy-pack/engine/subject";

/**
 * Shares Namespace objects between projects, because a namespace's labels decide what its pods may do. Namespaces of
 * the working folder apply to every project. Another folder may describe another cluster, so its namespaces are shared
 * only if they enforce `restricted`.
 */
export class SharedNamespaces {
  private readonly shared = new Multimap<Subject>();
  /** For each project, the namespaces that it uses, and whether it declares them. */
  private readonly used = new Map<Project, Map<string, boolean>>();

  constructor(private readonly working: Project) {}

  add(subject: Subject, project: Project): void {
    const [manifest] = subject.contents.manifests;
    const used = this.used.get(project) ?? new Map<string, boolean>();
    this.used.set(project, used);
    const { name = "", namespace = "default" } = subject.identity;
    if (manifest && isKind(manifest, Kind.Namespace)) {
      used.set(name, true);
      if (project === this.working || enforcementOf(manifest).level === "restricted") this.shared.add(name, subject);
    } else if (!used.has(namespace)) used.set(namespace, false);
  }

  /**
   * Returns the namespaces that a project uses and does not declare. They report no findings, since their own project
   * checks them.
   */
  neededBy(project: Project): Subject[] {
    return [...(this.used.get(project) ?? [])]
      .flatMap(([name, isDeclared]) => (isDeclared ? [] : this.shared.get(name)))
      .map((subject) => ({ ...subject, isCopy: true, filter: () => () => undefined }));
  }
}
