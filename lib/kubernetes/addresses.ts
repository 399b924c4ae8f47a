import { isIPv4, isIPv6 } from "node:net";

/**
 * Why an IP address or a CIDR subnet is one of the ambiguous forms that the API server took until 1.35. Undefined for
 * a good one, and for text that was never an address.
 */
export function ambiguityOf(text: string): string | undefined {
  const [address = "", prefix] = text.trim().split("/");
  if (/^\d+(?:\.\d+){3}$/.test(address) && /(?:^|\.)0\d/.test(address))
    return "a leading zero, which some programs read as octal";
  if (/^::ffff:\d+\./i.test(address)) return "an IPv4 address written as IPv6";
  const bits = bitsOf(address);
  if (prefix === undefined || bits === undefined) return undefined;
  if (/^0\d/.test(prefix)) return "a leading zero in its prefix length";
  return bits.slice(Number(prefix)).includes("1") && /^\d+$/.test(prefix)
    ? "bits set beyond its prefix length, so it may mean one host or the subnet"
    : undefined;
}

function bitsOf(address: string): string | undefined {
  const binary = (parts: string[], radix: number, width: number) =>
    parts.map((part) => parseInt(part, radix).toString(2).padStart(width, "0")).join("");
  if (isIPv4(address)) return binary(address.split("."), 10, 8);
  if (!isIPv6(address) || address.includes(".")) return undefined;
  const [head = "", tail = ""] = address.split("::").map((half) => binary(half.split(":").filter(Boolean), 16, 16));
  return head + tail.padStart(128 - head.length, "0");
}
