import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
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
