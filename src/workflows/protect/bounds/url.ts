import { networkOf } from '../../../core/guards/url/network';
import { readTarget, type Target } from '../../../core/guards/url/target';
import { chosenUrlPart, fill, isChosen, type Choice } from '../../graph/choices';
import { passesAll, SAMPLE, unique, type Bounder } from './bound';

/** The guard refuses n8n's own address, and a workflow that calls a webhook of its own is common. */
const MAY_BE_N8N = /:5678\b|\/webhook(?:-test)?\//;

/** Stands for an expression in which no model has a say. */
const GIVEN = `${SAMPLE}0`;

/** The host that a URL starts with, and the path around what the model picks. */
export const boundUrls: Bounder = async (choices) => {
	const samples = choices.map(sampleOf);
	if (!choices.some(isChosen) && samples.some((sample) => MAY_BE_N8N.test(sample)))
		return undefined;
	const targets = samples.flatMap((sample) => readTarget(sample) ?? []);
	const hosts = targets.flatMap((target) => hostEntry(target) ?? []);
	if (hosts.length < choices.length) return undefined;

	const paths = targets.map(pathEntry);
	// A fixed path may be a secret, as a webhook's is, and needs no guard.
	const limitsPath =
		choices.some((choice) => (chosenUrlPart(choice) ?? 'query') !== 'query') &&
		paths.every((path) => path.length > 1);
	const isPrivate = targets.some(({ host }) => /^(?:loopback|private)$/.test(networkOf(host)));
	const guard = {
		kind: 'url',
		hosts: unique(hosts),
		schemes: unique(targets.map(({ scheme }) => scheme)),
		...(limitsPath && { paths: unique(paths) }),
		...(isPrivate && { allowPrivate: true }),
	};
	if (!(await passesAll(guard, samples))) return undefined;
	return { guards: [guard], permits: `requests to ${guard.hosts.join(', ')}` };
};

/** An expression straight after the host is meant as a path, and the guard keeps it to that. */
function sampleOf(choice: Choice): string {
	return fill(choice, ({ chosen }, before) => {
		const followsHost = /^\w+:\/\/[^/?#]*[a-z\d]$/i.test(before) && !before.includes(SAMPLE);
		return (followsHost ? '/' : '') + (chosen ? SAMPLE : GIVEN);
	});
}

/** A model gets one segment where more follow. What the workflow gives may hold any number. */
function pathEntry({ path }: Target): string {
	return path
		.replace(new RegExp(`[^/]*${GIVEN}.*`), '')
		.replaceAll(SAMPLE, '*')
		.replace(/\*+/g, '*')
		.replace(/(?<=\/)\*$/, '');
}

/** Anybody can register a name under many a domain, so a host with an expression in it is open. */
function hostEntry({ host, port }: Target): string | undefined {
	return host === '' || host.includes(SAMPLE) ? undefined : host + (port && `:${port}`);
}
