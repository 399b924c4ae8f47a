import { parseAddress } from "../../addresses";
import { isDnsLabel } from "../../names";
import { dnsLabel, dnsSubdomain, format, labelValue, oneOf, portNumber, protocol } from "../checks/formats";
import { qualifiedName, reachableAddress } from "../checks/formats";
import { atLeastOne } from "../checks/relations";
import { all, atMost, distinct, each, evenZero, fields, gated, required, unique } from "../checks/structure";
import type { Check } from "../checks/validation";
import { child, textOr } from "../checks/values";
import { namedIfSeveral } from "./service";

const appProtocol = evenZero(qualifiedName);
const nodeName = evenZero(dnsSubdomain);
const addresses = each(fields({ ip: required(reachableAddress), hostname: dnsLabel, nodeName }));

export const endpoints = fields({
  subsets: each(
    fields(
      {
        addresses,
        notReadyAddresses: addresses,
        ports: each(fields({ name: dnsLabel, port: required(portNumber), protocol, appProtocol }), namedIfSeveral),
      },
      atLeastOne("addresses", "notReadyAddresses"),
    ),
  ),
});

function ofFamily(bits: number): Check {
  const fits = (text: string) => (parseAddress(text)?.length ?? bits) === bits;
  return all(reachableAddress, format(fits, "of the slice's addressType", "Move it to a slice of its own family."));
}

const ADDRESS_TYPES = new Map<unknown, Check>([
  ["IPv4", ofFamily(32)],
  ["IPv6", ofFamily(128)],
  [
    "FQDN",
    format(
      (text) => /\../.test(text) && text.replace(/\.$/, "").split(".").every(isDnsLabel),
      "a fully qualified domain name",
      'Write it like "db.example.com".',
    ),
  ],
]);

const sliceAddress: Check = (text, run) => ADDRESS_TYPES.get(run.object.addressType)?.(text, run);

export const endpointSlice = fields({
  addressType: required(oneOf("IPv4", "IPv6", "FQDN")),
  endpoints: each(
    fields({
      addresses: required(each(sliceAddress, atMost(100))),
      hostname: evenZero(dnsLabel),
      nodeName,
      hints: fields({
        forZones: each(fields({ name: labelValue }), unique("name"), atMost(8)),
        forNodes: gated(
          "PreferSameTrafficDistribution",
          each(fields({ name: required(dnsSubdomain) }), unique("name"), atMost(8)),
        ),
      }),
    }),
    atMost(1000),
  ),
  ports: each(
    fields({ name: dnsLabel, protocol: evenZero(protocol), appProtocol }),
    distinct("name", (port) => textOr(child(port, "name")), "name"),
  ),
});
