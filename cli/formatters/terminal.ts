import { createColors } from "picocolors";

export { printable, printableLines } from "../../lib/util/printable";

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const wantsColour = FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && process.stdout.isTTY && TERM !== "dumb";
// Outside a terminal `isTTY` is undefined. The library would then decide, and it colours every CI log.
export const { bold, cyan, dim, green, red, yellow } = createColors(wantsColour || false);
