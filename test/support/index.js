const { openBrowser } = require('./browser');
const { startListener } = require('./listener');
const { startModel } = require('./model');
const { startN8n } = require('./n8n/instance');
const { sharedN8n } = require('./n8n/shared');
const { agent, aiNode, chatModel, code, gate, noOp, node, post, webhook } = require('./nodes');
const { startPostgres } = require('./postgres');
const { startRedis } = require('./redis');
const { startSlack } = require('./slack');
const { startSmtp } = require('./smtp');
const { waitFor } = require('./wait');
const { workflow } = require('./workflow');

module.exports = {
	agent,
	aiNode,
	chatModel,
	code,
	gate,
	noOp,
	node,
	openBrowser,
	post,
	sharedN8n,
	startListener,
	startModel,
	startN8n,
	startPostgres,
	startRedis,
	startSlack,
	startSmtp,
	waitFor,
	webhook,
	workflow,
};
