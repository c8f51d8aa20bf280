/** A call, as a card, as a row and as a story. An agent's text cannot draw outside its own box. */
export const CALLS = `
h2, h3, dd, blockquote, .what { overflow: hidden; }
.plain { margin: 0; padding: 0; list-style: none; }
.plain > li { overflow: hidden; }
.plain > li + li { margin-top: 0.25rem; }
bdi { white-space: pre-wrap; }
.text::before, .text::after { content: '"'; color: var(--quiet); }
.json bdi { direction: ltr; }
mark { margin: 0 1px; padding: 0 0.2em; border: 1px solid; border-radius: 0.2em; font-size: 0.75em;
	background: var(--tint); color: var(--tone); white-space: nowrap; unicode-bidi: isolate; }
blockquote { margin: 0.125rem 0 0.375rem; padding-left: 0.75rem; border-left: 2px solid var(--line); }
del, ins { display: block; padding: 0.125rem 0.5rem; background: var(--tint); text-decoration: none; }
.call header { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; justify-content: space-between; }
.call h2 { margin: 0; }
.call:is(.allow, .block, .review) { border-left: 4px solid var(--fill); }
.args { display: flex; flex-wrap: wrap; gap: 0.25rem 1.5rem; padding: 0.375rem 0.625rem; border-radius: 0.375rem;
	background: var(--page); }
.args div { min-width: 0; }
.args dt, .diff dt, .facts dd dt { font-size: 0.8125rem; }
.why { padding-left: 0.625rem; border-left: 2px solid var(--review-fill); font-size: 0.875rem; }
.facts { display: grid; grid-template-columns: 10rem minmax(0, 1fr); gap: 0.5rem 1rem; margin: 0.75rem 0; }
.facts dl { margin: 0; }
.rows { margin: 0.75rem 0; padding: 0; list-style: none; }
.rows > * + * { border-top: 1px solid var(--line); }
.row { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr) auto; gap: 0.125rem 0.75rem; padding: 0.625rem 1rem;
	color: inherit; text-decoration: none; outline-offset: -2px; }
.row:hover { background: var(--hover); }
.row bdi { white-space: normal; }
.row code, .row time { color: var(--quiet); font-size: 0.8125rem; }
.steps { margin: 0; padding: 0; list-style: none; }
header ~ .steps { margin-top: 1rem; }
details > .steps { padding: 0.5rem 1rem; }
.steps > li { position: relative; margin-left: 0.25rem; padding: 0 0 0.75rem 1.25rem; border-left: 2px solid var(--line); }
.steps > li:last-child { padding-bottom: 0; border-color: transparent; }
.steps > li::before { content: ''; position: absolute; top: 0.4rem; left: -6px; width: 10px; height: 10px;
	border-radius: 50%; background: var(--edge); }
.steps h3 { margin: 0 0 0.125rem; }
@media (max-width: 48rem) {
	.facts { grid-template-columns: minmax(0, 1fr); gap: 0; }
	.facts > dt { font-size: 0.8125rem; }
	.facts > dt:not(:first-child) { margin-top: 0.5rem; }
	.row { grid-template-columns: auto auto; justify-content: space-between; padding: 0.625rem 0.75rem; }
	.row time { text-align: right; }
	.row .what { grid-area: 2 / 1 / 3 / 3; }
}
`;
