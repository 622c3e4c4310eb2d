import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { fileError } from '../../corpus/errors.ts';
import { type Bytes, chunksOf, damaged, type Entry } from './bytes.ts';
import { isLeftOut, withoutGz } from './entries.ts';
import type { Spool } from './spool.ts';

export interface Member {
  name: string;
  /** Once expanded. Reading fails if the content is longer. */
  size: number;
  chunks(): AsyncIterable<Buffer>;
}

class BytesReader extends yauzl.RandomAccessReader {
  constructor(private readonly bytes: Bytes) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(chunksOf(this.bytes, start, Math.min(end, this.bytes.size)), { objectMode: false });
  }
}

async function* expand(zip: yauzl.ZipFile, entry: yauzl.Entry, file: string): AsyncIterable<Buffer> {
  if (entry.isEncrypted()) throw fileError({ file }, 'this has a password. Unpack it first.');
  try {
    let sum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
    if (sum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw damaged({ file }, 'zipped file', error);
  }
}

export async function membersOf({ path, bytes }: Entry): Promise<Member[]> {
  try {
    // Names are only ever shown, so those that yauzl would refuse as paths do no harm.
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new BytesReader(bytes), bytes.size, options);
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (!name.endsWith('/'))
        members.push({ name, size: entry.uncompressedSize, chunks: () => expand(zip, entry, `${path}/${name}`) });
    }
    return members;
  } catch (error) {
    throw damaged({ file: path }, 'zip or workbook', error);
  }
}

/** The files of data in a zip of exports. */
export async function unpack(zip: Entry, members: Member[], spool: Spool, skipped: Set<string>): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const member of members) {
    const path = `${zip.path}/${member.name}`;
    const parts = member.name.split('/');
    if (isLeftOut(parts, path, skipped)) continue;
    const folder = [zip.folder, zip.name, ...parts.slice(0, -1)].join('/');
    entries.push({ path, folder, name: withoutGz(parts[parts.length - 1]), bytes: await spool.add(member.chunks()) });
  }
  if (entries.length === 0) throw fileError({ file: zip.path }, 'this zip holds no files of data.');
  return entries;
}
