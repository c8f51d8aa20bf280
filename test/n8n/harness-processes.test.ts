import { noOp, startN8n, workflow } from '../support';

const passThrough = () => workflow({ Last: noOp() }, ['Items > Last']);

test('an n8n keeps its workflows through kill -9 and a restart', async () => {
	const n8n = await startN8n();
	try {
		const flow = await n8n.publish(passThrough());
		await n8n.kill();
		await expect(flow.call([{}])).rejects.toThrow('fetch failed');

		await n8n.restart();

		expect((await flow.run([{ n: 1 }])).json('Last')).toEqual([{ n: 1 }]);
	} finally {
		await n8n.stop();
	}
});

test('in queue mode a worker runs the execution', async () => {
	const n8n = await startN8n({ workers: 1 });
	try {
		const execution = await (await n8n.publish(passThrough())).run([{ n: 1 }]);

		expect(execution.json('Last')).toEqual([{ n: 1 }]);
		expect(n8n.workers[0].log()).toContain(`execution ${execution.id}`);
	} finally {
		await n8n.stop();
	}
});
