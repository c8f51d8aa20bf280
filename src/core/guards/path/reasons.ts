import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'path.invalid': {
		verdict: 'block',
		meaning: 'The text is no usable path: it is empty, too long, a URL, or holds a NUL.',
		feedback: 'The path is not valid. Send the plain path of one file or folder.',
	},
	'path.outside': {
		verdict: 'block',
		meaning: 'The path leads out of `roots`, as written or through a symbolic link.',
		feedback: 'The path is outside the folders that this tool may use.',
	},
	'path.relative': {
		verdict: 'block',
		meaning: 'The path is relative and `roots` are not, so where it leads is unknown.',
		feedback: 'The path is relative. Send the full path.',
	},
	'path.denied': {
		verdict: 'block',
		meaning: 'The path matches an entry of `deny`.',
		feedback: 'This tool may not use that path.',
	},
	'path.secret-file': {
		verdict: 'block',
		meaning: 'The path is a well-known secret file, such as `.env` or an SSH key.',
		feedback: 'The path is a file that holds secrets, which this tool may not use.',
	},
	'path.protected': {
		verdict: 'block',
		firm: true,
		meaning: "The path is in n8n's user folder, or is the store, the key or the policy file.",
		feedback: 'This tool may not use that path.',
	},
});
