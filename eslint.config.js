import js from "@eslint/js";
import globals from "globals";

// Django's JavaScript catalog defines these before any module runs.
const translation = { gettext: false, ngettext: false, interpolate: false };

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, ...translation } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // What a television loads. tsconfig.tv.json checks the same files' use of built-ins.
    files: [
      "static/js/{tv,board}/*.js",
      "static/js/{awake,dom,finale,fit,link,sound,turn-clock}.js",
    ],
    languageOptions: { ecmaVersion: 2018 },
  },
  {
    files: ["static/js/tv/plain.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off", "prefer-const": "off" },
  },
];
