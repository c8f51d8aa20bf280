import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'tool.changed': {
		verdict: 'review',
		meaning:
			"Behind the proxy, a tool's description or schema changed while the client was connected.",
		feedback: 'The server has changed this tool.',
	},
});
