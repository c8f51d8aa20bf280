import { listField } from '../fields';
import { defineGuard } from '../kind';
import { folderEntry } from './folders';

export const pathGuard = defineGuard({
	kind: 'path',
	label: 'File Path',
	description: 'Keep a file path inside some folders, and away from secret files',
	accepts: 'texts',
	unitsPerCharacter: 1,
	exampleArgument: 'path',
	fields: {
		roots: listField(
			{
				label: 'Permitted Folders',
				description: 'One folder per line. Without any, a path may be in any folder.',
				placeholder: 'e.g. /data/workspace',
			},
			'line',
			folderEntry,
		),
		deny: listField(
			{
				label: 'Denied Paths',
				description:
					'One name, path or pattern per line. Well-known secret files are always denied.',
				placeholder: 'e.g. *.sqlite',
			},
			'line',
		),
	},
	async load({ roots, deny }) {
		const { pathCheck } = await import('./check');
		return pathCheck(roots, deny);
	},
});
