import type { ReactNode } from 'react';
import { useDrop } from './use-drop.ts';

export function DropZone({ into, onFiles }: { into?: string; onFiles(files: File[]): void }): ReactNode {
  const over = useDrop(onFiles);
  return (
    <label className="drop" data-over={over}>
      <strong>Drop files here, or choose them{into && `, to add to ${into}`}</strong>
      <span>CSV, Excel, Parquet, JSON, PubMed, Web of Science, Scopus, OpenAlex, RIS or BibTeX</span>
      <input
        className="unseen"
        type="file"
        multiple
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </label>
  );
}
