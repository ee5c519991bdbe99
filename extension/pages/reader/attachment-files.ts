/** Opening the files that are attached to a PDF. */
import "pdfjs-dist/legacy/build/pdf.mjs";
// Must be imported after pdf.mjs, which it reads from a global.
import { DownloadManager, PDFLinkService } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import { openInNewTab } from "../../ui/pdf-choice";
import { saveAs } from "../../ui/save-as";

/** The viewer's event for each try at reading an attachment. */
export const ATTACHMENT_READ = "attachmentread";

/** Announces each attempt to read an attachment, since PDF.js reports a failure only to the console. */
export class LinksWithAttachments extends PDFLinkService {
  override async getAttachmentContent(id: string) {
    const content = await super.getAttachmentContent(id);
    const isRead = Boolean(content?.length);
    this.eventBus.dispatch(ATTACHMENT_READ, { isRead });
    return isRead ? content : null;
  }
}

export class AttachmentOpener extends DownloadManager {
  override openOrDownloadData(data: Uint8Array, name: string): boolean {
    return openAttachment(data, name);
  }
}

/** Gives attachment pins a tooltip, since PDF.js leaves them with no name or hint of how to open them. */
export function labelPins(page: HTMLElement): void {
  for (const pin of page.querySelectorAll<HTMLElement>(".fileAttachmentAnnotation > *")) {
    pin.title = "An attachment. Double-click to open it";
  }
}

/**
 * Opens a PDF in a new tab and returns true. Any other file is downloaded, since a web page opened from here
 * would have the extension's origin.
 */
export function openAttachment(data: Uint8Array, name: string): boolean {
  const file = new File([data as BlobPart], name, { type: "application/octet-stream" });
  const isPdf = /\.pdf$/i.test(name);
  if (isPdf) openInNewTab(file);
  else saveAs(file, name);
  return isPdf;
}
