import { UserError } from './errors.ts';
import { grouped } from './text.ts';

const MB = 2 ** 20;

/** Every limit, with the environment variable that changes it. Each default lies above real use. */
export const LIMITS = {
  steps: { setting: 'THROUGHLINE_MAX_STEPS', unit: 'steps', initial: 5e9 },
  seconds: { setting: 'THROUGHLINE_MAX_SECONDS', unit: 'seconds', initial: 60 },
  objects: { setting: 'THROUGHLINE_MAX_OBJECTS', unit: 'objects', initial: 500_000 },
  replyBytes: { setting: 'THROUGHLINE_MAX_REPLY_BYTES', unit: 'bytes', initial: 64 * MB },
  requestBytes: { setting: 'THROUGHLINE_MAX_REQUEST_BYTES', unit: 'bytes', initial: 16 * MB },
  tokens: { setting: 'THROUGHLINE_MAX_TOKENS', unit: 'tokens', initial: 15_000 },
  depth: { setting: 'THROUGHLINE_MAX_DEPTH', unit: 'levels', initial: 20 },
  first: { setting: 'THROUGHLINE_MAX_FIRST', unit: 'entries', initial: 10_000 },
  sliceItems: { setting: 'THROUGHLINE_MAX_SLICE_ITEMS', unit: 'items', initial: 5000 },
  cells: { setting: 'THROUGHLINE_MAX_CELLS', unit: 'cells', initial: 6_000_000 },
  links: { setting: 'THROUGHLINE_MAX_LINKS', unit: 'links', initial: 200_000 },
  mapCells: { setting: 'THROUGHLINE_MAX_MAP_CELLS', unit: 'cells', initial: 40_000 },
  patterns: { setting: 'THROUGHLINE_MAX_PATTERNS', unit: 'itemsets or rules', initial: 10_000_000 },
  chainLinks: { setting: 'THROUGHLINE_MAX_CHAIN_LINKS', unit: 'links', initial: 5 },
  pubmedRecords: { setting: 'THROUGHLINE_MAX_PUBMED_RECORDS', unit: 'records', initial: 500_000 },
  unitItems: { setting: 'THROUGHLINE_MAX_UNIT_ITEMS', unit: 'items', initial: 10_000 },
  recordBytes: { setting: 'THROUGHLINE_MAX_RECORD_BYTES', unit: 'bytes', initial: 16 * MB },
  workbookBytes: { setting: 'THROUGHLINE_MAX_WORKBOOK_BYTES', unit: 'bytes', initial: 500 * MB },
  memoryBytes: { setting: 'THROUGHLINE_MAX_MEMORY_BYTES', unit: 'bytes', initial: 4096 * MB },
  queue: { setting: 'THROUGHLINE_MAX_QUEUE', unit: 'waiting analyses', initial: 64 },
  jobs: { setting: 'THROUGHLINE_MAX_JOBS', unit: 'waiting jobs', initial: 10_000 },
  jobBytes: { setting: 'THROUGHLINE_MAX_JOB_BYTES', unit: 'bytes for waiting jobs', initial: 256 * MB },
  uploadBytes: { setting: 'THROUGHLINE_MAX_UPLOAD_BYTES', unit: 'bytes', initial: 4096 * MB },
} as const;

export type LimitName = keyof typeof LIMITS;
export type Limits = Record<LimitName, number>;

export const DEFAULT_LIMITS = Object.fromEntries(
  Object.entries(LIMITS).map(([name, { initial }]) => [name, initial]),
) as Limits;

export interface Refusal {
  /** What is too large, as the start of a sentence: "This matrix". */
  subject: string;
  /** Left out where the work was stopped at the limit, so the full need is not known. */
  need?: number;
  /** What to do besides raising the limit: "Lower `size`". */
  remedy: string;
}

export function limitExceeded(limits: Limits, name: LimitName, { subject, need, remedy }: Refusal): UserError {
  const { setting, unit } = LIMITS[name];
  const limit = grouped(limits[name]);
  const excess =
    need === undefined ? `more than the limit of ${limit} ${unit}` : `${grouped(need)} ${unit}; the limit is ${limit}`;
  return new UserError('LIMIT_EXCEEDED', `${subject} needs ${excess}. ${remedy} or raise ${setting}.`);
}

export function checkLimit(limits: Limits, name: LimitName, refusal: Required<Refusal>): void {
  if (refusal.need > limits[name]) throw limitExceeded(limits, name, refusal);
}
