import { isIPv4, isIPv6 } from "node:net";

const IPV4_MAPPED = "1".repeat(16).padStart(96, "0");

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

/**
 * An IP address as 32 or 128 binary digits, or undefined if no API server takes it. The ambiguous forms are read as
 * Kubernetes reads them.
 */
export function parseAddress(text: string): string | undefined {
  const [, head = "", dotted] = /^((?:[\da-f]*:)*)(\d+(?:\.\d+){3})?$/i.exec(text) ?? [];
  if (dotted === undefined) return text.includes("%") ? undefined : bitsOf(text);
  const tail = bitsOf(dotted.split(".").map(Number).join("."));
  if (tail === undefined || head === "") return tail;
  const start = bitsOf(`${head}0:0`)?.slice(0, 96);
  return start === IPV4_MAPPED ? tail : start && start + tail;
}

/** The leading binary digits that a CIDR subnet's addresses share, and the length of such an address. */
export function parseSubnet(text: string): { readonly prefix: string; readonly width: number } | undefined {
  const [, address = "", length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const bits = parseAddress(address);
  const width = address.includes(":") ? 128 : 32;
  if (bits === undefined || Number(length) > width) return undefined;
  return { prefix: (bits.length < width ? IPV4_MAPPED + bits : bits).slice(0, Number(length)), width };
}

function bitsOf(address: string): string | undefined {
  const binary = (parts: string[], radix: number, width: number) =>
    parts.map((part) => parseInt(part, radix).toString(2).padStart(width, "0")).join("");
  if (isIPv4(address)) return binary(address.split("."), 10, 8);
  if (!isIPv6(address) || address.includes(".")) return undefined;
  const [head = "", tail = ""] = address.split("::").map((half) => binary(half.split(":").filter(Boolean), 16, 16));
  return head + tail.padStart(128 - head.length, "0");
}
