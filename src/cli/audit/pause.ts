import { userInfo } from 'node:os';
import { setPause } from '../../engine/pause';
import type { Pause } from '../../store/store';
import { defineCommand, UsageError } from '../command';
import { print, warn } from '../output';
import { signingKeyOption, storeOption, withSignedStore } from '../store-option';
import { printable } from '../terminal';

function pauseCommand(paused: boolean) {
	return defineCommand({
		usage: '[--workflow ID] [--reason TEXT] [--by NAME] [--signing-key FILE] [--store WHERE]',
		details: 'It adds a signed record to the trail, so it needs the private key.',
		options: {
			workflow: { value: 'ID', help: 'Only this workflow (default: the whole store)' },
			reason: { value: 'TEXT', help: 'Why, for the record' },
			by: { value: 'NAME', help: 'Who, for the record (default: your user name)' },
			...signingKeyOption,
			...storeOption,
		},
		run: ({ options }, io) =>
			withSignedStore(options, io, async (store) => {
				const id = options.workflow?.trim();
				if (id === '') throw new UsageError("--workflow is empty. Give the workflow's id.");
				const [last] = id ? await store.search({ workflowId: id }, 1) : [];
				const { pauses } = await setPause(store, {
					paused,
					workflow: id ? { id, name: last?.workflow?.name ?? '' } : undefined,
					by: { name: options.by ?? userInfo().username, authenticated: false },
					reason: options.reason,
				});
				if (id && !last)
					await warn(io, `No record names the workflow ${id}. Check that this is its id.`);
				await print(
					io.stdout,
					pauses.length > 0 ? pauses.map(describePause) : 'Nothing is paused.',
				);
				return 0 as const;
			}),
	});
}

export function describePause({ workflowId, time, by, reason }: Pause): string {
	const what = workflowId === undefined ? 'All writes' : `The writes of workflow ${workflowId}`;
	return printable(
		`${what} are paused, by ${by.name} since ${time}${reason ? `: ${reason}` : '.'}`,
	);
}

export const [pause, resume] = [pauseCommand(true), pauseCommand(false)];
