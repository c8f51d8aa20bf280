/** Follows the execution's resume URL. It is the same for every checkpoint. */
export const REVIEW_PATH = 'review';
