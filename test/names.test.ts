import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

test('no two exported types or functions share a name, but for the execute of each node', () => {
	const names = globSync(join(__dirname, '../{src,nodes}/**/*.ts'))
		.flatMap((file) => [
			...readFileSync(file, 'utf8').matchAll(
				/^export (?:async )?(?:function\*?|class|interface|type) (\w+)/gm,
			),
		])
		.map(([, name]) => name);

	expect([...new Set(names.filter((name, index) => names.indexOf(name) !== index))]).toEqual([
		'execute',
	]);
});
