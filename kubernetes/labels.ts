/** What components write on objects and rules read back. These names are API: see docs/labels.md. */
export const Label = {
  owner: "plimsoll/owner",
  businessService: "plimsoll/business-service",
  criticality: "plimsoll/criticality",
  dataClassification: "plimsoll/data-classification",
} as const;

export const Annotation = {
  /** On a pod template that shares the host's user namespace: why it has to. */
  hostUsersReason: "plimsoll/host-users-reason",
} as const;
