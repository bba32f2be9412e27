import js from "@eslint/js";
import globals from "globals";

const writesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...writesHtml.map((property) => ({ property, message: "Names stay text." })),
      ],
      "prefer-const": "error",
    },
  },
];
