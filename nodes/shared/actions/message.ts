import { typedPieces } from '../../../src/catalogue/authored';
import type { Action } from '../../../src/core/action';
import type { Proposal } from '../../../src/core/proposal/types';
import type { ParameterResolver } from './resolve';

/** What a node that sends a message will tell people, without the words that its author typed. */
export function messageIn(
	{ verb, roles = [] }: Action,
	{ expressions }: ParameterResolver,
): Proposal['message'] {
	if (verb !== 'send') return undefined;
	return roles.flatMap(({ role, path, value, fixed }) => {
		if (role !== 'text' || fixed) return [];
		if (typeof value !== 'string') return { path, output: value };
		const saved = expressions.find((one) => one.path === path)?.expression ?? '';
		return { path, output: withoutPieces(value, typedPieces(saved)) };
	});
}

/** A short piece, such as a space, could be found inside a value instead, so it stays. */
function withoutPieces(text: string, pieces: string[]): string {
	const wordy = pieces.filter((piece) => piece.trim().length > 3);
	return wordy.reduce((rest, piece) => rest.replace(piece, '\n'), text);
}
