/** The order of the checkpoint's outputs. */
export const OUTPUT = { approved: 0, notApproved: 1, audit: 2 };
