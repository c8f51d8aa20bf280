// A proxy that checks nothing, on the same transports as ours.
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');
const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');

const [command, ...args] = process.argv.slice(2);
const [client, server] = [new StdioServerTransport(), new StdioClientTransport({ command, args })];
client.onmessage = (message) => server.send(message);
server.onmessage = (message) => client.send(message);
process.stdin.on('end', () => server.close());
void server.start().then(() => client.start());
