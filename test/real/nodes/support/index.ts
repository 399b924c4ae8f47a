export { standIn } from "../../../../tools/nodes/images/stand-ins";
export * from "../../../support";
export { eventually } from "./eventually";
export { accessLogOf, callFrom, identityOf } from "./identity";
export { nodes, onNode, standInFor } from "./nodes";
export { podsOf, readyPodOf, type Pod } from "./pods";
export { callerEcho, deployedStack, PORT, shell, type Stack } from "./stack";
