export { guessAction } from './guess';
export { profileOf } from './profile';
export type { NodeKind, NodeProfile, SavedNode } from './types';
export { holdsId } from './ids';
