/** Tiles, the chart and tables. */
export const FIGURES = `
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 0.75rem; margin: 0.75rem 0;
	padding: 0; list-style: none; }
.tiles li > * { display: block; height: 100%; padding: 0.75rem 1rem; border-radius: inherit; color: inherit; text-decoration: none; }
.tiles a:hover { background: var(--hover); }
.tiles small { display: block; }
.tiles b { display: block; font-size: 1.75rem; line-height: 1.25; }
.label, .legend span { color: var(--quiet); font-size: 0.875rem; text-transform: capitalize; }
.label::before, .legend span::before { content: ''; display: inline-block; width: 0.625rem; height: 0.625rem;
	margin-right: 0.375rem; border-radius: 0.1875rem; background: var(--fill); }
.chart { margin: 0; }
figcaption, .axis { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; color: var(--quiet); font-size: 0.8125rem; }
.legend { display: flex; gap: 0.875rem; }
.legend span { font-size: inherit; }
.chart svg { display: block; width: 100%; height: 10rem; margin: 0.75rem 0 0.25rem; border-bottom: 1px solid var(--line); }
rect { fill: var(--fill); }
g:hover { opacity: 0.75; }
.scroll { margin: 0.75rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; }
th, td { padding: 0.5rem 0.5rem; text-align: left; vertical-align: top; }
tr > :first-child { min-width: 8.5rem; padding-left: 1rem; }
tr > :last-child { padding-right: 1rem; }
th { color: var(--quiet); font-size: 0.8125rem; font-weight: 500; overflow-wrap: normal; vertical-align: bottom; }
td { border-top: 1px solid var(--line); }
.number { text-align: right; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
.chart + .notes { margin-top: 0.75rem; padding-top: 0.75rem; border-top: 1px solid var(--line); }
.axis { flex-wrap: nowrap; }
.axis > :last-child { text-align: right; }
@media (max-width: 48rem) {
	th, td { padding-inline: 0.25rem; }
	th, .axis { font-size: 0.6875rem; }
	tr > :first-child { min-width: 6rem; padding-left: 0.75rem; }
	tr > :last-child { padding-right: 0.75rem; }
}
`;
