import type { Action } from '../../core/action';
import { READ_ONLY_PROGRAMS } from '../../core/guards/shell';
import { allowlist } from '../../core/guards/shell/allowlist';
import { discardTest } from '../../core/guards/shell/discards';
import { loadShellReader, type ShellFacts } from '../../core/guards/shell/facts';
import { plainText } from '../authored';
import type { ParameterReader } from './reader';

/** An action is read on n8n's own thread, which a longer command could hold up. */
const LONGEST_COMMAND = 4000;
const onlyReads = allowlist([...READ_ONLY_PROGRAMS]);
const discardsWork = discardTest();

export async function shellReader(): Promise<ParameterReader> {
	const read = await loadShellReader();
	return {
		decidedBy: ['command'],
		read({ command }, input) {
			const text = input && typeof command === 'string' ? command : plainText(command);
			return text.length > LONGEST_COMMAND ? { basis: 'none' } : effectOfCommand(read(text));
		},
	};
}

function effectOfCommand(facts: ShellFacts): Pick<Action, 'effect' | 'basis'> {
	const { commands, accesses, hazards, unknowns, unparsed } = facts;
	// The facts count a move as a removal, though it loses nothing.
	const onlyMoves = commands.every((command) => command.program === 'mv' || onlyReads(command));
	const destroys =
		hazards.some(({ kind }) => kind === 'forced-delete' || kind === 'destructive') ||
		commands.some(discardsWork) ||
		unknowns.some(({ kind }) => kind === 'deletion') ||
		(!onlyMoves && accesses.some(({ action }) => action === 'remove'));
	if (destroys) return { effect: 'destructive', basis: 'node' };
	if (accesses.some(({ action }) => action === 'write' || action === 'remove')) {
		return { effect: 'write', basis: 'node' };
	}
	const isClear =
		!unparsed && hazards.length === 0 && unknowns.every(({ kind }) => kind === 'read');
	return isClear && commands.length > 0 && commands.every(onlyReads)
		? { effect: 'read', basis: 'node' }
		: { effect: 'write', basis: 'none' };
}
