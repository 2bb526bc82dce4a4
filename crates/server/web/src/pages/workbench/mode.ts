/** Whether this is the static site's build, and not the one that `gunbai workbench` serves. */
export const IS_SITE: boolean = import.meta.env.MODE === "site";
