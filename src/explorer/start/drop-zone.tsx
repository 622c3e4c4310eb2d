import { type ReactNode, useEffect, useState } from 'react';

/** Files may be dropped anywhere on the page, since a near miss would make the browser open them instead. */
export function DropZone({ onFiles }: { onFiles(files: File[]): void }): ReactNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const react = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setOver(type === 'dragover');
        if (type === 'drop') onFiles([...event.dataTransfer.files]);
      };
      addEventListener(type, react, listening);
    }
    return () => listening.abort();
  }, [onFiles]);
  return (
    <label className="drop" data-over={over}>
      <strong>Drop files here, or choose them</strong>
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
