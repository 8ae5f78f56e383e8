import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

const web = "jabuka_solver/web";

// Prettier lays the files out, so the rules about layout are left out.
const htmlRules = Object.entries(html.configs.recommended.rules).filter(
  ([name]) => html.rules[name.split("/").pop()].meta.docs.category !== "Style",
);

const storages = ["localStorage", "sessionStorage"];
// The page's state has what a worker has, which is no DOM, and the browser's storage besides.
const ofTheDom = Object.keys(globals.browser).filter(
  (name) => !Object.hasOwn(globals.worker, name) && !storages.includes(name),
);
const noGlobals = (names, message) => ["error", ...names.map((name) => ({ name, message }))];
const noImports = (group, message) => ["error", { patterns: [{ group, message }] }];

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
  // Imports go one way: main.js, views/, widgets/, state/.
  {
    files: [`${web}/page/**/*.js`],
    rules: {
      "no-restricted-globals": noGlobals(
        ["fetch", "indexedDB", ...storages],
        "Only state/ asks and stores.",
      ),
      "no-restricted-imports": noImports(
        ["../views/*", "../main.js"],
        "Only main.js imports a view.",
      ),
    },
  },
  {
    files: [`${web}/page/state/**/*.js`],
    rules: {
      "no-restricted-globals": noGlobals(
        [...ofTheDom, "globalThis", "self"],
        "State does not draw. Send an event for a widget to hear.",
      ),
      "no-restricted-imports": noImports(["../*"], "State imports only other state."),
    },
  },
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
