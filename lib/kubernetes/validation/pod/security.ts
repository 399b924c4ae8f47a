import { itemsOf } from "../../../util/raw-values";
import { dnsSubdomain, format, matching, nonEmptyText, oneOf, relativePath, userId } from "../checks/formats";
import { exactlyIf, is, onlyIf } from "../checks/relations";
import { each, evenZero, fields, gated, relaxedBy, required, unique } from "../checks/structure";
import type { Relation } from "../checks/validation";
import { child, isAbsent } from "../checks/values";

const PROFILE_TYPES = ["RuntimeDefault", "Localhost", "Unconfined"];
const isLocal = is("type", ["Localhost"]);
const needsProfile = exactlyIf("localhostProfile", isLocal);

const seccompProfile = fields(
  {
    type: required(relaxedBy("SecurityProfileOCI", oneOf(...PROFILE_TYPES), oneOf(...PROFILE_TYPES, "OCI"))),
    localhostProfile: relativePath,
  },
  onlyIf("localhostProfile", isLocal),
  // Unlike AppArmor's, this profile may be an empty string.
  (profile, run) => {
    if (isAbsent(profile.localhostProfile)) needsProfile(profile, run);
  },
);

const appArmorProfile = fields(
  {
    type: required(oneOf(...PROFILE_TYPES)),
    localhostProfile: format((name) => name === name.trim(), "a profile's name", "Remove the spaces around it."),
  },
  needsProfile,
);

const windowsUser = matching(
  /^(?:[^\\/:*?"<>|]+\\)?(?![. ]+$)[^"/\\:;|=,+*?<>@[\]]{1,104}$/,
  "the name of a Windows user",
  "Write it as USER or DOMAIN\\USER.",
);

const shared = {
  runAsUser: userId,
  runAsGroup: userId,
  seccompProfile,
  appArmorProfile: gated("AppArmorFields", appArmorProfile),
  windowsOptions: fields({
    gmsaCredentialSpecName: evenZero(dnsSubdomain),
    gmsaCredentialSpec: evenZero(nonEmptyText),
    runAsUserName: evenZero(windowsUser),
  }),
};

const canEscalate: Relation = ({ allowPrivilegeEscalation, privileged, capabilities }, run) => {
  if (allowPrivilegeEscalation !== false) return;
  if (privileged === true || itemsOf(child(capabilities, "add")).includes("CAP_SYS_ADMIN")) {
    run.fail(
      ["allowPrivilegeEscalation"],
      "This cannot be false in a container that is privileged or adds CAP_SYS_ADMIN.",
      "Remove the privilege if the container can do without it, and otherwise remove this field.",
    );
  }
};

export const containerSecurity = fields(
  { ...shared, procMount: evenZero(gated("ProcMountType", oneOf("Default", "Unmasked"))) },
  canEscalate,
);

const sysctlName = format(
  (name) => name.length <= 253 && name.split(/[./]/).every((part) => /^[a-z\d](?:[-_a-z\d]*[a-z\d])?$/.test(part)),
  "the name of a sysctl",
  'Write it like "net.core.somaxconn".',
);

export const podSecurity = fields({
  ...shared,
  fsGroup: userId,
  supplementalGroups: each(userId),
  sysctls: each(fields({ name: required(sysctlName) }), unique("name")),
  fsGroupChangePolicy: evenZero(oneOf("OnRootMismatch", "Always")),
  supplementalGroupsPolicy: evenZero(gated("SupplementalGroupsPolicy", oneOf("Merge", "Strict"))),
  seLinuxChangePolicy: evenZero(gated("SELinuxChangePolicy", oneOf("Recursive", "MountOption"))),
});
