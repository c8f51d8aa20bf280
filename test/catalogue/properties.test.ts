import fc from 'fast-check';
import types from '../../src/catalogue/data/nodes.json';
import { profileOf } from '../../src/catalogue';
import { EFFECTS } from '../../src/core/action';
import { action } from './nodes';

const RUNS = { seed: 11, numRuns: 60 };

/** The parameters that select each operation below a fork. */
function selections(at, chosen = {}) {
	if (!at?.choices) return [{ chosen, entry: at }];
	return Object.entries(at.choices).flatMap(([value, next]) =>
		selections(next, { ...chosen, [at.parameter]: value }),
	);
}

it('finds every operation of every node, with the effect that its entry gives', async () => {
	const wrong = [];
	for (const [type, entries] of Object.entries(types)) {
		for (const { versions, does } of entries) {
			for (const { chosen, entry } of selections(does)) {
				const found = await profileOf({
					name: 'Step',
					type,
					typeVersion: versions[0],
					parameters: chosen,
				});
				const isRight = entry?.reader || found.effect === (entry?.effect ?? 'read');
				if (!found.known || !isRight) wrong.push({ type, chosen });
			}
		}
	}
	expect(wrong).toEqual([]);
});

const any = '={{ value }}';
const pairs = [{ name: any, value: any }];

it.each([
	[
		'httpRequest@4.2',
		{
			method: any,
			url: any,
			jsonBody: any,
			jsonQuery: any,
			options: any,
			headerParameters: { parameters: pairs },
		},
	],
	[
		'toolHttpRequest@1.1',
		{ url: '{value}', jsonBody: '{value}', parametersHeaders: { values: [{ name: 'value' }] } },
	],
	['postgres@2.6', { operation: 'executeQuery', query: any, options: { queryReplacement: any } }],
	['executeCommand@1', { command: any }],
	['gmail@2.1', { sendTo: any, options: any }],
	[
		'googleSheets@4.5',
		{ operation: 'update', documentId: any, columns: { matchingColumns: any, value: any } },
	],
	['slack@2.2', { resource: any, operation: any }],
])('gives %s an action whatever its expressions resolve to', async (type, parameters) => {
	const awkward = fc.constantFrom({ toString: 1 }, [{ toString: 1 }], '\ud800', 'constructor');
	await fc.assert(
		fc.asyncProperty(fc.oneof(fc.jsonValue(), awkward), async (value) => {
			expect(EFFECTS).toContain((await action(type, parameters, { value })).effect);
		}),
		RUNS,
	);
});
