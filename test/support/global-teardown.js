module.exports = async function globalTeardown() {
	await Reflect.get(globalThis, 'stopSharedN8n')();
};
