import { accepted, unreachable } from './refusal.ts';
import { authorization } from './token.ts';

export interface Preview {
  files: { name: string; reading: string; columns?: string[] }[];
  units: { id: string; label?: string; date?: string; items: { type: string; key: string }[] }[];
  unitCount: number;
  itemCount: number;
  pairCount: number;
  warnings: string[];
}

export interface Upload {
  corpus: string;
  file: File;
  /** The flags of `throughline ingest`, as a query string. */
  flags: string;
  signal?: AbortSignal;
  onSent?(share: number): void;
}

// fetch cannot tell how much of a body has been sent.
async function send<Body>({ corpus, file, flags, signal, onSent }: Upload, ...more: string[]): Promise<Body> {
  signal?.throwIfAborted();
  const query = [new URLSearchParams({ name: file.name }), flags, ...more].filter(Boolean).join('&');
  const http = new XMLHttpRequest();
  http.open('POST', `corpora/${encodeURIComponent(corpus)}/files?${query}`);
  http.responseType = 'json';
  for (const [name, value] of Object.entries({ 'Content-Type': 'application/octet-stream', ...authorization() }))
    http.setRequestHeader(name, value);
  http.upload.onprogress = ({ loaded, total }) => onSent?.(total ? loaded / total : 1);
  signal?.addEventListener('abort', () => http.abort());
  await new Promise((resolve, reject) => {
    http.onload = resolve;
    http.onerror = () => reject(unreachable());
    http.onabort = () => reject(signal?.reason);
    http.send(file);
  });
  return accepted<Body>(http.status, http.response);
}

export async function previewFile(upload: Upload): Promise<Preview> {
  return (await send<{ preview: Preview }>(upload, 'dry-run')).preview;
}

/** Returns the id of the job that loads it. */
export async function uploadFile(upload: Upload): Promise<string> {
  return (await send<{ job: { id: string } }>(upload)).job.id;
}
