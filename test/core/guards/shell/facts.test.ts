import { formatLocation } from '../../../../src/core/guards/path/location';
import { loadShellReader } from '../../../../src/core/guards/shell/facts';
import { PRINTERS } from '../../../../src/core/guards/shell/programs/output';
import { WORD_ROLES } from '../../../../src/core/guards/shell/programs/roles';
import { TABLES } from '../../../../src/core/guards/shell/programs/specs';
import { TAILS } from '../../../../src/core/guards/shell/programs/tails';

it('tells the programs, files and unknowns of a command line', async () => {
	const read = await loadShellReader();
	const facts = read('cd ~/app && sudo sort -o out in | $PAGER; git -C a log -1', '/home/me');
	expect(facts.commands.map(({ program }) => program)).toEqual(['cd', 'sudo', 'sort', 'git']);
	expect(facts.commands[3].words).toEqual(['log', '-1']);
	expect(
		facts.accesses
			.filter(({ action }) => action !== 'name')
			.map(({ action, location }) => `${action} ${formatLocation(location)}`),
	).toEqual(['write /home/me/app/out', 'read /home/me/app/in']);
	expect(facts.unknowns).toEqual([{ kind: 'program', part: '$PAGER' }]);
});

describe('the descriptions of programs', () => {
	const formsOf = (spec) => [
		spec,
		...(spec.when ?? []),
		...Object.values(spec.subcommands ?? {}).flatMap(formsOf),
	];
	const forms = TABLES.flatMap(Object.values).flatMap(formsOf);

	it('use only roles and printers that exist', () => {
		const roles = forms.flatMap(({ options = {}, operands = [], here, hereByDefault }) => [
			...Object.keys(options).filter((role) => role !== 'flag' && role !== 'folder'),
			...operands.filter((role, index) => index < operands.length - 1 || !TAILS.has(role)),
			...[here, hereByDefault].filter(Boolean),
		]);
		expect(roles.filter((role) => !(role.replace('...', '') in WORD_ROLES))).toEqual([]);
		expect(forms.filter(({ prints = 'unknown' }) => !(prints in PRINTERS))).toEqual([]);
	});

	it('describe each program once', () => {
		const names = TABLES.flatMap(Object.keys).flatMap((key) => key.split(' '));
		expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
	});
});
