/** The bar above the pages. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { IconButton } from "../../ui/icons";
import { counted } from "../../ui/reactions";
import { Attachments } from "./attachments";
import { Find } from "./find";
import { ZOOM_STEP } from "./keys";
import type { Shown } from "./opening";
import { Outline } from "./outline";
import type { Viewer } from "./viewer";

const FITS = { auto: "Automatic", "page-width": "Page width", "page-fit": "Whole page" };
const SCALES = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

interface Props {
  shown: Shown;
  viewer: Viewer;
  save: () => void;
  /** Absent for a chosen file, which has no address to go to. */
  original?: string;
}

export function Toolbar({ shown: { title, file, outline, scanned }, viewer, save, original }: Props) {
  const [isOutlineOpen, setOutlineOpen] = useState(false);
  return (
    <>
      <header>
        {outline.length > 0 && (
          <IconButton
            id="outline-button"
            icon="outline"
            label="Contents"
            aria-expanded={isOutlineOpen}
            onClick={() => setOutlineOpen(!isOutlineOpen)}
          />
        )}
        <h1 dir="auto" title={title}>
          {title}
        </h1>
        {scanned.length > 0 && (
          <span id="scanned" class="muted" title={`The first is page ${scanned[0]}. OCR would give it text.`}>
            {counted(scanned.length, "scanned page")} not read
          </span>
        )}
        {file && (
          <>
            <Attachments viewer={viewer} />
            <PageNumber viewer={viewer} />
            <Zoom viewer={viewer} />
            <Find viewer={viewer} />
            <IconButton id="download" icon="download" label="Download" onClick={save} />
          </>
        )}
        {file && original && (
          <a
            id="original"
            class="button quiet"
            title="Open in the browser's own viewer, to print or fill in"
            href={`${original}#page=${viewer.pageNumber.value}`}
          >
            Original
          </a>
        )}
      </header>
      {isOutlineOpen && (
        <nav id="outline" aria-label="Contents">
          <Outline items={outline} viewer={viewer} />
        </nav>
      )}
    </>
  );
}

function PageNumber({ viewer: { pages, container, pageNumber } }: { viewer: Viewer }) {
  const input = useRef<HTMLInputElement>(null);
  // Not bound as `value`, since each progress update would re-render over what is being typed.
  useLayoutEffect(() => {
    if (input.current) input.current.value = String(pageNumber.value);
  }, [pageNumber.value]);
  const goTo = (field: HTMLInputElement) => {
    const page = Math.min(pages.pagesCount, Math.max(1, Math.round(Number(field.value))));
    if (field.value.trim() && page) pages.currentPageNumber = page;
    field.value = String(pages.currentPageNumber);
    container.focus();
  };
  return (
    <label class="group">
      <input
        id="page-number"
        inputMode="numeric"
        autocomplete="off"
        aria-label="Page"
        ref={input}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={({ currentTarget }) => goTo(currentTarget)}
      />
      <span id="page-count" class="muted">
        of {pages.pagesCount}
      </span>
    </label>
  );
}

function Zoom({ viewer }: { viewer: Viewer }) {
  const { pages } = viewer;
  const value = viewer.scale.value;
  const scales = value in FITS ? SCALES : [...new Set([...SCALES, Number(value)])].sort((a, b) => a - b);
  return (
    <div class="group">
      <IconButton id="zoom-out" icon="minus" label="Zoom out" onClick={() => viewer.zoomBy(1 / ZOOM_STEP)} />
      <select
        id="zoom"
        aria-label="Zoom"
        value={value}
        onChange={({ currentTarget }) => (pages.currentScaleValue = currentTarget.value)}
      >
        {Object.entries(FITS).map(([fit, label]) => (
          <option key={fit} value={fit}>
            {label}
          </option>
        ))}
        {scales.map((scale) => (
          <option key={scale} value={scale}>
            {Math.round(scale * 100)}%
          </option>
        ))}
      </select>
      <IconButton id="zoom-in" icon="plus" label="Zoom in" onClick={() => viewer.zoomBy(ZOOM_STEP)} />
    </div>
  );
}
