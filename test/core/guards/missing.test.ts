import { missingArgument } from '../../../src/core/guards/missing';

test.each([
	['amuont', { amount: 5 }, 'amount'],
	['to', { toEmail: 'a@example.com' }, 'toEmail'],
	['items[0].prise', { items: [{ price: 5 }] }, 'price'],
])('a guard on %s is told the true name, and not to become optional', (path, args, name) => {
	const { message } = missingArgument(path, 'number', args);
	expect(message).toContain(`The call has "${name}"`);
	expect(message).not.toContain('optional');
});

test('where no name is close, the spelling is doubted first', () => {
	expect(missingArgument('amount', 'number', { id: 1 }).message).toMatch(/spelling.*Only if/);
});
