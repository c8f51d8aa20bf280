/** The order of a gate's outputs. `held` is Review, or Abstain on Evidence Gate. */
export const OUTPUT = { allowed: 0, held: 1, blocked: 2, audit: 3, noCall: 4 };
