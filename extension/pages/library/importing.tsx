/** Importing a file: choosing it, sending it to the host, and saying how far it is and how it went. */
import { useRef, useState } from "preact/hooks";

import { toFault } from "../../messages/fault";
import { partsOf } from "../../messages/file-parts";
import { askHost } from "../../messages/host-client";
import { follow } from "../../messages/send";
import { Sentence } from "../../ui/sentence";
import type { Imported, ImportReport } from "../../wire/library";
import { MAX_IMPORT_BYTES } from "../../wire/limits";

const IMPORTING_MS = 3_600_000;
const MOST_REMARKS = 200;
const FEW_REMARKS = 5;

interface Status {
  /** While it is under way. */
  name?: string;
  /** From 0 to 1, once the host has read the file. */
  share?: number;
  report?: ImportReport;
  fault?: string;
}

async function importFile(file: File, onProgress: (share: number) => void): Promise<ImportReport> {
  if (file.size > MAX_IMPORT_BYTES) throw new Error(`A file may be ${MAX_IMPORT_BYTES / 1e6} MB at most.`);
  const upload = Math.floor(Math.random() * 2 ** 30);
  const following = new AbortController();
  follow(
    "host-messages",
    (sent) => sent.type === "import_progress" && sent.upload === upload && onProgress(sent.done / sent.total),
    following.signal,
  );
  try {
    for await (const part of partsOf(file)) await askHost({ type: "import_part", upload, ...part });
    const request = { type: "import_file", upload, name: file.name.toWellFormed(), size: file.size } as const;
    return (await askHost<Imported>(request, IMPORTING_MS)).report;
  } finally {
    following.abort();
  }
}

function Remarks({ heading, remarks }: { heading: string; remarks: string[] }) {
  if (!remarks.length) return null;
  const more = remarks.length - MOST_REMARKS;
  return (
    <details class="small" open={remarks.length <= FEW_REMARKS}>
      <summary>
        {heading} ({remarks.length.toLocaleString()})
      </summary>
      <ul>
        {remarks.slice(0, MOST_REMARKS).map((remark) => (
          <li>{remark}</li>
        ))}
        {more > 0 && (
          <li>
            And {more.toLocaleString()} more, which <code>dwellmark import</code> lists.
          </li>
        )}
      </ul>
    </details>
  );
}

export function useImport() {
  const [{ name, share, report, fault }, setStatus] = useState<Status>({});
  const input = useRef<HTMLInputElement>(null);

  const take = (chooser: HTMLInputElement) => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be chosen again, once it is mended
    if (!file) return;
    setStatus({ name: file.name });
    importFile(file, (share) => setStatus({ name: file.name, share })).then(
      (report) => setStatus({ report }),
      (error: unknown) => setStatus({ fault: toFault(error).message }),
    );
  };

  const importCard = (
    <section id="importing" class="card stack" hidden={!(name ?? report ?? fault)}>
      <input ref={input} type="file" hidden onChange={(event) => take(event.currentTarget)} />
      <div class="row spread">
        <p role="status">
          {name && `Importing ${name}… You can go on reading meanwhile.`}
          {report?.summary}
          {fault && <Sentence text={fault} />}
        </p>
        <button class="quiet" hidden={!!name} onClick={() => setStatus({})}>
          Close
        </button>
      </div>
      {name && <progress aria-label="Importing" {...(share === undefined ? {} : { value: share })} />}
      <Remarks heading="Left out" remarks={report?.left_out ?? []} />
      <Remarks heading="Imported, but worth a look" remarks={report?.doubts ?? []} />
    </section>
  );
  return { importCard, chooseFile: () => void (name ?? input.current?.click()) };
}
