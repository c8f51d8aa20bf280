import { STORE_TABLE_PREFIX } from '../core/guards/kind';

// The tables' names. Their columns are in migrations/.
export const HEAD = `${STORE_TABLE_PREFIX}head`;
export const BATCHES = `${STORE_TABLE_PREFIX}batches`;
export const TALLIES = `${STORE_TABLE_PREFIX}tallies`;
export const APPROVALS = `${STORE_TABLE_PREFIX}approvals`;
export const ATTACHMENTS = `${STORE_TABLE_PREFIX}attachments`;
export const READERS = `${STORE_TABLE_PREFIX}readers`;
export const RUNS = `${STORE_TABLE_PREFIX}runs`;
export const SPENDING = `${STORE_TABLE_PREFIX}spending`;
export const PAUSES = `${STORE_TABLE_PREFIX}pauses`;
export const PRUNED = `${STORE_TABLE_PREFIX}pruned`;
export const SORTS = `${STORE_TABLE_PREFIX}sorts`;
export const TERMS = `${STORE_TABLE_PREFIX}terms`;
export const COUNTS = `${STORE_TABLE_PREFIX}counts`;
export const HOURS = `${STORE_TABLE_PREFIX}hours`;
