/** The owner's own course. Apart from the schemas, so that the page can name it without loading them. */
export const DEFAULT_COURSE = "default";
