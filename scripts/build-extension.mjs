// Bundles the extension into a folder that Chromium and Firefox can load: build-extension.mjs [OUT]
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";

import { copyPdfJs, notices } from "./extension-libraries.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const source = join(root, "extension");
const defaultOut = join(root, "native_host", "dwellmark", "_extension");
const out = resolve(process.argv[2] ?? defaultOut);

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The extension's policy forbids eval, so the schemas are compiled here and not in the browser. */
function replyValidatorCode() {
  const folder = join(root, "shared", "protocol");
  const ajv = new Ajv({ code: { source: true, esm: true }, strictTuples: false });
  const replies = [];
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".schema.json"))) {
    const schema = readJson(join(folder, name));
    ajv.addSchema(schema, name);
    if (schema.definitions.Reply) replies.push({ $ref: `${name}#/definitions/Reply` });
  }
  ajv.addSchema({ anyOf: replies }, "reply");
  return standaloneCode(ajv, { isHostMessage: "reply" });
}

const replyValidator = {
  name: "reply-validator",
  setup(bundler) {
    bundler.onResolve({ filter: /^generated:reply-validator$/ }, ({ path }) => ({
      path,
      namespace: "schemas",
    }));
    bundler.onLoad({ filter: /./, namespace: "schemas" }, () => ({
      contents: replyValidatorCode(),
      resolveDir: root,
    }));
  },
};

/** Those of the named sources that exist, as esbuild's entry points. */
const entries = (name, paths) => paths.filter(existsSync).map((path) => ({ in: path, out: name }));

const pages = [
  { name: "panel", stem: join(source, "panel", "panel") },
  ...readdirSync(join(source, "pages")).map((name) => ({ name, stem: join(source, "pages", name, name) })),
].filter(({ stem }) => existsSync(`${stem}.html`));

// Only our own folder is emptied: one that the caller names may hold other things.
if (out === defaultOut) rmSync(out, { recursive: true, force: true });

const options = {
  bundle: true,
  outdir: out,
  target: ["chrome126", "firefox140"],
  logLevel: "warning",
  metafile: true,
  preserveSymlinks: true, // or the bundles' comments would name wherever a linked node_modules really is
};
let bundles;
try {
  bundles = await Promise.all([
    build({
      ...options,
      format: "iife",
      entryPoints: [
        { in: join(source, "content", "main.ts"), out: "content" },
        { in: join(source, "content", "frames", "main.ts"), out: "frame" },
        { in: join(source, "content", "frames", "fields-main.ts"), out: "fields" },
        { in: join(source, "content", "content.css"), out: "content" },
      ],
    }),
    build({
      ...options,
      format: "esm",
      plugins: [replyValidator],
      entryPoints: [
        { in: join(source, "background", "main.ts"), out: "background" },
        ...pages.flatMap(({ name, stem }) => entries(name, [`${stem}.ts`, `${stem}.tsx`, `${stem}.css`])),
      ],
    }),
  ]);
} catch (error) {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has printed them
}

for (const { name, stem } of pages) cpSync(`${stem}.html`, join(out, `${name}.html`));
cpSync(join(source, "icons"), join(out, "icons"), { recursive: true });
copyPdfJs(join(root, "node_modules", "pdfjs-dist"), join(out, "pdfjs"));
const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(join(out, "NOTICES.txt"), notices(bundled));

const manifest = readJson(join(source, "manifest.json"));
manifest.version = /^version = "(.+)"/m.exec(readFileSync(join(root, "pyproject.toml"), "utf8"))[1];
writeFileSync(join(out, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
