import { dump } from "js-yaml";
import { INVENTORY_RBAC } from "../../../operations/inventory/role";
import type { Inventory } from "../../../lib/contracts/inventory";
import { safeJson } from "../safe-json";
import { formatAnsible } from "./ansible";
import { formatCsv } from "./csv";
import { formatTables } from "./tables";

export const FORMATS = {
  table: formatTables,
  json: (clusters: readonly Inventory[]) => safeJson({ clusters }),
  csv: formatCsv,
  ansible: formatAnsible,
};

export function formatRole(): string {
  return INVENTORY_RBAC.map((object) => dump(JSON.parse(JSON.stringify(object)))).join("---\n");
}
