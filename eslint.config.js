import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

const web = "jabuka_solver/web";

// Prettier lays the files out, so the rules about layout are left out.
const htmlRules = Object.entries(html.configs.recommended.rules).filter(
  ([name]) => html.rules[name.split("/").pop()].meta.docs.category !== "Style",
);

export default [
  {
    files: [`${web}/**/*.js`],
    ignores: ["**/*worker.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: [`${web}/**/worker.js`], languageOptions: { globals: globals.worker } },
  { files: [`${web}/**/service-worker.js`], languageOptions: { globals: globals.serviceworker } },
  { files: [`${web}/**/*.mjs`], languageOptions: { globals: globals.node } },
  { files: [`${web}/**/*.{js,mjs}`], rules: js.configs.recommended.rules },
  {
    files: [`${web}/**/*.css`],
    plugins: { css },
    language: "css/css",
    rules: {
      ...css.configs.recommended.rules,
      // A variable may be set by another style sheet, or by the script.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // The hidden attribute and reduced motion must win over every other rule.
      "css/no-important": "off",
      "css/use-baseline": "off",
    },
  },
  {
    files: [`${web}/**/*.html`],
    plugins: { html },
    language: "html/html",
    rules: {
      ...Object.fromEntries(htmlRules),
      "html/require-closing-tags": ["error", { selfClosing: "always" }],
      "html/use-baseline": "off",
    },
  },
];
