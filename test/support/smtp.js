const { buffer } = require('node:stream/consumers');
const PostalMime = require('postal-mime');
const { SMTPServer } = require('smtp-server');
const { LOOPBACK, listen } = require('./ports');

/**
 * @typedef {object} Mail
 * @property {string[]} recipients who the server was told to deliver to, Bcc included
 * @property {string} [subject]
 * @property {string} [text]
 * @property {string} [html]
 */

/** An SMTP server on loopback that records every message and delivers none. */
async function startSmtp() {
	/** @type {Mail[]} */
	const messages = [];
	const server = new SMTPServer({
		authOptional: true,
		disabledCommands: ['STARTTLS', 'AUTH'],
		disableReverseLookup: true,
		closeTimeout: 100,
		async onData(stream, session, done) {
			const { subject, text, html } = await PostalMime.parse(await buffer(stream));
			const recipients = session.envelope.rcptTo.map(({ address }) => address);
			messages.push({ recipients, subject, text, html });
			done();
		},
	});
	const port = await listen(server.server);
	return {
		messages,
		/** The data of n8n's `smtp` credential. */
		credential: { host: LOOPBACK, port, secure: false, disableStartTls: true },
		stop: () => new Promise((resolve) => server.close(() => resolve(undefined))),
	};
}

module.exports = { startSmtp };
