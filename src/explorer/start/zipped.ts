import { Zip, ZipPassThrough } from 'fflate';

/** The parts of a zip with no compression. They are blobs, which the browser may keep on disk. */
export async function zipped(files: readonly File[]): Promise<Blob[]> {
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  for (const file of files) {
    const member = new ZipPassThrough(file.name);
    zip.add(member);
    const reader = file.stream().getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) member.push(read.value);
    member.push(new Uint8Array(), true);
  }
  zip.end();
  return parts;
}
