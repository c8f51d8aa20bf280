// `npm run reason-codes`: writes docs/reason-codes.md from every reasons.ts in the source.
const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.join(__dirname, '..');
const PAGE = path.join(ROOT, 'docs', 'reason-codes.md');

const INTRODUCTION = `# Reason codes

<!-- Written by \`npm run reason-codes\` from the source. -->

A reason's \`code\` is stable, so a workflow or a program may branch on it. Its \`message\` is for people, and may be reworded.

The verdict below is the default. A guard with \`onFail: review\` turns \`block\` into \`review\`, except where the table says "always".
`;

/** Every declared code with its spec. `folder` holds the source, or its build. */
function declaredCodes(folder) {
	return fs
		.globSync('{src,nodes}/**/reasons.ts', { cwd: ROOT })
		.flatMap((file) => Object.entries(require(path.join(folder, file.slice(0, -3))).reasons.specs));
}

function generate(folder) {
	const areas = Map.groupBy(declaredCodes(folder), ([code]) => code.split('.')[0]);
	const sections = [...areas.keys()].sort().map((area) => {
		const rows = areas.get(area).map(([code, { verdict, firm, meaning }]) => {
			const cells = [`\`${code}\``, firm ? `${verdict}, always` : verdict, meaning];
			return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
		});
		return [`## ${area}\n`, '| Code | Verdict | Meaning |', '| --- | --- | --- |', ...rows, ''];
	});
	return [INTRODUCTION, ...sections.flat()].join('\n');
}

if (require.main === module) fs.writeFileSync(PAGE, generate(path.join(ROOT, 'dist')));

module.exports = { declaredCodes, generate, PAGE };
