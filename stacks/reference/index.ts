import { createAi } from "./ai";
import { createIdentity } from "./identity";
import { createMonitoring } from "./monitoring";
import { createNodes } from "./nodes";
import { createPayments } from "./payments";
import { createRisk } from "./risk";

// One file for each part of the platform. Workloads name each other as callers and calls, and need no order.
const machines = createNodes();
const identity = createIdentity();
const payments = createPayments(identity.trust);
const risk = createRisk(identity.trust);
const ai = createAi(identity.trust);
createMonitoring();

export const workers = machines?.workers.nodes;
export const signerName = identity.trust.signerName;
export const paymentsApi = payments.api.host;
export const fraudScoring = risk.scoring.host;
export const aiGateway = ai?.gateway;
