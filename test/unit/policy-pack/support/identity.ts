import { access, clusterRole, object, podWith } from "./objects";

// Self-signed by `openssl req -x509 -newkey ed25519`. Their keys were not kept.
export const ROOT_TO_JUNE_2027 = `-----BEGIN CERTIFICATE-----
MIIBAjCBtaADAgECAhRO39Tr2q7EodtOsgizULPf0YFXTDAFBgMrZXAwFzEVMBMG
A1UEAwwMUm9vdCB0byAyMDI3MB4XDTI2MTIyNTA4MzgyOVoXDTI3MDYzMDA4Mzgy
OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDI3MCowBQYDK2VwAyEAkUkCOuej7Fdx
RvNRx9kqr8N8go+LeXoO7qW+7lelT/ujEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
K2VwA0EA7184Fyr4e2pqRtjputMNZ3Noi5FuRC+H7Sc54YGUUjZqvVvnje5+R1D3
M7qZ4FAE1YtwjDKX91v4Xz1tNehuBw==
-----END CERTIFICATE-----
`;
export const ROOT_TO_2036 = `-----BEGIN CERTIFICATE-----
MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
-----END CERTIFICATE-----
`;
export const LEAF = `-----BEGIN CERTIFICATE-----
MIIBDjCBwaADAgECAhQ0s4URs8UIKfk9r/w34NfVrevLqjAFBgMrZXAwDzENMAsG
A1UEAwwETGVhZjAeFw0yNjEyMjUwODM4MzBaFw0zNjEyMjIwODM4MzBaMA8xDTAL
BgNVBAMMBExlYWYwKjAFBgMrZXADIQA44lUhpJiXNEFlNX3y7UDRigPLWOeSewZ4
Sll35c4rOaMvMC0wDAYDVR0TAQH/BAIwADAdBgNVHQ4EFgQUOyW3JaljdTUIqNuW
JQK+PskrDtMwBQYDK2VwA0EAY/c7RiVbmijjdPCdH1AL1mTnsIOL+r8evAsA/mjA
DF0/wObWG04UH+SA31VYAr25CouwyzH8kUNf/4511GkJDw==
-----END CERTIFICATE-----
`;

export const SIGNER = "example.com/spiffe";
export const SOURCE = "spec.volumes[0].projected.sources[0]";

export const signerRole = (...names) => clusterRole(access(["sign"], ["certificates.k8s.io"], ["signers"], names));

export const bundle = (spec = {}, metadata = {}) =>
  object(
    "certificates.k8s.io/v1",
    "ClusterTrustBundle",
    { spec: { signerName: SIGNER, trustBundle: ROOT_TO_2036, ...spec } },
    { name: "example.com:spiffe:a", namespace: undefined, ...metadata },
  );

/** A pod that mounts a projected volume with these sources. */
export const projecting = (sources, mount = {}) =>
  podWith(
    { volumeMounts: [{ name: "identity", mountPath: "/identity", ...mount }] },
    { volumes: [{ name: "identity", projected: { sources } }] },
  );

export const certificate = (fields = {}) => ({
  podCertificate: { signerName: SIGNER, keyType: "ED25519", credentialBundlePath: "tls/credentials.pem", ...fields },
});

const block = (type, body) => `-----BEGIN ${type}-----\n${body}\n-----END ${type}-----\n`;

/** Bundles that the API server refuses, each with a part of what the rule says of it. */
export const MALFORMED_BUNDLES = {
  "no text": ["", "no certificate"],
  "PEM that was encoded again": [Buffer.from(ROOT_TO_2036).toString("base64"), "no certificate"],
  "indented PEM": [ROOT_TO_2036.replace(/^/gm, "  "), "no certificate"],
  "a private key": [ROOT_TO_2036 + block("EC PRIVATE KEY", "AAAA"), "private key"],
  "a revocation list": [ROOT_TO_2036 + block("X509 CRL", "AAAA"), "not a CERTIFICATE"],
  "a block that is no certificate": [block("CERTIFICATE", "AAAA"), "cannot be read"],
  "PEM headers": [ROOT_TO_2036.replace("\n", "\nComment: root\n\n"), "cannot be read"],
  "a leaf": [ROOT_TO_2036 + LEAF, "not a CA's"],
  "a root twice": [ROOT_TO_2036 + ROOT_TO_2036, "twice"],
};
