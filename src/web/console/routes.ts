/** The console's addresses, below its own path. `review` is where a message's link leads. */
export const ROUTES = ['', 'waiting', 'decisions', 'rules', 'pause', 'metrics', 'review'] as const;

export type Route = (typeof ROUTES)[number];

/** Those that take a form. */
export const POSTED_ROUTES: readonly Route[] = ['waiting', 'pause', 'review'];
