/** A file in parts for the host, whose messages are limited in size. */

/** Small enough that other tabs' messages do not wait long behind one. */
const PART_BYTES = 1_500_000;

/** Yields the file's parts in Base64. An empty file has one empty part. */
export async function* partsOf(file: Blob): AsyncGenerator<{ offset: number; data: string }> {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PART_BYTES) {
    yield { offset, data: await toBase64(file.slice(offset, offset + PART_BYTES)) };
  }
}

function toBase64(part: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file could not be read. It may have been moved."));
    reader.readAsDataURL(part);
  });
}
