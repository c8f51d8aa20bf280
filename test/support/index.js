const { openBrowser } = require('./browser');
const { startListener } = require('./listener');
const { startModel } = require('./model');
const { startN8n } = require('./n8n/instance');
const { sharedN8n } = require('./n8n/shared');
const {
	AGENT_3,
	IS_N8N_1,
	agent,
	aiNode,
	chatModel,
	code,
	gate,
	gateWith,
	noOp,
	node,
	post,
	webhook,
} = require('./nodes');
const { startPostgres } = require('./postgres');
const { startRedis } = require('./redis');
const { startSlack } = require('./slack');
const { startSmtp } = require('./smtp');
const { arguedProposal, arguedRefund, email, lookUp, proposal } = require('./replies');
const { formAt, hiddenFields, linkIn, review, sendForm, visit } = require('./reviewer');
const { chatMessage, startStage } = require('./stage');
const { waitFor } = require('./wait');
const { workflow } = require('./workflow');

module.exports = {
	AGENT_3,
	IS_N8N_1,
	agent,
	aiNode,
	arguedProposal,
	arguedRefund,
	email,
	chatMessage,
	chatModel,
	code,
	formAt,
	gate,
	gateWith,
	hiddenFields,
	linkIn,
	lookUp,
	noOp,
	node,
	openBrowser,
	post,
	proposal,
	review,
	sendForm,
	sharedN8n,
	startListener,
	startModel,
	startN8n,
	startPostgres,
	startRedis,
	startSlack,
	startSmtp,
	startStage,
	visit,
	waitFor,
	webhook,
	workflow,
};
