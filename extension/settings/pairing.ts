/** The pairing with `dwellmark serve`. It is in IndexedDB because content scripts can read chrome.storage. */
import { del, get, set } from "idb-keyval";

const ENTRY = "pairing";

export interface Pairing {
  port: number;
  /** The token as a non-extractable HMAC key. */
  key: CryptoKey;
}

/** Undefined unless the text is a pairing code. Spaces, line breaks and case do not matter. */
export async function parsePairingCode(text: string): Promise<Pairing | undefined> {
  const [, digits, token] = /^(\d{1,5})-([0-9a-f]{32})$/.exec(text.replace(/\s/g, "").toLowerCase()) ?? [];
  const port = Number(digits);
  if (!token || port < 1 || port > 65_535) return undefined;
  const bytes = new TextEncoder().encode(token);
  const hmac = { name: "HMAC", hash: "SHA-256" };
  return { port, key: await crypto.subtle.importKey("raw", bytes, hmac, false, ["sign", "verify"]) };
}

export function loadPairing(): Promise<Pairing | undefined> {
  // A browser whose IndexedDB is broken can still start the host itself.
  return get<Pairing>(ENTRY).catch(() => undefined);
}

export function savePairing(pairing: Pairing | undefined): Promise<void> {
  return pairing ? set(ENTRY, pairing) : del(ENTRY);
}
