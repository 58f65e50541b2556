// Holds the page's scripts to the oldest Safari, which package.json names.

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import html from "eslint-plugin-html";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    files: ["**/*.js", "**/*.html"],
    plugins: { html },
    settings: {
      lintAllEsApis: true,
      // The page offers fullscreen only where the first of these is true.
      polyfills: ["document.fullscreenEnabled", "document.fullscreenElement", "document.exitFullscreen"],
    },
    rules: {
      // These are of 2022 or older, and came only with Safari 16.4.
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-class-static-block": "error",
      "no-restricted-properties": ["error", { object: "AbortSignal", property: "timeout", message: "It needs Safari 16." }],
    },
  },
];
