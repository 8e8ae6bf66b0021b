import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "no-restricted-properties": ["error", { property: "innerHTML", message: "Text stays text." }],
    },
  },
  { files: ["web-viewer/**"], languageOptions: { globals: globals.browser } },
  {
    // Tests also hold functions that run inside the page.
    files: ["tests/**", "scripts/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, __trebuchet: "readonly" } },
  },
];
