import { posix } from 'node:path';
import { nameWords } from '../../../core/evidence/words';
import type { Learner } from './learner';

const FILE_KEY = /^(?:file)?(?:path|file|filename)s?$/;
const FOLDER_KEY = /^(?:dir|directory|folder|cwd)s?$/;
/** Stands for every path whose folder cannot be known. */
const ANYWHERE = '';
const TOP = /^(?:[a-z]:)?[/.]?$/i;
const MOST_ROOTS = 10;

export const pathLearner: Learner = {
	capacity: 1000,
	read(text, key) {
		const word = nameWords(key).at(-1) ?? '';
		const isFolder = FOLDER_KEY.test(word);
		if ((!isFolder && !FILE_KEY.test(word)) || !/^[^\n]+$/.test(text) || text.includes('://')) {
			return undefined;
		}
		const path = posix.normalize(text.replaceAll('\\', '/'));
		if (!/^(?:[a-z]:)?\/[^*?{$%]*$/i.test(path)) return [ANYWHERE];
		return [isFolder ? path.replace(/(?<=.)\/$/, '') : posix.dirname(path)];
	},
	async draft(facts, note) {
		let roots = outermost(facts.values);
		while (roots.length > MOST_ROOTS) roots = outermost(roots.map((root) => posix.dirname(root)));
		const hasRoots = !facts.overflowed && roots.every((root) => !TOP.test(root));
		if (!hasRoots) note('Its paths have no folder in common. Add roots.');
		return { kind: 'path', ...(hasRoots && { roots }) };
	},
};

function outermost(folders: string[]): string[] {
	const all = [...new Set(folders)];
	return all.filter((folder) => !all.some((other) => other && folder.startsWith(`${other}/`)));
}
