/** Opening the files that are attached to a PDF. */
import "pdfjs-dist/legacy/build/pdf.mjs";
// After the library, which it finds as a global.
import { DownloadManager, PDFLinkService } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import { openInNewTab } from "../../ui/pdf-choice";
import { saveAs } from "../../ui/save-as";

/** The viewer's event for each try at reading an attachment. */
export const ATTACHMENT_READ = "attachmentread";

/** PDF.js tells only the console of an attachment that it cannot read. */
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

/** PDF.js leaves the pin of an attachment without a name, or a hint of how to open it. */
export function labelPins(page: HTMLElement): void {
  for (const pin of page.querySelectorAll<HTMLElement>(".fileAttachmentAnnotation > *")) {
    pin.title = "An attachment. Double-click to open it";
  }
}

/** True if it is shown. Only a PDF is: a web page shown from here would have the extension's origin. */
export function openAttachment(data: Uint8Array, name: string): boolean {
  const file = new File([data as BlobPart], name, { type: "application/octet-stream" });
  const isPdf = /\.pdf$/i.test(name);
  if (isPdf) openInNewTab(file);
  else saveAs(file, name);
  return isPdf;
}
