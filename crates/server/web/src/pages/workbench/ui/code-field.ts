/** For a field of code, which a phone must not correct. */
export const CODE_FIELD = {
  spellcheck: false,
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
} as const;
