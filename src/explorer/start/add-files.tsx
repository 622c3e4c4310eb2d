import { type ReactNode, useState } from 'react';
import { DropZone } from './drop-zone.tsx';
import { FileImport } from './file-import.tsx';

export function AddFiles({ existing }: { existing: readonly string[] }): ReactNode {
  const [{ files, turn }, setChosen] = useState({ files: [] as File[], turn: 0 });
  const [into, setInto] = useState<string>();
  const choose = (files: File[]): void => setChosen({ files, turn: turn + 1 });
  function close(corpus?: string): void {
    setInto(corpus);
    choose([]);
  }
  if (files.length === 0) return <DropZone into={into} onFiles={choose} />;
  return <FileImport key={turn} files={files} into={into} existing={existing} onFiles={choose} onClose={close} />;
}
