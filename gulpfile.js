const fs = require('node:fs');
const path = require('node:path');
const { dest, series, src } = require('gulp');
const { include: sourceFolders } = require('./tsconfig.json');

const shippedFolders = [...sourceFolders, 'icons'].filter((folder) => fs.existsSync(folder));

/** `n8n-node build` copies every picture of the repository into dist, screenshots included. */
async function removeStrays() {
	for (const entry of fs.readdirSync('dist')) {
		if (!shippedFolders.includes(entry)) fs.rmSync(path.join('dist', entry), { recursive: true });
	}
}

/** Icons, each node's `*.node.json`, and data files: the compiler emits only what is imported. */
function copyAssets() {
	const assets = shippedFolders.map((folder) => `${folder}/**/*.{svg,png,json}`);
	return src(assets, { base: '.', encoding: false }).pipe(dest('dist'));
}

exports.default = series(removeStrays, copyAssets);
