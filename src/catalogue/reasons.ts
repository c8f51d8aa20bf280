import { defineReasons } from '../base/finding';

export const reasons = defineReasons({
	'action.unknown-version': {
		verdict: 'review',
		meaning:
			"The catalogue does not know this version of the node, and the policy does not state the tool's `effect`.",
		feedback: 'This call needs approval.',
	},
	'action.split-value': {
		verdict: 'block',
		meaning:
			"A value in a SQL node's Query Parameters holds a comma. The node splits it there, and the later values shift.",
		feedback: 'A value holds a comma, which this tool cannot store. Write it without commas.',
	},
	'action.joined-queries': {
		verdict: 'block',
		meaning:
			'A query ends in a comment. The node joins the queries of all items, so the comment would swallow the start of the next.',
		feedback: 'Remove the comment at the end of the query.',
	},
	'action.injected': {
		verdict: 'block',
		meaning:
			'A value broke out of its place in a query or a JSON body that the author wrote, and added a statement or a key. Or the JSON holds a number that cannot be sent exactly.',
		feedback: 'A value holds quotes that change the request. Send only the value itself.',
	},
	'action.too-large': {
		verdict: 'review',
		meaning:
			'Values make a query that the author wrote too large to compare with what was written.',
		feedback: 'The query is too large to check. Send fewer values at a time.',
	},
	'action.placeholder': {
		verdict: 'block',
		meaning:
			"A value for a `{placeholder}` holds `$'`, `$&` or the like, which the HTTP Request Tool expands.",
		feedback: 'Do not put a quote, & or $ right after a $.',
	},
	'action.recipients-changed': {
		verdict: 'block',
		meaning:
			'The mail node would read the recipients differently, as it splits them at commas only.',
		feedback: 'Give plain email addresses without names, separated by commas.',
	},
	'action.recipients-unseen': {
		verdict: 'review',
		meaning:
			'A reply, a saved draft or an open share reaches people whom the `email` guard cannot see.',
		feedback: 'This call needs approval, since its recipients are not named.',
	},
	'action.loads-content': {
		verdict: 'block',
		meaning: "An email's body is an object, by which Send Email would load a file or a URL.",
		feedback: 'Give the body of the email as text.',
	},
	'action.other-target': {
		verdict: 'block',
		meaning:
			'A supplied proxy, Host header, query parameter or file name leads elsewhere than the URL or path that a guard checked, or a supplied id changes the address of a request.',
		feedback: 'Name the target only once, in the URL or the path.',
	},
	'action.further-requests': {
		verdict: 'review',
		meaning: 'The node will follow pages or a redirect to URLs that the `url` guard cannot check.',
		feedback: 'This request needs approval. Ask for the final URL itself if you know it.',
	},
});
