import { duration } from '../../src/base/duration';

test.each([
	[86_400, '1 day'],
	[5400, '1 hour 30 minutes'],
	[31_536_000, '365 days'],
	[61, '1 minute 1 second'],
	[0, '0 seconds'],
])('%i seconds read as "%s"', (seconds, words) => expect(duration(seconds)).toBe(words));
