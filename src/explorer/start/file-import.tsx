import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useRef, useState } from 'react';
import { previewFile } from '../api/upload.ts';
import { counted } from '../ui/format.ts';
import { TextField } from '../ui/text-field.tsx';
import { bringForward } from './bring-forward.ts';
import { bundle } from './bundle.ts';
import { FilePreview } from './file-preview.tsx';
import { withFlags } from './flags.ts';
import { Loaded } from './loaded.tsx';
import { ReadingOptions } from './reading-options.tsx';
import { UploadRefusal } from './upload-refusal.tsx';
import { useDrop } from './use-drop.ts';
import { useLoading } from './use-loading.ts';

interface Props {
  files: readonly File[];
  /** The corpus to offer, in place of a new one. */
  into?: string;
  existing: readonly string[];
  onFiles(files: File[]): void;
  /** With a corpus, if the next files are meant for it. */
  onClose(corpus?: string): void;
}

/** The file's name without its endings, in the characters that a corpus's name may have. */
function nameFor({ name }: File): string {
  return (
    name
      .replace(/(\.\w+)?(\.gz)?$/, '')
      .replace(/[^\p{L}\p{N}\p{M} ._-]+/gu, '-')
      .replace(/^[^\p{L}\p{N}]+/u, '')
      .slice(0, 100) || 'corpus'
  );
}

export function FileImport({ files, into, existing, onFiles, onClose }: Props): ReactNode {
  const [file] = files;
  const id = useId();
  const [corpus, setCorpus] = useState(into ?? nameFor(file));
  const sent = useRef<Promise<File>>(null);
  const bundled = (): Promise<File> => (sent.current ??= bundle(files));
  const [flags, setFlags] = useState('');
  const preview = useQuery({
    queryKey: ['preview', id, corpus, flags],
    queryFn: async ({ signal }) => previewFile({ corpus, file: await bundled(), flags, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const loading = useLoading();
  const error = loading.error ?? preview.error;
  useDrop(loading.progress ? undefined : onFiles);
  if (loading.outcome) return <Loaded corpus={corpus} outcome={loading.outcome} onMore={() => onClose(corpus)} />;

  function read(next: string): void {
    loading.reset();
    setFlags(next);
  }
  const name = files.length > 1 ? counted(files.length, 'file') : file.name;
  const load = async (): Promise<void> => loading.start({ corpus, name, file: await bundled(), flags });

  return (
    <section ref={bringForward} tabIndex={-1} className="card import" aria-label="Files to add">
      <h3>
        {file.name}
        {files.length > 1 && ` and ${counted(files.length - 1, 'more file')}`}
      </h3>
      <fieldset disabled={loading.progress !== undefined}>
        <TextField label="Corpus name" required list={id} value={corpus} onCommit={setCorpus} />
        <datalist id={id}>
          {existing.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {existing.includes(corpus) && (
          <p className="muted">This corpus exists. The units are added to it, and replace those with the same id.</p>
        )}
        {error && (
          <UploadRefusal
            error={error}
            onProposal={(proposal) => read(withFlags(flags, proposal))}
            onRetry={loading.error ? load : () => preview.refetch()}
          />
        )}
        {preview.isPending && (
          <p className="loading" role="status" aria-busy>
            Reading {name}…
          </p>
        )}
        {preview.data && !preview.error && (
          <div className="answered" aria-busy={preview.isPlaceholderData}>
            <FilePreview preview={preview.data} />
          </div>
        )}
        <ReadingOptions
          flags={flags}
          messages={error?.message ?? preview.data?.warnings.join(' ') ?? ''}
          columns={preview.data?.files[0]?.columns}
          onChange={read}
        />
      </fieldset>
      {loading.progress ? (
        <div className="row">
          <label className="field progress">
            <span role="status">{loading.progress.step}</span>
            <progress value={loading.progress.share} />
          </label>
          <button type="button" onClick={loading.cancel}>
            Stop
          </button>
        </div>
      ) : (
        <div className="row">
          <button type="button" className="primary" disabled={!preview.isSuccess} onClick={load}>
            Load {files.length > 1 ? name : 'the file'}
          </button>
          <button type="button" onClick={() => onClose()}>
            Cancel
          </button>
        </div>
      )}
    </section>
  );
}
