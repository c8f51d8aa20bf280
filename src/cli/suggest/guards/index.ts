import { emailLearner } from './email';
import type { Learner } from './learner';
import { pathLearner } from './path';
import { shellLearner } from './shell';
import { sqlLearner } from './sql';
import { urlLearner } from './url';

export type { Learner };

/** An argument gets the first kind of guard that suits it. */
export const LEARNERS: readonly Learner[] = [
	sqlLearner,
	shellLearner,
	urlLearner,
	emailLearner,
	pathLearner,
];
