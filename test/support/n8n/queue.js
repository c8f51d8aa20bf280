const { randomUUID } = require('node:crypto');
const { startPostgres } = require('../postgres');
const { startRedis } = require('../redis');

/** The servers of n8n's queue mode, and the environment that points every process at them. */
async function startQueue() {
	const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
	const { credential } = await postgres.createDatabase('n8n');
	return {
		postgres,
		env: {
			EXECUTIONS_MODE: 'queue',
			N8N_ENCRYPTION_KEY: randomUUID(),
			QUEUE_BULL_REDIS_HOST: redis.host,
			QUEUE_BULL_REDIS_PORT: String(redis.port),
			DB_TYPE: 'postgresdb',
			DB_POSTGRESDB_HOST: credential.host,
			DB_POSTGRESDB_PORT: String(credential.port),
			DB_POSTGRESDB_DATABASE: credential.database,
			DB_POSTGRESDB_USER: credential.user,
			DB_POSTGRESDB_PASSWORD: credential.password,
		},
		stop: () => Promise.all([postgres.stop(), redis.stop()]),
	};
}

module.exports = { startQueue };
