import { defineReasons } from '../../../base/finding';

const NOT_PERMITTED = 'This address is not permitted.';

export const reasons = defineReasons({
	'url.invalid': {
		verdict: 'block',
		meaning: 'The text is not an absolute URL with a host.',
		feedback: 'Send a complete URL, with its scheme and host.',
	},
	'url.ambiguous': {
		verdict: 'block',
		firm: true,
		meaning: 'HTTP clients or servers differ on where the URL leads.',
		feedback: 'Write the URL plainly, as scheme://host/path.',
	},
	'url.user-info': {
		verdict: 'block',
		meaning: 'The URL has a user name or a password before its host.',
		feedback: 'Leave out the part before the @.',
	},
	'url.scheme': {
		verdict: 'block',
		meaning: 'The scheme is not in `schemes`.',
		feedback: 'This scheme is not permitted.',
	},
	'url.host': {
		verdict: 'block',
		meaning: 'The host, or its port, is not in `hosts`.',
		feedback: NOT_PERMITTED,
	},
	'url.path': {
		verdict: 'block',
		meaning: 'The path is not in `paths`, or not below the path of its entry in `hosts`.',
		feedback: 'This path is not permitted.',
	},
	'url.private': {
		verdict: 'block',
		meaning: 'The host is on this machine or a private network, and `allowPrivate` is off.',
		feedback: NOT_PERMITTED,
	},
	'url.protected': {
		verdict: 'block',
		firm: true,
		meaning: 'The URL leads to the n8n instance itself.',
		feedback: NOT_PERMITTED,
	},
});
