import type { Finding } from '../../../../base/finding';
import { quote } from '../../../../base/text';
import type { Dialect, Vocabulary } from '../dialect';
import type { SqlFacts } from '../facts';
import { lastPart, loose, lower, wordList, type SqlName } from '../names';
import { reasons } from '../reasons';
import { parseEntries, permits } from './entries';

const HOW_TO_PERMIT = 'To permit it, add it to "functions".';

export function functionRule(dialect: Dialect, further: string[] = [], vocabulary: Vocabulary) {
	const listed = parseEntries(further);
	const isPure = wordList(vocabulary.pure);
	const hasEffect = wordList(vocabulary.effects);
	const reachesOutside = wordList(vocabulary.outside);

	function isListed(name: SqlName): boolean {
		return listed.some((entry) => permits(entry, name, dialect));
	}

	function judgeKnown(name: SqlName): Finding | undefined {
		const own = loose(lastPart(name));
		const refuse = (code: 'sql.outside' | 'sql.function-effect', does: string) =>
			reasons.finding(code, `The function ${quote(name.join('.'))} ${does}. ${HOW_TO_PERMIT}`);
		if (reachesOutside(own)) {
			return refuse('sql.outside', 'reaches files or servers, or runs SQL held in a value');
		}
		return hasEffect(own) ? refuse('sql.function-effect', 'has side effects') : undefined;
	}

	function judge(written: SqlName, inserts: boolean): Finding | undefined {
		const name =
			written.length === 2 && written[0] === vocabulary.builtInSchema ? [written[1]] : written;
		// A look-alike in another schema, or in quotes and capitals, is someone's own function.
		const builtIn = name.length > 1 ? '' : dialect === 'postgres' ? name[0] : lower(name[0]);
		if (isPure(builtIn) || isListed(name) || isListed(written)) return undefined;
		// An insert draws from sequences anyway, through the defaults of its columns.
		if (inserts && dialect === 'postgres' && builtIn === 'nextval') return undefined;
		const message = `The function ${quote(name.join('.'))} is not a known harmless built-in. ${HOW_TO_PERMIT}`;
		return judgeKnown(name) ?? reasons.finding('sql.function-unknown', message);
	}

	return ({ functions, possibleCalls, operations }: SqlFacts): Finding[] => {
		const inserts = operations.some(({ kind }) => kind === 'insert');
		const unlisted = [...new Set(possibleCalls)].filter((word) => !isListed([word]));
		return [
			...functions.map((name) => judge(name, inserts)),
			...unlisted.map((word) => judgeKnown([word])),
		].filter((finding) => finding !== undefined);
	};
}
