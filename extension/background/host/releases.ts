/** What to tell the user when the extension and its host program come from different releases. */

/** Undefined if they are of one release. `isPaired` means that the host is a running `dwellmark serve`. */
export function releaseMismatch(extension: string, host: string, isPaired: boolean): string | undefined {
  if (extension === host) return undefined;
  if (extension.localeCompare(host, "en", { numeric: true }) < 0) {
    return (
      `The extension (${extension}) is older than its host program (${host}). Run \`dwellmark install\`, ` +
      "then reload the extension on the browser's extensions page. In Firefox, install its new file there."
    );
  }
  const cure = isPaired
    ? "Stop `dwellmark serve` and start it again. If that does not help, upgrade the `dwellmark` program first."
    : "Upgrade the `dwellmark` program, then run `dwellmark install`.";
  return `The host program (${host}) is older than the extension (${extension}). ${cure}`;
}
