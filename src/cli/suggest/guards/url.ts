import { networkOf } from '../../../core/guards/url/network';
import { readTarget } from '../../../core/guards/url/target';
import { distinct, type Learner } from './learner';

export const urlLearner: Learner = {
	capacity: 30,
	read(text) {
		const target = /^https?:\/\/\S/i.test(text) ? readTarget(text) : undefined;
		if (!target || target.doubt) return undefined;
		return [`${target.scheme}://${target.host}${target.port && `:${target.port}`}`];
	},
	async draft(facts, note) {
		const origins = facts.values.map((origin) => new URL(origin));
		const schemes = distinct(origins.map(({ protocol }) => protocol.slice(0, -1)));
		const hosts = distinct(facts.values.map((origin) => origin.replace(/^\w+:\/\//, '')));
		const inside = origins.find(({ hostname }) =>
			/^(?:loopback|private)$/.test(networkOf(hostname)),
		);
		if (inside) note(`${inside.host} is private. If the tool may reach it, add allowPrivate.`);
		if (facts.overflowed) note('It led to many hosts, so the draft permits any public one.');
		return { kind: 'url', ...(!facts.overflowed && { hosts }), schemes };
	},
};
