/** The list of files attached to the whole document, and why one did not open. */
import { useLayoutEffect, useState } from "preact/hooks";

import { counted } from "../../ui/reactions";
import { ATTACHMENT_READ, openAttachment } from "./attachment-files";
import type { Viewer } from "./viewer";

export function Attachments({ viewer }: { viewer: Viewer }) {
  const [files, setFiles] = useState<[id: string, { filename: string }][]>([]);
  const [hasFailed, setFailed] = useState(false);
  useLayoutEffect(() => {
    void viewer.pages.pdfDocument?.getAttachments().then((found) => setFiles([...(found ?? [])]));
    viewer.on<{ isRead: boolean }>(ATTACHMENT_READ, ({ isRead }) => setFailed(!isRead));
  }, []);
  const open = async (id: string, name: string) => {
    const content = await viewer.links.getAttachmentContent(id);
    if (content) openAttachment(content, name);
  };
  return (
    <>
      {files.length > 0 && (
        <>
          <button class="quiet" popovertarget="attachments">
            {counted(files.length, "attachment")}
          </button>
          <div id="attachments" popover="auto">
            {files.map(([id, { filename }]) => (
              <button key={id} class="quiet" dir="auto" onClick={() => void open(id, filename)}>
                {filename}
              </button>
            ))}
          </div>
        </>
      )}
      {hasFailed && (
        <p id="attachment-fault" role="alert">
          This attachment cannot be opened: it is empty, damaged or not inside the PDF.{" "}
          <button onClick={() => setFailed(false)}>Close</button>
        </p>
      )}
    </>
  );
}
