/** What a PDF is called: by its server, or else by its address. */
import { parse } from "content-disposition";

export function fileName(address: string, disposition = ""): string {
  const name =
    givenName(disposition) ||
    decoded(URL.parse(address)?.pathname.split("/").findLast(Boolean) ?? "document");
  return /\.pdf$/i.test(name) ? name : `${name}.pdf`;
}

function givenName(disposition: string): string | undefined {
  // Some servers leave out the type that should come first.
  const { parameters } = parse(`inline; ${disposition}`);
  const name = parameters.filename ?? "";
  return (parameters["filename*"] ? name : decoded(asUtf8(name))).split(/[/\\]/).at(-1)?.trim();
}

/**
 * Re-decodes a header as UTF-8 if it is valid as such. Headers arrive as Latin-1, but many servers send
 * UTF-8.
 */
function asUtf8(bytes: string): string {
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  return text.includes("\ufffd") ? bytes : text;
}

/** Unlike decodeURIComponent, this does not throw at a stray per cent sign. */
function decoded(name: string): string {
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? name;
}
