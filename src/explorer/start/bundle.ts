import { Refusal } from '../api/refusal.ts';

/** A plain zip's offsets have 32 bits, and its count of members 16. */
const [LARGEST_ZIP, MOST_MEMBERS] = [4e9, 0xffff];

/** A folder, or a file that has changed since it was chosen, would otherwise fail as if the server were down. */
async function checkReadable(file: File): Promise<void> {
  try {
    await (file.size > 0 ? file.slice(0, 1) : file).arrayBuffer();
  } catch {
    throw new Refusal('BAD_FILE', `${file.name} cannot be read. If it is a folder, choose the files in it.`);
  }
}

/** What is sent: the one file, or a zip of several, which the server previews together and loads as one job. */
export async function bundle(files: readonly File[]): Promise<File> {
  await Promise.all(files.map(checkReadable));
  if (files.length === 1) return files[0];
  if (files.length > MOST_MEMBERS || files.reduce((sum, { size }) => sum + size, 0) > LARGEST_ZIP)
    throw new Refusal('BAD_FILE', 'These files are too much for one upload. Add them in parts.');
  const { zipped } = await import('./zipped.ts');
  return new File(await zipped(files), 'dropped');
}
