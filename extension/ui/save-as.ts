/** Hands a file in memory to the browser as a download. */

/** How long the `blob:` URL stays valid, for the browser to start reading it. */
const DOWNLOAD_MS = 60_000;

export function saveAs(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
