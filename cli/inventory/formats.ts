import { dump } from "js-yaml";
import { INVENTORY_RIGHTS } from "../../cluster/inventory/role";
import type { Inventory } from "../../kubernetes/inventory";
import { safeJson } from "../output/safe-json";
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
  return INVENTORY_RIGHTS.map((object) => dump(JSON.parse(JSON.stringify(object)))).join("---\n");
}
