import { createIdentity } from "./identity";
import { createPayments } from "./payments";
import { createRisk } from "./risk";

// One file for each part of the platform. Parts name each other in network rules, and need no order.
const identity = createIdentity();
const payments = createPayments();
const risk = createRisk();

export const signerName = identity.trust.signerName;
export const paymentsApi = payments.api.host;
export const fraudScoring = risk.scoring.host;
