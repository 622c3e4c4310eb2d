import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { answers } from '../api/use-answer.ts';
import { type Batch, loadFiles, type Outcome, type Progress } from './load-files.ts';

interface Loading {
  progress?: Progress;
  outcome?: Outcome;
  error: Error | null;
  start(batch: Batch): void;
  cancel(): void;
  reset(): void;
}

export function useLoading(): Loading {
  const [progress, setProgress] = useState<Progress>();
  const stop = useRef<AbortController>(null);
  const { data, error, mutate, reset } = useMutation({
    mutationFn(batch: Batch): Promise<Outcome> {
      stop.current = new AbortController();
      setProgress({ step: 'Starting' });
      return loadFiles(batch, stop.current.signal, setProgress);
    },
    onSettled(): void {
      setProgress(undefined);
      // Any answer may be out of date now. Asking for the preview again would send the file again.
      answers.removeQueries({ type: 'inactive' });
      void answers.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'preview' });
    },
  });
  return { progress, outcome: data, error, start: mutate, cancel: () => stop.current?.abort(), reset };
}
