import { fill } from '../../graph/choices';
import { passesAll, SAMPLE, unique, type Bounder } from './bound';

/** Such a folder holds everything, or depends on where n8n runs. */
const NO_LIMIT = /^(?:[a-z]:|[.~])?$/i;

/** The folder that a path starts with. */
export const boundPaths: Bounder = async (choices) => {
	const samples = choices.map((choice) => fill(choice, () => SAMPLE));
	const folders = samples.map((sample) => {
		const [start] = sample.split(new RegExp(`${SAMPLE}|[*?{[]`));
		return start.slice(0, Math.max(0, start.lastIndexOf('/'), start.lastIndexOf('\\')));
	});
	if (folders.some((folder) => NO_LIMIT.test(folder))) return undefined;
	const guard = { kind: 'path', roots: unique(folders) };
	if (!(await passesAll(guard, samples))) return undefined;
	return { guards: [guard], permits: `files in ${guard.roots.join(', ')}` };
};
