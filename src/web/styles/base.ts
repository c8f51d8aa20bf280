/** Colours, type and surfaces. A verdict's class sets the `--tone` of whatever it holds. */
export const BASE = `
:root { color-scheme: light dark; --page: #f4f5f6; --card: #fff; --text: #1b1f23; --quiet: #555e66;
	--line: #dfe3e6; --edge: #7d868e; --accent: #1f6f5c; --hover: #eef1f2;
	--allow: #17704a; --review: #8f5500; --abstain: #5356b8; --block: #b3262e;
	--allow-fill: #4fb38a; --review-fill: #eaa93b; --abstain-fill: #8689e0; --block-fill: #e0565e; }
@media (prefers-color-scheme: dark) {
	:root { --page: #141719; --card: #1e2225; --text: #e7eaec; --quiet: #a5aeb5; --line: #333a40;
		--edge: #79838b; --accent: #5fd3b3; --hover: #282d31;
		--allow: #62d3a0; --review: #f0b954; --abstain: #b0b3fa; --block: #ff979c; --allow-fill: #38946e; }
}
body, .later, .edit { --tone: var(--accent); }
.allow, .approve, ins { --tone: var(--allow); --fill: var(--allow-fill); }
.review, .note { --tone: var(--review); --fill: var(--review-fill); }
.abstain { --tone: var(--abstain); --fill: var(--abstain-fill); }
.block, .reject, .problem, del, mark { --tone: var(--block); --fill: var(--block-fill); }
* { box-sizing: border-box; --tint: color-mix(in srgb, var(--tone) 11%, var(--card)); }
html { scroll-padding: 1rem 0 5rem; }
body { margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
	font: 0.9375rem/1.5 Inter, system-ui, sans-serif; }
main { width: 100%; min-width: 0; max-width: 72rem; margin: 0 auto; padding: 1.5rem 2rem 3rem; }
main.narrow { max-width: 50rem; }
h1 { margin: 0; font-size: 1.5rem; font-weight: 600; letter-spacing: -0.01em; }
h2 { margin: 1.75rem 0 0.5rem; font-size: 1.0625rem; font-weight: 600; }
h3 { margin: 1rem 0 0.375rem; font-size: 0.9375rem; font-weight: 600; }
b, strong, legend { font-weight: 600; }
p, ul, dl { margin: 0.375rem 0; }
ul { padding-left: 1.25rem; }
dd { margin: 0; }
a { color: var(--accent); text-underline-offset: 0.15em; }
code, .source { font: 0.875rem/1.5 ui-monospace, 'DejaVu Sans Mono', monospace; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.quiet, .notes, dt, small { color: var(--quiet); }
.notes { display: block; margin: 0; font-size: 0.8125rem; }
.notes > span + span::before { content: '· '; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.icon { flex: none; width: 1.25rem; height: 1.25rem; fill: none; stroke: currentColor; stroke-width: 1.7;
	stroke-linecap: round; stroke-linejoin: round; }
.brand { display: flex; gap: 0.5rem; align-items: center; margin: 0 0 1rem; font-weight: 600; }
.brand .icon { width: 1.5rem; height: 1.5rem; color: var(--accent); }
.card, .rows:has(*), .scroll, .tiles li { border: 1px solid var(--line); border-radius: 0.5rem; background: var(--card); }
.card { margin: 0.75rem 0; padding: 1rem; }
.card > :first-child { margin-top: 0; }
.card > :last-child { margin-bottom: 0; }
.empty { padding: 2rem 1rem; color: var(--quiet); text-align: center; }
.note, .problem { margin: 0.75rem 0; padding: 0.625rem 0.875rem; border-radius: 0.5rem; background: var(--tint);
	border: 1px solid color-mix(in srgb, var(--tone) 40%, var(--card)); }
.problem, .note a { color: var(--tone); }
.badge { display: inline-block; padding: 0 0.5rem; border-radius: 1rem; background: var(--tint);
	color: var(--tone); font-size: 0.8125rem; font-weight: 600; line-height: 1.375rem; white-space: nowrap; }
@media (max-width: 48rem) {
	main { padding: 1rem 0.75rem 2rem; }
	.card { padding: 0.75rem; }
}
`;
