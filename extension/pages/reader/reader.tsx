/** The PDF reader. No web page can open it, so only the user's own press or choice makes it fetch anything. */
import { render } from "preact";

import { openingOf } from "../../sites/reader-address";
import { byId } from "../../ui/dom";
import { openInNewTab, PdfChoice } from "../../ui/pdf-choice";
import { saveAs } from "../../ui/save-as";
import { followKeys } from "./keys";
import { Notice } from "./notice";
import { OpenedPdf } from "./opening";
import { Toolbar } from "./toolbar";
import { Viewer } from "./viewer";

const opening = openingOf(location.href) ?? { address: "" };
const viewer = new Viewer(byId("pages"));
const { id: tab = -1 } = (await chrome.tabs.getCurrent()) ?? {};
const pdf = new OpenedPdf(tab, opening, viewer);

function save(): void {
  const { file } = pdf.shown.value;
  if (file) saveAs(file, file.name);
}

/** A file that stands in for a failed download keeps that address, and so the rules for its site. */
function open(file: File): void {
  if (pdf.shown.value.step.name === "no-file" && opening.address && !opening.chosen) void pdf.load(file);
  else openInNewTab(file);
}

function Controls() {
  const shown = pdf.shown.value;
  const original = /^https?:/.test(opening.address) ? opening.address : undefined;
  return (
    <>
      <Toolbar {...{ shown, viewer, save, original }} />
      <Notice step={shown.step} />
      <PdfChoice open={open} />
    </>
  );
}

pdf.shown.subscribe(({ title }) => document.title !== title && (document.title = title));
render(<Controls />, byId("controls"));
followKeys(viewer, save);
void pdf.load();
