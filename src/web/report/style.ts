export const STYLE = `
:root { color-scheme: light dark; --text: #1d232b; --soft: #59636f; --page: #fff; --card: #f4f6f8; --line: #d5dae0 }
.allow { --tone: #1a7f55 } .review { --tone: #a86400 } .abstain { --tone: #5f62c9 } .block { --tone: #c2333b }
@media (prefers-color-scheme: dark) {
	:root { --text: #e6e9ee; --soft: #9ca6b3; --page: #14181d; --card: #1e242b; --line: #38414c }
	.allow { --tone: #4cc38f } .review { --tone: #eab04a } .abstain { --tone: #a0a3f5 } .block { --tone: #f47d83 }
}
body { margin: 0 auto; padding: 1rem 1rem 3rem; max-width: 60rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--text); background: var(--page); overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin: 2rem 0 .5rem; font-size: 1.2rem } h3 { margin: 0; font-size: 1rem }
.where, .codes, .axis, time, figcaption, dt, footer { color: var(--soft); font-size: .875rem }
.where { margin: .25rem 0 }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem; padding: 0; list-style: none }
.totals li { padding: .5rem .75rem; background: var(--card); border-left: .375rem solid var(--tone); border-radius: .25rem }
.totals b { display: block; font-size: 1.5rem }
figure { margin: 0 } svg { display: block; margin-top: .5rem; width: 100%; height: 12rem; border-bottom: 1px solid var(--line) } rect { fill: var(--tone) }
.axis { display: flex; justify-content: space-between }
table { border-collapse: collapse } td, th { padding: .25rem 1.5rem .25rem 0; text-align: left; border-bottom: 1px solid var(--line) }
tr > :last-child { padding-right: 0; text-align: right }
details { border-bottom: 1px solid var(--line) } summary { padding: .5rem 0; cursor: pointer } summary time { float: right; line-height: 1.5rem }
summary::after { content: ""; display: block; clear: both }
.badge { display: inline-block; margin-right: .25rem; padding: 0 .5rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .875rem; font-weight: 600 }
ol { margin: 0 0 1rem; padding: 0; list-style: none } ol > li { margin-top: .5rem; padding: .75rem; background: var(--card); border-radius: .25rem }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .25rem .75rem; margin: 0 } dt { line-height: 1.5rem } dd { margin: 0; white-space: pre-wrap }
dd ul { margin: 0; padding-left: 1rem } pre { margin: 0; font-size: .875rem; white-space: pre-wrap }
footer { margin-top: 2rem }
@media (max-width: 36rem) { dl { grid-template-columns: minmax(0, 1fr) } summary time { float: none; display: block } }
`;
