import { memo } from '../../../base/collections';
import { portOf } from './hosts';
import { machineOf } from './network';
import { hidesTraversal, isUnderPath, segmentsOf } from './paths';
import { readTarget, type Target } from './target';

const WEB_PORTS = ['80', '443'];

const targetsOf = memo((urls: string[]) => urls.flatMap((url) => readTarget(url) ?? []));

/** Whether a URL leads to one of the instance's base URLs, or below it. */
export function isOwn(target: Target, ownUrls: string[]): boolean {
	return targetsOf(ownUrls).some((own) => isSameServer(own, target) && mayReach(own.path, target));
}

function isSameServer(own: Target, target: Target): boolean {
	const ports = [portOf(own), portOf(target)];
	// A server usually redirects from 80 to 443.
	const isSamePort = ports[0] === ports[1] || ports.every((port) => WEB_PORTS.includes(port));
	return isSamePort && machineOf(own.host) === machineOf(target.host);
}

function mayReach(base: string, target: Target): boolean {
	// Only a proxy puts n8n under a path. On its own port, it answers at the root.
	if (machineOf(target.host) === 'localhost' || hidesTraversal(target)) return true;
	const path = segmentsOf(target.path).join('/').toLowerCase();
	return isUnderPath(segmentsOf(base.toLowerCase()), { ...target, path, writtenPath: path });
}
