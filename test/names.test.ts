import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A constant in capitals is data. Any other may be a function. */
const EXPORTED =
	/^export (?:(?:async )?(?:function\*?|class|interface|type) |const (?=[a-z]))(\w+)/gm;

/** Each node, subcommand or area has its own of these. */
const BY_CONVENTION = ['command', 'credentials', 'execute', 'properties', 'reasons'];

test('no two exported types or functions share a name', () => {
	const names = globSync(join(__dirname, '../{src,nodes}/**/*.ts'))
		.flatMap((file) => [...readFileSync(file, 'utf8').matchAll(EXPORTED)])
		.map(([, name]) => name);
	const shared = new Set(names.filter((name, index) => names.indexOf(name) !== index));

	expect([...shared].sort()).toEqual(BY_CONVENTION);
});
