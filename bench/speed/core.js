// One decision on a policy of 100 tools, beside Cedar with the same rules parsed in advance.
const cedar = require('@cedar-policy/cedar-wasm/nodejs');
const { checkItem } = require('../../dist/src/engine/check');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, inTurn, report, sideBySide, timed } = require('./measure');
const { refund, rulesFor } = require('./work');

const TOOLS = Array.from({ length: 100 }, (_, index) => `tool_${index}`);

const cedarRule = (tool) => `permit (principal, action == Action::"${tool}", resource)
	when { context has order_id && context.order_id like "*" && context.amount <= 100 };`;

runScript(async () => {
	const items = Array.from({ length: 2000 }, (_, index) => refund(index, TOOLS[index % 100]));
	const policy = await loadPolicy({ version: 1, tools: TOOLS.map(rulesFor) });
	const parsed = cedar.preparsePolicySet('rules', {
		staticPolicies: TOOLS.map(cedarRule).join('\n'),
	});
	demand(parsed.type === 'success', 'Cedar to parse the rules');

	const ours = async (item) => (await checkItem('tool-call', item, policy))[0].verdict === 'allow';
	const theirs = (item) =>
		cedar.statefulIsAuthorized({
			principal: { type: 'Agent', id: 'agent' },
			action: { type: 'Action', id: item.action },
			resource: { type: 'System', id: 'shop' },
			context: item.arguments,
			entities: [],
			preparsedPolicySetId: 'rules',
		}).response.decision === 'allow';
	demand(`${await inTurn(items, ours)}` === `${items.map(theirs)}`, 'the same verdicts');

	const microseconds = (decide) => async () =>
		((await timed(() => inTurn(items, decide))) * 1000) / items.length;
	const time = await sideBySide({ ours: microseconds(ours), cedar: microseconds(theirs) }, 31);
	report('One decision', time.ours, 'µs');
	report('Cedar', time.cedar, 'µs');
	report('Faster than Cedar by', time.cedar / time.ours, 'x', { atLeast: 10 });
	return 0;
});
