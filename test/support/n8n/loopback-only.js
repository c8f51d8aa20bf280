// Preloaded into n8n. Its settings already keep it from calling out; this makes sure of it.
const net = require('node:net');

const { connect } = net.Socket.prototype;

/** @param {string} host */
const isLoopback = (host) =>
	host === 'localhost' || host === '::1' || (net.isIPv4(host) && host.startsWith('127.'));

/** @param {any[]} args */
net.Socket.prototype.connect = function (...args) {
	const [first, second] = args.flat();
	const host = typeof first === 'object' ? first.host : second;
	if (typeof host !== 'string' || isLoopback(host)) return Reflect.apply(connect, this, args);
	process.nextTick(() => this.destroy(new Error(`${host} is not on loopback`)));
	return this;
};
