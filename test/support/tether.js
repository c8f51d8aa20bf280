// Stands between a test and a server, as the leader of a process group of its own. It ends that
// group when the server ends or the test's process is gone, even if that process was killed.
const { spawn } = require('node:child_process');

const endGroup = () => process.kill(-process.pid, 'SIGKILL');

process.on('disconnect', endGroup);
process.once('message', (message) => {
	const { command, spawnOptions } = /** @type {{ command: string[], spawnOptions?: object }} */ (
		message
	);
	const server = spawn(command[0], command.slice(1), { ...spawnOptions, stdio: 'inherit' });
	server.on('exit', endGroup);
	process.on('message', (order) =>
		server.kill(/** @type {{ signal: NodeJS.Signals }} */ (order).signal),
	);
	process.send?.(server.pid);
});
