import { join } from "node:path";
import { checkout } from "../checkout";

/** Everything that `npm start` makes is in here. */
export const workspace = join(checkout, ".plimsoll");

export const stackHome = (name: string) => join(workspace, "stacks", name);

export const STACK = "demo";

export const reportFile = join(workspace, "report.html");
