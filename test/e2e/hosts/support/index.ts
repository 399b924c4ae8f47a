export { Engine, type RanStep, type Update } from "./engine";
export { Sandbox, type SandboxOptions } from "./sandbox";
