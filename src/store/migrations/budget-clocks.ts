import { SPENDING } from '../schema';

/** A budget's newest row holds the clocks that disagree about its time, as JSON. */
export const budgetClocks = () => [`ALTER TABLE ${SPENDING} ADD COLUMN clocks TEXT`];
