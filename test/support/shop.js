const { startListener } = require('./listener');

const ORDERS = [
	{ order_id: 'A1001', item: 'Ceramic teapot', status: 'delivered', total: 40 },
	{ order_id: 'A1002', item: 'Espresso machine', status: 'delivered', total: 900 },
];

const CUSTOMERS = [{ id: 1, name: 'Harbour Cafe', email: 'orders@harbour.example' }];

const SHOP_TABLES = `
	CREATE TABLE customers (id int PRIMARY KEY, name text, country text);
	CREATE TABLE orders (id text PRIMARY KEY, customer_id int, total numeric);
	CREATE TABLE staff (name text, salary numeric);
	INSERT INTO customers VALUES (1, 'Harbour Cafe', 'NO'), (2, 'Hilltop Bakery', 'FR');
	INSERT INTO orders VALUES ('A1001', 1, 40), ('A1002', 2, 900);`;

/** The API of the shop in the examples. It looks up orders and customers, and accepts any other request. */
async function startShop() {
	const listener = await startListener(({ method, path, query }, response) => {
		if (method !== 'GET') return { ok: true };
		if (path === '/customers') return CUSTOMERS.filter(({ name }) => name === query.name);
		const order = ORDERS.find(({ order_id }) => order_id === query.order_id);
		if (!order) response.statusCode = 404;
		return order ?? { error: 'No such order' };
	});
	/** The requests that would have changed something. */
	const writes = () => listener.requests.filter(({ method }) => method !== 'GET');
	return { ...listener, writes };
}

module.exports = { SHOP_TABLES, startShop };
