/** A file that ships with the package. This module lies two folders deep, both as source and once built. */
export function packageFile(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
