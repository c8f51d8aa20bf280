/** The console's frame: a side bar, which on a phone becomes a row of tabs. */
export const SHELL = `
.shell { display: grid; grid-template-columns: 13.5rem minmax(0, 1fr); }
.side { position: sticky; top: 0; display: flex; flex-direction: column; height: 100vh; padding: 1.5rem 0.75rem 1rem;
	border-right: 1px solid var(--line); background: var(--card); }
.side > p { padding: 0 0.625rem; }
.side nav { flex: 1; }
.side nav a { display: flex; gap: 0.625rem; align-items: center; margin: 0.125rem 0; padding: 0.5rem 0.625rem;
	border-radius: 0.375rem; color: var(--quiet); text-decoration: none; }
.side nav a:hover, .side nav [aria-current] { background: var(--hover); color: var(--text); }
.side nav [aria-current] { font-weight: 600; }
.side nav .badge { margin-left: auto; }
.skip { position: absolute; top: -4rem; z-index: 2; padding: 0.5rem 1rem; background: var(--card); }
.skip:focus { top: 0.25rem; }
.top { display: flex; flex-wrap: wrap; gap: 0.5rem 1rem; align-items: center; justify-content: space-between; margin-bottom: 0.75rem; }
.periods { display: flex; padding: 0.125rem; border: 1px solid var(--line); border-radius: 0.5rem; background: var(--card); }
.periods a { padding: 0.3125rem 0.75rem; border-radius: 0.375rem; color: var(--quiet); font-size: 0.875rem; text-decoration: none; }
.periods [aria-current] { background: var(--hover); color: var(--text); font-weight: 600; }
.halves { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 0.75rem; }
.halves h2 { margin: 0.75rem 0 0; }
.halves > .card { margin-top: 0; }
.halves > .card h2 { margin: 0; }
.filters .line, .filters .more { display: flex; flex-wrap: wrap; gap: 0.5rem 0.75rem; align-items: end; }
.filters label { flex: 1 1 8rem; margin: 0; }
.filters .wide { flex: 4 1 14rem; }
.filters .more label { flex-basis: 13rem; }
.actions { display: flex; flex-wrap: wrap; gap: 0.75rem 1.5rem; align-items: center; margin-top: 1rem; }
.shell .decide, .measure { max-width: 50rem; }
@media (max-width: 48rem) {
	.shell { display: block; }
	.side { position: static; flex-flow: row wrap; justify-content: space-between; align-items: center; height: auto;
		padding: 0.625rem 0.25rem 0.25rem; border-right: 0; border-bottom: 1px solid var(--line); }
	.side .brand { margin: 0; }
	.side nav { display: flex; flex: 1 0 100%; order: 1; margin-top: 0.25rem; }
	.side nav a { position: relative; flex: 1; flex-direction: column; gap: 0; padding: 0.375rem 0; font-size: 0.75rem; }
	.side nav .badge { position: absolute; top: 0; left: 58%; padding: 0 0.375rem; font-size: 0.6875rem; line-height: 1.125rem; }
}
`;
