/** The handshake in which `dwellmark serve` and the browser each prove that they know the pairing token. */
import type { BrowserProof, Challenge, ServerProof } from "../wire/pairing";
import type { Pairing } from "./pairing";

/** Time-out for trying a pairing code. It is longer than the 5 s that the server gives a browser. */
const PROOF_WAIT_MS = 10_000;

/** Nobody answered on the port, or whoever did could not prove the token. */
export type Refusal = "not_serving" | "unpaired";

export function openSocket({ port }: Pairing): WebSocket {
  return new WebSocket(`ws://127.0.0.1:${port}/`);
}

/**
 * Runs the handshake on a socket that is still connecting, and resolves to undefined on success. Only a nonce
 * is sent until the server has given its proof.
 */
export function exchangeProofs(socket: WebSocket, { port, key }: Pairing): Promise<Refusal | undefined> {
  const ourNonce = toHex(crypto.getRandomValues(new Uint8Array(32)));
  const send = (message: Challenge | BrowserProof) => socket.send(JSON.stringify(message));

  async function answer(data: unknown): Promise<Refusal | undefined> {
    const { nonce, proof } = JSON.parse(String(data)) as ServerProof;
    const claim = (role: string) => new TextEncoder().encode(`${role} ${port} ${ourNonce} ${nonce}`);
    if (!(await crypto.subtle.verify("HMAC", key, fromHex(proof), claim("server")))) return "unpaired";
    const ours = toHex(new Uint8Array(await crypto.subtle.sign("HMAC", key, claim("browser"))));
    if (socket.readyState !== WebSocket.OPEN) return "not_serving";
    send({ type: "browser_proof", proof: ours });
    return undefined;
  }

  return new Promise((resolve) => {
    socket.addEventListener("open", () => send({ type: "challenge", nonce: ourNonce }));
    socket.addEventListener("close", () => resolve("not_serving"));
    socket.addEventListener(
      "message",
      ({ data }) => void answer(data).then(resolve, () => resolve("unpaired")),
      {
        once: true,
      },
    );
  });
}

/** Tries a code on a socket of its own, so that the connection in use is not disturbed. */
export async function tryPairing(pairing: Pairing): Promise<Refusal | undefined> {
  const socket = openSocket(pairing);
  const silence = new Promise<Refusal>((resolve) => setTimeout(resolve, PROOF_WAIT_MS, "not_serving"));
  const refusal = await Promise.race([exchangeProofs(socket, pairing), silence]);
  socket.close();
  return refusal;
}

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
