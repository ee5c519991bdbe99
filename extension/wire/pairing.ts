// Generated from shared/protocol/pairing.schema.json by scripts/generate_wire_types.py. Do not edit.

export type Hex256 = string;

/**
 * What opens a websocket, before hello. Each side proves that it knows the token, the server first. A proof is the HMAC-SHA256, keyed with the token's text, of 'ROLE PORT BROWSER_NONCE SERVER_NONCE', where ROLE is server or browser.
 */
export interface PairingSchema {
  [k: string]: unknown;
}
/**
 * From the browser.
 */
export interface Challenge {
  type: "challenge";
  nonce: Hex256;
}
export interface ServerProof {
  type: "server_proof";
  nonce: Hex256;
  proof: Hex256;
}
/**
 * Not answered. If it is wrong, the server closes the socket.
 */
export interface BrowserProof {
  type: "browser_proof";
  proof: Hex256;
}
