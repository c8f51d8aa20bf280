import { readReleased, released } from '../../release/released-store';
import { sharedN8n, startStage } from '../../support';
import { play } from './play';

/** For each example, its turns, and what `play` told of them under the release. */
const TURNS = JSON.parse(readReleased('example-turns.json'));

let stage;
beforeAll(async () => (stage = await startStage(await sharedN8n())));
afterAll(() => stage?.stop());

test.each(Object.keys(TURNS))("the release's example %s runs as it did", async (name) => {
	const flow = await stage.publish(name, released('examples'));

	for (const turn of TURNS[name]) {
		expect({ ...turn, result: await play(stage, flow, turn) }).toEqual(turn);
	}
});
