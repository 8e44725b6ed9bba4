import { english } from "./english/english.ts";
import type { Language } from "./language.ts";

/** The one place that names a language. */
export const language: Language = english;
