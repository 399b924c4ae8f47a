// kustomize's `namespace`, applied here so that one build serves every namespace and a plain folder needs no build.
import { valueAt } from "../../../lib/util/field";
import { listAt, textAt } from "../../../lib/util/raw-values";
import { isClusterScoped } from "../object-subject";
import { merged, namesOf, withValue, type SourceObject, type Values } from "./objects";

/** Moves the objects to a namespace, with the references between them. A Namespace among them is renamed. */
export function withTargetNamespace(objects: readonly SourceObject[], namespace: string): readonly SourceObject[] {
  if (namespace === "") return objects;
  const moved = new Set(
    objects.flatMap(({ value }) => {
      const { name, namespace: from } = namesOf(value);
      return ["", from || "default"].map((as) => `${textAt(value, "kind")}/${as}/${name}`);
    }),
  );
  const isMoved = (kind: string, reference: unknown) =>
    moved.has(`${kind}/${textAt(reference, "namespace")}/${textAt(reference, "name")}`);

  function subjectIn(subject: unknown): unknown {
    const isOurs = textAt(subject, "name") === "default" || isMoved("ServiceAccount", subject);
    return isOurs && textAt(subject, "kind") === "ServiceAccount" ? { ...(subject as Values), namespace } : subject;
  }

  function webhookIn(webhook: unknown): unknown {
    const isOurs = isMoved("Service", valueAt(webhook, ["clientConfig", "service"]));
    return isOurs ? merged(webhook as Values, { clientConfig: { service: { namespace } } }) : webhook;
  }

  function changesTo(value: Values): Values {
    const kind = textAt(value, "kind");
    if (kind === "Namespace") return { metadata: { name: namespace } };
    const isBinding = kind.endsWith("RoleBinding") && Array.isArray(value.subjects);
    const hasWebhooks = kind.endsWith("WebhookConfiguration") && Array.isArray(value.webhooks);
    return {
      ...(!isClusterScoped(kind) && value.metadata !== undefined && { metadata: { namespace } }),
      ...(isBinding && { subjects: listAt(value, "subjects").map(subjectIn) }),
      ...(hasWebhooks && { webhooks: listAt(value, "webhooks").map(webhookIn) }),
      ...(kind === "APIService" && textAt(value, "spec", "service", "name") && { spec: { service: { namespace } } }),
    };
  }

  return objects.map((object) => withValue(object, merged(object.value, changesTo(object.value))));
}
