import { type ReactNode, useState } from 'react';
import { DropZone } from './drop-zone.tsx';
import { FileImport } from './file-import.tsx';

export function AddFiles({ existing }: { existing: readonly string[] }): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  if (files.length === 0) return <DropZone onFiles={setFiles} />;
  return <FileImport files={files} existing={existing} onClose={() => setFiles([])} />;
}
