import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PROGRAMS = ["background", "content", "panel", "pages"];
const CONTENT_LAYERS = ["scheduling", "model", "comments", "overlay", "reading", "frames"];
const programsBut = (own) => PROGRAMS.filter((name) => name !== own);

/** Imports go one way: programs share only common/ and wire/, and a content layer uses only earlier ones. */
const oneWay = [
  ...["common", ...PROGRAMS].map((name) => [name, programsBut(name)]),
  ...CONTENT_LAYERS.map((name, index) => [
    `content/${name}`,
    [...programsBut("content"), ...CONTENT_LAYERS.slice(index + 1)],
  ]),
].map(([folder, barred]) => ({
  files: [`extension/${folder}/**/*.ts`],
  rules: { "no-restricted-imports": ["error", { patterns: [{ regex: `\\./(${barred.join("|")})/` }] }] },
}));

export default defineConfig(
  oneWay,
  { ignores: [".venv", "build", "dist", "native_host/dwellmark/_extension", "extension/wire"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, chrome: "readonly" } } },
  { files: ["tests/**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["extension/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Text from a page stays text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
);
