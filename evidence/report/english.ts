import { plural } from "../../kubernetes/wording";

export const ENGLISH = {
  code: "en",
  locale: "en-GB",
  changeReport: "Change record",
  incidentReport: "Incident timeline",
  unknown: "Not known",
  andMore: (count: number) => `and ${count} more, listed in the record`,

  status: {
    planned: ["Not applied", "This change is planned, and waits for an approval."],
    approved: ["Not applied", "This change is approved, but has not been carried out yet."],
    rejected: ["Rejected", "An approver refused this change, and it has not been carried out."],
    unfinished: [
      "Not finished",
      "The change was begun, and no end has been recorded. It is still running, or was cut short.",
    ],
    failed: ["Failed", "The change stopped before its end. A part of it may be in effect."],
    "not-verified": [
      "Not verified",
      "The change was carried out, but nothing confirms yet that the platform works as it should.",
    ],
    "roll-back": [
      "Failed verification",
      "The change was carried out, but the platform then failed checks that were agreed beforehand. The plan calls for going back.",
    ],
    verified: [
      "Verified",
      "The change was carried out as planned, and the live platform then passed the checks that were agreed beforehand.",
    ],
  },
  noCluster: "There was no cluster, so nothing could be checked on a live platform.",
  awaitsReview: "It was made in an emergency, outside the usual approval, and has not been reviewed yet.",
  reviewed: (name: string, approved: boolean) =>
    `It was made in an emergency, and ${name} has since ${approved ? "approved" : "rejected"} it.`,
  independent: (requester: string, approver: string) =>
    `${requester} asked for it, and ${approver} approved it independently.`,
  waivers: (count: number) => `${plural(count, "check was", "checks were")} waived in the plan.`,
  tolerated: (count: number) => `${plural(count, "fault")} remained, within the limits that the plan allows.`,
  setbacks: (attempts: number, checks: number) =>
    `Before that, ${[attempts > 0 && plural(attempts, "attempt"), checks > 0 && `${plural(checks, "check")} of the platform`].filter(Boolean).join(" and ")} failed.`,
  altered: [
    "Do not rely on this record",
    "It has been altered, or holds an entry that breaks the rules. Ask those who keep it to explain.",
  ],
  stages: { plan: "Planned", decision: "Approved", apply: "Applied", verification: "Verified" },
  notYet: "Not done",
  figures: {
    services: "Business services",
    risks: "Risks flagged",
    exceptions: "Exceptions in use",
    gaps: "Control gaps",
  },

  incident: (changes: number) =>
    changes === 0
      ? "No recorded change was made in this period"
      : `${plural(changes, "change was", "changes were")} made in this period`,
  incidentAlerts: (count: number) => `${plural(count, "alert")} fired.`,
  incidentWarnings: (count: number) => `The cluster raised ${plural(count, "warning")}.`,
  period: (from: string, to: string) => `From ${from} to ${to}`,
  eventsExpire: "There may have been more: a cluster forgets its events after an hour by default.",
  notAsked: {
    alerts: "Alerts were not looked up.",
    events: "The live cluster was not asked, so its events are only those that a verification recorded.",
  },
  unsigned:
    "Alerts, and events with a message, were read as this page was made. They are not part of the signed record, and a cluster keeps its events for an hour by default.",

  timeline: "Timeline",
  timelineColumns: ["Time (UTC)", "Source", "What happened"],
  sources: { record: "Change", event: "Cluster", alert: "Alert" },
  acts: {
    plan: (name: string) => `${name} signed the plan`,
    approval: (name: string) => `${name} approved the plan`,
    rejection: (name: string) => `${name} rejected the plan`,
    start: (name: string) => `${name} started the update`,
    emergency: (name: string) => `${name} started the update as an emergency`,
    success: (count: number) => `The update ended, having changed ${plural(count, "resource")}`,
    failure: (count: number) => `The update failed, having changed ${plural(count, "resource")}`,
    verification: (name: string) => `${name} checked the live cluster`,
  },
  alert: { began: "began", wasFiring: "was already firing", ended: "ended" },
  nothingHappened: "Nothing is known of this period.",

  verification: "Verification",
  checkColumns: ["Check", "Result", "What was seen"],
  checks: {
    "control-plane-version": "The control plane runs the planned version",
    "kubelet-versions": "Every node runs the planned version",
    "nodes-ready": "Every node is ready",
    "cgroup-v2": "Every node uses cgroup v2",
    "proxy-mode": "kube-proxy is in the planned mode",
    workloads: "Every workload is available",
    "metrics-api": "The metrics API answers",
    migrations: "Storage migrations have finished",
  },
  results: { pass: "Passed", fail: "Failed", undetermined: "Not seen", waived: "Waived" },
  examined: (count: number, failing: number, unseen: number) =>
    `${count} examined${failing ? `, ${failing} at fault` : ""}${unseen ? `, ${unseen} not seen` : ""}`,
  tolerates: (count: number) => `The plan tolerates ${count}.`,
  noVerification: "No verification has been recorded. These are the checks that the plan calls for.",

  findings: "Findings",
  risks: "Risks flagged in the plan",
  riskColumns: ["Risk", "Detail"],
  riskKinds: {
    "drain-webhook": "A webhook could block a drain",
    "drain-budget": "A budget blocks a drain",
    "stored-version": "Data in an old version",
    "add-on": "An add-on may be unsupported",
    "deprecated-call": "A removed API is in use",
    "version-skew": "Nodes are too far behind",
    "cgroup-v1": "Nodes use cgroup v1",
    tests: "Test results",
    "not-inspected": "Not inspected",
  },
  policy: "Policy checks",
  coverage: (target: string, profile: string, objects: number, passed: number) =>
    `${plural(objects, "object was", "objects were")} judged for Kubernetes ${target}, under the profile ${profile}. ${passed} passed without remark.`,
  findingColumns: ["Rule", "Verdict", "Finding"],
  verdicts: {
    blocks: "Blocks",
    fail: "Advisory",
    undetermined: "Undetermined",
    excepted: "Excepted",
    "not-inspected": "Not inspected",
  },
  inUpdate: "Found only during the update",
  gaps: "Control gaps",
  gapColumns: ["Topic", "What could not be determined"],
  gapTopics: {
    cluster: "Cluster",
    ownership: "Ownership",
    support: "End of support",
    nodes: "Nodes",
    cgroups: "cgroup mode",
    "proxy-mode": "Proxy mode",
    "add-ons": "Add-ons",
    webhooks: "Webhooks",
    "stored-versions": "Stored versions",
    "deprecated-calls": "Deprecated APIs",
  },
  inEnglish: "",

  exceptions: "Exceptions",
  exceptionColumns: ["Rule", "Status", "Reason", "Owner and expiry"],
  exceptionStatus: { used: "In use", unused: "Unused", expired: "Expired", declared: "Declared" },
  declaredBy: "The object itself",
  noExceptions: "No rule was set aside.",

  approvals: "Approvals",
  approvalColumns: ["Who", "Act", "Comment"],
  roles: {
    plan: "Requested",
    approval: "Approved",
    rejection: "Rejected",
    start: "Started the update",
    emergency: "Emergency override",
  },
  key: "Key",
  noApproval: "Nobody has decided on this plan.",

  scope: "Scope",
  labels: {
    purpose: "Purpose",
    ticket: "Ticket",
    window: "Window",
    stack: "Stack",
    commit: "Commit",
    cluster: "Cluster",
    owner: "Owner",
    path: "Path",
    changes: "Planned changes",
    rollbackOwner: "Rollback owner",
    rollback: "Rollback",
    plan: "Plan",
    entries: "Entries",
    head: "Head",
    madeAt: "Page made",
  },
  uncommitted: "with changes that were not committed",
  supportedUntil: (day: string) => `supported until ${day}`,
  removesApis: (count: number) => `removes ${plural(count, "API")}`,
  operations: { create: "to create", update: "to update", replace: "to replace", delete: "to delete" },
  none: "None",
  services: "Business services",
  serviceColumns: ["Service", "Criticality", "Owners"],
  criticality: { critical: "Critical", important: "Important", standard: "Standard" },
  nodesBefore: "Nodes before",
  nodesAfter: "Nodes after",
  nodeColumns: ["Nodes", "Kubelet", "Runtime", "System", "cgroup", "Proxy"],
  addOns: "Add-ons",
  addOnColumns: ["Add-on", "Version", "Supported range"],
  tests: "Tests",
  testColumns: ["File", "Result"],
  testResults: (passed: number, failed: number, skipped: number) =>
    `${passed} passed, ${failed} failed, ${skipped} skipped`,
  attached: "Attached, and not interpreted",
  steps: "Resources",
  stepColumns: ["Step", "Resource"],

  changes: "Changes",
  otherChanges: "Other changes in this record",
  changeColumns: ["Change", "Status", "Planned (UTC)"],

  dora: "DORA references",
  doraNote:
    "This record supports evidence for these provisions of Regulation (EU) 2022/2554 (DORA) and Delegated Regulation (EU) 2024/1774 (RTS). It does not show compliance.",
  doraColumns: ["What is asked for", "DORA", "RTS", "In this record"],
  controls: {
    change: "A recorded change with its purpose, scope and expected result",
    approval: "An approval that is independent of request and implementation",
    rollback: "A fall-back with a named owner",
    emergency: "A review after an emergency change",
    risk: "A risk assessment before a major change",
    tests: "Updates that are tested",
    verification: "A verified result",
    exceptions: "Exceptions with a reason and an expiry",
    inventory: "An inventory of assets, owners and ends of support",
    logs: "Change logs that are protected from tampering",
  },
  evidence: { present: "Present", absent: "Missing", unneeded: "Not needed" },

  record: "The record",
  intact:
    "Each entry bears the signature of a listed key, and follows from the one before it. Nobody approved their own change.",
  howToCheck:
    "This page is only a view of the record. To check the record itself, use a signers file that you obtained yourself. With the head from the change's ticket, this also shows that no last entries were cut off.",
  faultColumns: ["Entry", "Fault"],
};

export type Words = typeof ENGLISH;
