export const STYLE = `
:root { color-scheme: light dark; --page: #f4f5f6; --card: #fff; --text: #1b1f23; --quiet: #555e66;
	--line: #d3d8dc; --edge: #747e87; --accent: #1f6f5c; --good: #e2f3ed; --bad: #a4262c;
	--bad-ground: #fbeaea; --note: #fff3cd; }
@media (prefers-color-scheme: dark) {
	:root { --page: #141719; --card: #1e2225; --text: #e7eaec; --quiet: #a5aeb5; --line: #3a4147;
		--edge: #818b93; --accent: #5fd3b3; --good: #16372f; --bad: #ff9c9c; --bad-ground: #402225;
		--note: #40371a; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
	font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 46rem; margin: 0 auto; padding: 1.25rem 0.75rem 3rem; }
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin: 0; font-size: 1.25rem; }
h3 { margin: 1.25rem 0 0.375rem; font-size: 1rem; }
legend { padding: 0; font-weight: 700; }
p, ul, dl { margin: 0.375rem 0; }
ul { padding-left: 1.25rem; }
a { color: var(--accent); }
section { margin: 1rem 0; padding: 1rem; border: 1px solid var(--line); border-radius: 0.5rem;
	background: var(--card); }
.quiet, dt { color: var(--quiet); }
h2, dd, li, blockquote { overflow: hidden; }
li { overflow: visible clip; }
dd { margin: 0 0 0.5rem; }
bdi { white-space: pre-wrap; }
code, .source { font: 0.9375rem/1.5 ui-monospace, monospace; }
.text::before, .text::after { content: '"'; color: var(--quiet); }
.json bdi { direction: ltr; }
mark { margin: 0 1px; padding: 0 0.2em; border: 1px solid; border-radius: 0.2em; font-size: 0.75em;
	background: var(--bad-ground); color: var(--bad); white-space: nowrap; unicode-bidi: isolate; }
blockquote, .args { margin: 0; padding-left: 0.75rem; border-left: 3px solid var(--line); }
del, ins { display: block; padding: 0.125rem 0.5rem; text-decoration: none; }
del { background: var(--bad-ground); }
ins { background: var(--good); }
.note, .problem { margin: 1rem 0; padding: 0.625rem 0.75rem; border-radius: 0.375rem;
	background: var(--note); }
.problem { background: var(--bad-ground); color: var(--bad); }
fieldset { min-width: 0; margin: 1.25rem 0 0; padding: 0; border: 0; }
label { display: block; margin-top: 0.75rem; }
.choice { display: flex; gap: 0.625rem; align-items: center; min-height: 2.75rem; margin-top: 0.375rem;
	padding: 0 0.75rem; border: 1px solid var(--edge); border-radius: 0.375rem; }
.choice:has(:checked) { border-color: var(--accent); background: var(--good); font-weight: 700; }
.choice input { flex: none; width: 1.25rem; height: 1.25rem; margin: 0; accent-color: var(--accent); }
fieldset:not(:has([value='edit']:checked)) .editor { display: none; }
textarea, [type='text'] { display: block; width: 100%; margin-top: 0.25rem; padding: 0.5rem;
	border: 1px solid var(--edge); border-radius: 0.375rem; background: var(--card); color: inherit;
	font: inherit; }
textarea.source { font: 1rem/1.4 ui-monospace, monospace; }
button { width: 100%; min-height: 3rem; margin-top: 1rem; border: 0; border-radius: 0.375rem;
	background: var(--accent); color: var(--card); font: inherit; font-weight: 700; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
`;
