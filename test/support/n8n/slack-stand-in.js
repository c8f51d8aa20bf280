// Preloaded into n8n. The stock Slack node has no setting for its server's address, so a request
// whose token is `stand-in-PORT` is sent to that port on loopback instead.
const http = require('node:http');
const https = require('node:https');

const { request } = https;

/** @param {any[]} args */
https.request = function (...args) {
	const [{ method, path, headers }, onResponse] = args;
	const port = /^Bearer stand-in-(\d+)$/.exec(headers?.Authorization)?.[1];
	if (!port) return Reflect.apply(request, this, args);
	return http.request({ host: '127.0.0.1', port, method, path, headers }, onResponse);
};
