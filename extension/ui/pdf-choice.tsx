/** Choosing a PDF, by the picker or by a drop. */
import { useEffect, useState } from "preact/hooks";

import { addressOfChosen, readerUrl } from "../sites/reader-address";
import { byId } from "./dom";

export const pickPdf = () => byId("pdf-file").click();

/** Opens the file in the PDF reader. Its `blob:` URL works only for as long as this page is open. */
export function openInNewTab(file: File): void {
  const url = readerUrl({ address: addressOfChosen(file), chosen: URL.createObjectURL(file) });
  void chrome.tabs.create({ url });
}

export function PdfChoice({ open }: { open: (file: File) => void }) {
  const [isDragging, setDragging] = useState(false);
  const take = (files?: FileList | null) => files?.[0] && open(files[0]);
  useEffect(() => {
    const lifetime = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") take(event.dataTransfer.files);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      document.addEventListener(type, onDrag, { signal: lifetime.signal });
    return () => lifetime.abort();
  }, [open]);

  return (
    <>
      {isDragging && <p id="drop-hint">Drop a PDF to open it</p>}
      <input
        id="pdf-file"
        type="file"
        accept=".pdf,application/pdf"
        hidden
        onChange={({ currentTarget: picker }) => {
          take(picker.files);
          picker.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}
