import { BASE } from './base';
import { CALLS } from './calls';
import { FIGURES } from './figures';
import { FORMS } from './forms';
import { SHELL } from './shell';

/** The one style sheet of the review page, the console and the report. */
export const STYLE = [BASE, FORMS, CALLS, FIGURES, SHELL].join('');
