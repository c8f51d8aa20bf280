/** For `fc.assert`. Seeded and quick, unless `npm run fuzz` asks for more. */
export const fuzzing = {
	numRuns: Number(process.env.FUZZ_RUNS ?? 200),
	seed: Number(process.env.FUZZ_SEED ?? 1),
};
