import en from './en.json';

/** English comes first, and wins a tie. */
export const WORD_LISTS = [en];
