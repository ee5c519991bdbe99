// What the extension ships of other people's work, and the notices that their licences require.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const PDFJS_FILES = [
  "legacy/build/pdf.worker.min.mjs",
  "legacy/web/pdf_viewer.css",
  "legacy/web/images",
  "cmaps",
  "iccs",
  "standard_fonts",
  "wasm",
];
/** The engine for a PDF's own scripts, and decoders for browsers without WebAssembly. */
const LEFT_OUT = /quickjs|nowasm/i;

const PREFACE = `Dwellmark includes the libraries below. PDF.js brings character maps, colour profiles, fonts
and image decoders, whose own licences are the LICENSE files beside them in the pdfjs folder. The source of its
Liberation fonts is at https://github.com/liberationfonts/liberation-1.7-fonts.`;

export function copyPdfJs(from, to) {
  const filter = (path) => !LEFT_OUT.test(basename(path));
  for (const path of PDFJS_FILES)
    cpSync(join(from, path), join(to, basename(path)), { recursive: true, filter });
}

/** A package's `repository` is a git URL, or "owner/name" on GitHub. */
function sourceUrl(repository) {
  const address = (repository.url ?? repository).replace(/^git\+|\.git$/g, "");
  return new URL(address, "https://github.com/").href;
}

/** The source and licence of each package that one of these bundled files belongs to. */
export function notices(paths) {
  const folders = paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const sections = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license, repository } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file to ship.`);
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`===== ${name} ${version} (${license}) =====\nSource: ${sourceUrl(repository)}`, ...texts].join(
      "\n\n",
    );
  });
  return `${[PREFACE, ...sections].join("\n\n\n")}\n`;
}
