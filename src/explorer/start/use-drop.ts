import { useEffect, useState } from 'react';

/**
 * Takes files that are dropped anywhere on the page, since a near miss would make the browser open them instead.
 * Returns whether some are being held over it.
 */
export function useDrop(onFiles: ((files: File[]) => void) | undefined): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const react = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setOver(type === 'dragover');
        if (type === 'drop') onFiles?.([...event.dataTransfer.files]);
      };
      addEventListener(type, react, listening);
    }
    return () => listening.abort();
  }, [onFiles]);
  return over;
}
