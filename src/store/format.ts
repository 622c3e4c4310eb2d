import { UserError } from '../corpus/errors.ts';

/** The layout of what both stores keep. Changing it takes a migration from every released number. */
export const FORMAT_VERSION = 1;

export function checkFormat(found: number, store: string): void {
  if (found === FORMAT_VERSION) return;
  throw new UserError(
    'STORE_UNAVAILABLE',
    `The data in ${store} has format version ${found}, and this release of Throughline reads version ` +
      `${FORMAT_VERSION}. Upgrade Throughline; nothing was changed.`,
  );
}
