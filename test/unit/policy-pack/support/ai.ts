import { container, deployment, object } from "./objects";

export const APP = "spec.template.spec.containers[0]";

export const envOf = (variables) =>
  Object.entries(variables).map(([name, value]) =>
    typeof value === "string" ? { name, value } : { name, valueFrom: value },
  );

export const server = (image, { env = {}, ...fields } = {}, podSpec = {}) =>
  deployment({ containers: [container({ image, env: envOf(env), ...fields })], ...podSpec });

export const service = (spec = {}, metadata = {}) =>
  object("v1", "Service", { spec: { selector: { app: "api" }, ...spec } }, metadata);
