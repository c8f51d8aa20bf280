// Preloaded into n8n. Every HTTP request to a named host goes to one port on loopback instead.
const http = require('node:http');
const https = require('node:https');

const port = Number(process.env.STAND_IN_PORT);
const plainRequest = http.request;

for (const client of [http, https]) {
	const { request } = client;
	client.request = function (...args) {
		const [{ hostname, host, method, path, headers }, onResponse] = args;
		const name = hostname ?? host;
		if (!name || name === '127.0.0.1' || name === 'localhost')
			return Reflect.apply(request, this, args);
		const options = { host: '127.0.0.1', port, method, path, headers: { ...headers, host: name } };
		return plainRequest(options, onResponse);
	};
}
