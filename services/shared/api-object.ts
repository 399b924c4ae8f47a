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
