/** What the panel lists, as Markdown. */
import type { ReadySummary } from "../../messages/view";
import type { Summary } from "../../wire/summary";
import { blocksOf, cellsOf, depthsOf, type SetBlock } from "./blocks";
import { readable } from "./wording";

/** Escapes text so that no Markdown parser takes any of it for markup. */
function escapeMarkdown(text: string): string {
  return readable(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>#|~&$^]|==|%%|^[-+]/g, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

const textOf = ({ lines }: SetBlock) => lines.map(({ joint, text }) => joint + text).join("");

/** The fence is longer than any run of backticks inside, so the code cannot end it. */
function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${readable(code)}\n${fence}`;
}

/** Markdown needs a header row. It is left empty unless the first row is context, as a table's header is. */
function table({ lines }: SetBlock): string {
  const rows = lines.map((line) => cellsOf(line).map(escapeMarkdown));
  const width = Math.max(...rows.map(({ length }) => length));
  const header = (lines.length > 1 && !lines[0].pick && rows.shift()) || [];
  const row = (cells: string[]) =>
    `| ${Array.from({ length: width }, (_, at) => cells[at] ?? "").join(" | ")} |`;
  return [header, Array<string>(width).fill("---"), ...rows].map(row).join("\n");
}

function blockAsMarkdown(block: SetBlock, depth: number, page: number | undefined): string {
  const cited = page ? `(p. ${page})` : "";
  if (block.kind === "code") return `${fenced(textOf(block))}\n\n${cited}`.trimEnd();
  if (block.kind === "table") return `${table(block)}\n\n${cited}`.trimEnd();
  const label = block.lines.some(({ pick }) => pick?.main) ? "**Main point:** " : "";
  const text = `${label}${escapeMarkdown(textOf(block))} ${cited}`.trimEnd();
  if (block.kind === "heading") return `${"#".repeat(Math.min(6, 2 + depth))} ${text}`;
  if (block.kind === "item") return `- ${text}`;
  return block.kind === "quote" ? `> ${text}` : text;
}

/** The summary as a Markdown document. Without `url`, the title is cited as the source. */
export function toMarkdown(
  title: string,
  url: string | undefined,
  {
    sections,
    unit,
    summary,
  }: Pick<ReadySummary, "sections" | "unit"> & { summary: Pick<Summary, "answers"> },
  pageOf: (offset: number) => number | undefined = () => undefined,
): string {
  const address = url === undefined ? null : URL.parse(url);
  if (address) address.username = address.password = "";
  const source = address ? `<${address.href.replace(/[<> ]/g, encodeURIComponent)}>` : escapeMarkdown(title);
  const lines = sections.flatMap(({ lines }) => lines);
  const depthOf = depthsOf(lines);
  const body = blocksOf(lines, unit)
    .map((block, at, all) => {
      const [first] = block.lines;
      const page = block.kind === "heading" && !first.pick ? undefined : pageOf(first.start);
      const isInList = block.kind === "item" && all[at + 1]?.kind === "item";
      return blockAsMarkdown(block, depthOf(first), page) + (isInList ? "\n" : "\n\n");
    })
    .join("")
    .trimEnd();
  const replies = (summary.answers ?? [])
    .map(({ author, text }) => `- ${escapeMarkdown(author ? `${author}: ${text}` : text)}`)
    .join("\n");
  const parts = [`# ${escapeMarkdown(title) || "Summary"}`, body, replies && `## Best answers\n\n${replies}`];
  return `${parts.filter(Boolean).join("\n\n")}\n\nSource: ${source}\n`;
}
