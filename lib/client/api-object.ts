export type StringMap = Readonly<Record<string, string>>;

export interface ApiObject {
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly uid: string;
    readonly resourceVersion: string;
    readonly labels?: StringMap;
    readonly annotations?: StringMap;
  };
}

/** A ConfigMap or a Secret. */
export interface DataObject extends ApiObject {
  readonly data?: StringMap;
}

/** The path of a resource of the core API group, such as "pods" or "secrets/NAME". */
export function namespacedPath(namespace: string, resource: string): string {
  return `/api/v1/namespaces/${namespace}/${resource}`;
}
