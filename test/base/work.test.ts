import { asJob, Meter, metered, spend } from '../../src/base/work';

const job = { task: 'guard', rule: {}, value: 'a' };
const swallowing = (units) => () => {
	try {
		spend(units);
	} catch {
		return [{ code: 'wrong' }];
	}
	return [];
};

it('defers a large job, even if its check catches the interruption, and charges only its fee', () => {
	const meter = new Meter(1e6, () => undefined);
	expect(metered(meter, () => asJob(job, swallowing(100_000)))).toEqual([]);
	expect(meter.deferred).toEqual([job]);
	expect(meter.units).toBeLessThan(100);
});

it('charges the same for a job that ran on another thread', () => {
	const aside = new Meter(1e6);
	metered(aside, () => asJob(job, swallowing(100_000)));
	const shared = new Meter(1e6, () => ({ findings: [], units: aside.unitsOfLastJob }));
	metered(shared, () => asJob(job, swallowing(100_000)));
	expect(shared.units).toBe(aside.units);
});

it('starts no job past the limit', () => {
	const [meter, check] = [new Meter(1000), jest.fn()];
	metered(meter, () => [asJob(job, swallowing(2000)), asJob(job, check)]);
	expect(meter.isOver).toBe(true);
	expect(check).not.toHaveBeenCalled();
});
