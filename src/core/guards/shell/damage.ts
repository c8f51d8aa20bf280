import { memo } from '../../../base/collections';
import type { Host } from '../kind';
import { parsePathEntry, type Location } from '../path/location';
import { foldLocation, relate } from '../path/match';
import { resolve } from '../path/resolve';
import system from './data/system.json';
import type { Access } from './facts';

const DISKS = system.disks.map((entry) => parsePathEntry(entry, true));
const vitalOn = memo((host: Host) =>
	system.vitalFolders.flatMap((entry) =>
		resolve(parsePathEntry(entry), host).certain.map(foldLocation),
	),
);

/** Whether an access overwrites a disk, or removes a folder that the system cannot do without. */
export function isDamaging({ action, tree, location }: Access, host: Host): boolean {
	if (action !== 'write' && action !== 'remove') return false;
	const places = resolve(location, host).certain.map(foldLocation);
	const isDisk = (place: Location) => DISKS.some((disk) => relate(place, disk) === 'inside');
	const isVital = ({ anchor, names }: Location) => {
		const last = names.at(-1);
		const whole = {
			anchor,
			names: typeof last === 'object' && last.text === '*' ? names.slice(0, -1) : names,
		};
		return vitalOn(host).some(
			(vital) =>
				vital.anchor === anchor &&
				vital.names.length === whole.names.length &&
				relate(whole, vital) === 'inside',
		);
	};
	return places.some((place) => isDisk(place) || (action === 'remove' && tree && isVital(place)));
}
