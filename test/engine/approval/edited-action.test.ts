import { editedAction } from '../../../src/engine/approval/edited-action';

const node = { name: 'Ship', type: 'httpRequestTool', version: 4, parameters: {} };
const reviewWith = (action) =>
	({
		offer: {
			action,
			policy: { version: 1 },
			decision: { call: { name: 'Ship', args: { to: 'a' } } },
		},
		progress: {},
	}) as never;

test("an edit of a node's call is refused where nothing can resolve it", async () => {
	const { refusal } = await editedAction(reviewWith({ node }), { to: 'b' }, undefined);

	expect(refusal).toMatchObject({ code: 'approval.unfit', verdict: 'block' });
});

test('an edit of a call that no node stands behind needs no resolving', async () => {
	expect(await editedAction(reviewWith(undefined), { to: 'b' }, undefined)).toEqual({});
});
