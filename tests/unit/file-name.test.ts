import { expect, test } from "vitest";

import { fileName } from "../../extension/pages/reader/file-name";

test.each([
  [undefined, "get it.pdf"],
  ["inline", "get it.pdf"],
  ['inline; filename=""', "get it.pdf"],
  ['inline; filename="Smith; 100% (2020).PDF"', "Smith; 100% (2020).PDF"],
  ["filename=two words", "two words.pdf"],
  ["attachment; filename=plain.pdf; filename*=UTF-8''%E5%AD%97%2541.pdf", "字%41.pdf"],
  ['inline; filename="caf\xc3\xa9.pdf"', "café.pdf"],
  ['inline; filename="caf\xe9.pdf"', "café.pdf"],
  ["inline; filename=caf%C3%A9.pdf", "café.pdf"],
  ['inline; filename="../../run.exe"', "run.exe.pdf"],
])("a file sent with %s is called %s", (disposition, name) => {
  expect(fileName("https://example.org/get%20it?id=7", disposition)).toBe(name);
});
