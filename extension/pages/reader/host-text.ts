/** Has the host read the file: its clean text, and where each word is printed. */
import { partsOf } from "../../messages/file-parts";
import { askHost, checkHost, tellHost } from "../../messages/host-client";
import { follow } from "../../messages/send";
import { MAX_PDF_READING_S } from "../../wire/limits";
import type { PdfText } from "../../wire/pdf";
import type { Progress } from "./download";

/** Two minutes more than the host allows itself, since a file may first wait for its turn. */
const READING_TIMEOUT_MS = 1000 * (MAX_PDF_READING_S + 120);

/** A made-up negative tab id for this upload, so that a `close` for the real tab cannot cancel it. */
const tab = -2 - Math.floor(Math.random() * 2 ** 30);

/** Has the host load its models while the file is fetched. Any failure is reported later, by `readText`. */
export function warmHost(): void {
  checkHost()
    .then(() => askHost({ type: "pdf_part", tab, offset: 0, data: "" }))
    .catch(() => undefined);
}

export async function readText(
  file: Blob,
  password: string | undefined,
  progress: Progress,
): Promise<PdfText> {
  const reading = new AbortController();
  const { signal } = reading;
  addEventListener("pagehide", () => void tellHost({ type: "close", tab }).catch(() => undefined), {
    signal,
  });
  follow(
    "host-messages",
    (message) =>
      message.type === "pdf_progress" && message.tab === tab && progress(message.read, message.pages),
    signal,
  );
  try {
    await checkHost();
    for await (const part of partsOf(file)) await askHost({ type: "pdf_part", tab, ...part });
    return await askHost<PdfText>({ type: "read_pdf", tab, password }, READING_TIMEOUT_MS);
  } finally {
    reading.abort();
  }
}
