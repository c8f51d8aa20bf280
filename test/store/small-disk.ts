import { execFileSync, spawnSync } from 'node:child_process';
import { removeFolder, temporaryFolder } from '../support/service';

const mountArguments = (folder, megabytes) => [
	'-t',
	'tmpfs',
	'-o',
	`size=${megabytes}m`,
	'tmpfs',
	folder,
];

/** Mounting takes root on Linux, and some containers refuse it even then. */
export const canMount = (() => {
	const folder = temporaryFolder('disk');
	const mounted = spawnSync('mount', mountArguments(folder, 1)).status === 0;
	if (mounted) execFileSync('umount', [folder]);
	removeFolder(folder);
	return mounted;
})();

/** A file system of its own, which is removed after the test. */
export function useSmallDisk(megabytes) {
	const disk = {
		folder: '',
		makeReadOnly: () => execFileSync('mount', ['-o', 'remount,ro', disk.folder]),
	};
	beforeEach(() => {
		disk.folder = temporaryFolder('disk');
		execFileSync('mount', mountArguments(disk.folder, megabytes));
	});
	afterEach(() => {
		execFileSync('umount', ['--lazy', disk.folder]);
		removeFolder(disk.folder);
	});
	return disk;
}
