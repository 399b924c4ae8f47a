import { Server, ServerCredentials, type handleUnaryCall, type ServiceDefinition } from "@grpc/grpc-js";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import {
  AnalyzeDiagnostic,
  AnalyzeResponse,
  AnalyzerInfo,
  EnforcementLevel,
  PolicyInfo,
  PolicyType,
  type AnalyzeRequest,
  type ConfigureAnalyzerRequest,
} from "@pulumi/pulumi/proto/analyzer_pb";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import type { Analyzer } from "./policy-run";
import type { RawResource } from "./resource";
import type { ReportViolation } from "./violations";

// The pack implements the analyzer protocol itself. Pulumi's policy SDK removes the marks on secrets before a policy
// sees them, and silently skips a policy that --policy-pack-config disables.

const PACK = "plimsoll";
const POLICIES = [
  ["resources", PolicyType.POLICY_TYPE_RESOURCE, "Judges each resource before it is created."],
  ["stack", PolicyType.POLICY_TYPE_STACK, "Judges what depends on several resources, and states the coverage."],
] as const;

/** The engine's own limit. It sends the whole stack in one message. */
const MAX_MESSAGE_BYTES = 400 * 2 ** 20;

/** Serves Pulumi's analyzer protocol on loopback, and prints the port for the engine. */
export function serve(analyzer: Analyzer, version: string): void {
  async function respond(analyze: (report: ReportViolation) => Promise<void>): Promise<AnalyzeResponse> {
    const response = new AnalyzeResponse();
    await analyze(({ name, message, enforcementLevel, urn = "" }) => {
      const level = enforcementLevel === "mandatory" ? EnforcementLevel.MANDATORY : EnforcementLevel.ADVISORY;
      const diagnostic = new AnalyzeDiagnostic().setPolicypackname(PACK).setPolicypackversion(version);
      response.addDiagnostics(
        diagnostic.setPolicyname(name).setMessage(message).setEnforcementlevel(level).setUrn(urn),
      );
    });
    return response;
  }

  const server = new Server({ "grpc.max_receive_message_length": MAX_MESSAGE_BYTES });
  const service = AnalyzerService as ServiceDefinition;
  // gRPC answers all other methods as unimplemented, which the engine accepts.
  server.addService(service, {
    getPluginInfo: unary(() => new PluginInfo().setVersion(version)),
    getAnalyzerInfo: unary(() => describePack(version)),
    configure: unary((request: ConfigureAnalyzerRequest) => {
      refuseDisabling(request);
      return service.configure?.responseDeserialize(Buffer.alloc(0)) as unknown;
    }),
    analyze: unary((request: AnalyzeRequest) =>
      respond((report) => analyzer.analyzeResource(resourceOf(request), report)),
    ),
    analyzeStack: unary(() => respond((report) => analyzer.analyzeStack(report))),
  });
  server.bindAsync("127.0.0.1:0", ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(String(port));
  });
}

function unary<Request>(answer: (request: Request) => unknown): handleUnaryCall<Request, unknown> {
  return ({ request }, reply) => {
    Promise.resolve(request)
      .then(answer)
      .then((response) => reply(null, response), reply);
  };
}

function describePack(version: string): AnalyzerInfo {
  const policies = POLICIES.map(([name, type, description]) =>
    new PolicyInfo()
      .setName(name)
      .setPolicyType(type)
      .setDescription(description)
      .setEnforcementlevel(EnforcementLevel.MANDATORY),
  );
  return new AnalyzerInfo().setName(PACK).setVersion(version).setSupportsconfig(true).setPoliciesList(policies);
}

function refuseDisabling(request: ConfigureAnalyzerRequest): void {
  // Other levels have no effect, because each finding has its own.
  request.getPolicyconfigMap().forEach((config, name) => {
    if (config.getEnforcementlevel() !== EnforcementLevel.DISABLED) return;
    throw new Error(
      `The pack's configuration disables "${name}", and no part of Plimsoll can be disabled that way. Remove the ` +
        "setting from --policy-pack-config or the policy group, and record an exception in plimsoll.yaml instead.",
    );
  });
}

function resourceOf(request: AnalyzeRequest): RawResource {
  const provider = request.getProvider();
  return {
    type: request.getType(),
    name: request.getName(),
    urn: request.getUrn(),
    props: request.getProperties()?.toJavaScript() ?? {},
    opts: { parent: request.getOptions()?.getParent() || undefined },
    provider: provider && { urn: provider.getUrn(), props: provider.getProperties()?.toJavaScript() ?? {} },
  };
}
