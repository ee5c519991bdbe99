/** Gets the file's bytes. They are held in memory only. */
import { callBackground } from "../../messages/send";
import type { PrivateSign } from "../../messages/unrecorded";
import { signsOfHeaders } from "../../sites/private-signs";
import type { Opening } from "../../sites/reader-address";
import { MAX_PDF_BYTES } from "../../wire/limits";

/** Viewers accept a header that starts within this many bytes. */
const HEADER_BYTES = 1024;
const SAVE_IT = "Save the file from the browser's own viewer, and choose it here.";

export type Progress = (done: number, total: number) => void;

export interface Download {
  file: Blob;
  /** What the response's headers show of being private. */
  signs: PrivateSign[];
  /** Its Content-Disposition header. */
  disposition?: string;
}

export async function download(
  tab: number,
  { address, chosen }: Opening,
  progress: Progress,
): Promise<Download> {
  if (chosen?.startsWith(`blob:${location.origin}/`)) {
    return fetchFile(chosen, progress, "The browser has let go of the file. Choose it again.");
  }
  if (!/^(https?|file):/.test(address)) throw new Error("Choose a PDF to read, or drop one here.");
  const handed = await callBackground({ type: "take-pdf", tab, address });
  const advice = address.startsWith("file:")
    ? "The browser does not let Dwellmark open files by itself. Choose this one, or drop it here."
    : `The file could not be downloaded. ${SAVE_IT}`;
  if (!handed) return fetchFile(address, progress, advice);
  return { ...(await fetchFile(handed.data, progress, advice)), disposition: handed.disposition };
}

async function fetchFile(url: string, progress: Progress, advice: string): Promise<Download> {
  const response = await fetch(url, { credentials: "include" }).catch(() => undefined);
  if (!response?.body) throw new Error(advice);
  if (!response.ok) {
    throw new Error(`The site would not send the file again (error ${response.status}). ${SAVE_IT}`);
  }
  const { headers } = response;
  const signs = signsOfHeaders({
    cacheControl: headers.get("cache-control"),
    robots: headers.get("x-robots-tag"),
  });
  const disposition = headers.get("content-disposition") ?? undefined;
  const total = Number(headers.get("content-length"));
  const [body, parts] = [response.body.getReader(), [] as BlobPart[]];
  try {
    for (let size = 0; ;) {
      checkSize(Math.max(size, total));
      const { value } = await body.read().catch(() => Promise.reject(new Error(advice)));
      if (!value) return { file: new Blob(parts, { type: "application/pdf" }), signs, disposition };
      parts.push(value);
      progress((size += value.length), total);
    }
  } finally {
    body.cancel().catch(() => undefined);
  }
}

function checkSize(bytes: number): void {
  if (bytes > MAX_PDF_BYTES) throw new Error(`The reader takes files of up to ${MAX_PDF_BYTES / 1e6} MB.`);
}

export async function checkIsPdf(file: Blob, wasDownloaded: boolean): Promise<void> {
  checkSize(file.size);
  if ((await file.slice(0, HEADER_BYTES).text()).includes("%PDF-")) return;
  throw new Error(
    wasDownloaded
      ? `The site sent something that is not a PDF, such as a page to sign in on. ${SAVE_IT}`
      : "This file is not a PDF.",
  );
}
