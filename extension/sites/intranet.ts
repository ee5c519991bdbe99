/** Names and addresses that only an organisation's or a home's own network can reach. Loopback is neither. */

const PRIVATE_ENDINGS = /\.(local|localdomain|lan|home|home\.arpa|corp|internal|intranet|private|ts\.net)$/;
const PRIVATE_PARTS = /^(intranet.*|.*-intranet|intra|internal|corp)$/;
/** RFC 1918, link-local, and the shared range that VPNs use. */
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
/** Unique-local and link-local. */
const PRIVATE_IPV6 = /^\[f([cd][\da-f]|e[89ab])[\da-f]:/;

/** Whether the host, as the URL parser writes it, is on a private network. */
export function isIntranet(host: string): boolean {
  if (host.startsWith("[")) return PRIVATE_IPV6.test(host);
  const names = host.split(".");
  if (names.length === 1) return host !== "" && host !== "localhost";
  const subdomains = names.slice(0, -2);
  return (
    PRIVATE_ENDINGS.test(host) ||
    PRIVATE_IPV4.test(host) ||
    subdomains.some((name) => PRIVATE_PARTS.test(name))
  );
}
