import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";

import { tooNewFor } from "./eslint.too-new.config.js";

// Django's JavaScript catalog defines these before any module runs.
const translation = { django: false, gettext: false, ngettext: false, interpolate: false };

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, ...translation } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [createNodeResolver()] },
    rules: { "import-x/no-cycle": ["error", { ignoreExternal: true }] },
  },
  {
    ...compat.configs["flat/recommended"],
    files: ["static/js/**/*.js"],
    settings: { lintAllEsApis: true },
  },
  {
    files: ["static/js/**/*.js"],
    rules: { "no-restricted-syntax": ["error", tooNewFor("production")] },
  },
  {
    // What a television loads. tsconfig.tv.json checks the same files' use of built-ins.
    files: [
      "static/js/{tv,board,music}/*.js",
      "static/js/browser/{awake,dom,pickers,storage}.js",
      "static/js/network/*.js",
      "static/js/live/{follow,patch,phone,seat-call}.js",
      "static/js/text/{fit,sentences}.js",
    ],
    languageOptions: { ecmaVersion: 2018 },
    settings: { browserslistOpts: { env: "television" } },
    rules: {
      "no-restricted-syntax": ["error", tooNewFor("production"), tooNewFor("television")],
      // ES2018 has no `catch` without a name.
      "no-unused-vars": ["error", { caughtErrors: "none" }],
    },
  },
  {
    files: ["static/js/browser/too-old.js", "static/js/tv/plain.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off", "prefer-const": "off" },
  },
];
