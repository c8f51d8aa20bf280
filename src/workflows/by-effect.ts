/** What Protect Tools 2 does with a tool that its policy does not list. */
export const VERDICT_BY_EFFECT = { read: 'allow', write: 'review', destructive: 'block' } as const;
