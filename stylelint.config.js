import browserslist from "browserslist";

/**
 * @param {string} env A section of .browserslistrc.
 * @param {string[]} ignore What is used, and does no harm where it is missing.
 */
const supportedBy = (env, ignore) => ({
  "plugin/no-unsupported-browser-features": [
    true,
    { browsers: browserslist(null, { env }), ignore, ignorePartialSupport: true },
  ],
});

const TRANSFORMS = ["translate", "rotate", "scale"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    ...supportedBy("production", [
      // They only refine a layout that works without them.
      "css-container-queries",
      "css-overscroll-behavior",
      // Safari lacks it only where there is no touch screen.
      "css-touch-action",
      // These are barred below instead, where a use inside `@supports` can be let through.
      "css-container-query-units",
      "viewport-unit-variants",
    ]),
    // The plug-in misses some of these, and one that is not understood loses its whole block.
    "media-feature-range-notation": "prefix",
    "property-disallowed-list": TRANSFORMS,
    "unit-disallowed-list": ["dv", "sv", "lv", "cq"].flatMap((kind) =>
      ["w", "h", "i", "b", "min", "max"].map((side) => kind + side),
    ),
  },
  overrides: [
    {
      // What a television loads.
      files: [
        "static/css/tv/*.css",
        "static/css/site/base.css",
        "static/css/board/{board,challenges}.css",
        "static/css/contest/{badges,finale,seat-call}.css",
      ],
      rules: {
        ...supportedBy("television", [
          "css-focus-visible",
          "prefers-color-scheme",
          "prefers-reduced-motion",
          // The plug-in takes `minmax` for one of these.
          "css-math-functions",
        ]),
        // The plug-in misses these.
        "function-disallowed-list": ["min", "max", "clamp"],
        "property-disallowed-list": [
          ...TRANSFORMS,
          "aspect-ratio",
          /^inset/,
          /^[a-z]+-(inline|block)/,
        ],
        "selector-pseudo-class-disallowed-list": ["is", "where", "has"],
      },
    },
  ],
};
