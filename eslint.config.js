import js from "@eslint/js";
import globals from "globals";

const message = "Set text as text, with textContent or append.";
const PARSES_HTML = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTMLUnsafe",
  "parseHTMLUnsafe",
  "createContextualFragment",
  "parseFromString",
  "srcdoc",
];

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...PARSES_HTML.map((property) => ({ property, message })),
        ...["write", "writeln"].map((property) => ({ object: "document", property, message })),
      ],
    },
  },
];
