import { between, matching, nonNegative, oneOf, portNumber, portNumberOrName, positive } from "../checks/formats";
import { exactlyOne } from "../checks/relations";
import { each, evenZero, fields, gated, required, type FieldRules } from "../checks/structure";
import type { Check } from "../checks/validation";

const headerName = matching(/^[-A-Za-z\d]+$/, "the name of an HTTP header", "Use letters, digits and hyphens.");

const actions = {
  exec: fields({ command: required() }),
  httpGet: fields({
    port: required(portNumberOrName),
    scheme: oneOf("HTTP", "HTTPS"),
    httpHeaders: each(fields({ name: required(headerName) })),
    protocol: evenZero(gated("H2CContainerProbe", oneOf("HTTP1", "HTTP2"))),
  }),
  tcpSocket: fields({ port: required(portNumberOrName) }),
};

function probe(rules: FieldRules): Check {
  const mode = evenZero(gated("GRPCContainerProbeTLS", oneOf("Plaintext", "TLS")));
  return fields(
    {
      ...actions,
      grpc: fields({ port: required(portNumber), mode }),
      initialDelaySeconds: nonNegative,
      timeoutSeconds: nonNegative,
      periodSeconds: nonNegative,
      failureThreshold: nonNegative,
      ...rules,
    },
    exactlyOne(...Object.keys(actions), "grpc"),
  );
}

/** A liveness or startup probe. */
export const restartingProbe = probe({
  successThreshold: between(1, 1),
  terminationGracePeriodSeconds: evenZero(positive),
});

export const readinessProbe = probe({
  successThreshold: nonNegative,
  terminationGracePeriodSeconds: evenZero((seconds, run) => {
    if (typeof seconds === "number") run.fail([], "A readiness probe never stops its container.", "Remove this field.");
  }),
});

const hook = fields(actions, exactlyOne(...Object.keys(actions), "sleep"));

export const lifecycle = fields({ postStart: hook, preStop: hook });
