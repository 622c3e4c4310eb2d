const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Work that waits for input, or for a store that is out of reach, may never look at its signal. */
const GRACE_MS = 10_000;

/**
 * Turns Ctrl-C into a call of `cancel`, so that a job can take back what it wrote and say how it ended. A second one
 * ends the process at once, which is safe too. So does the first, if the work goes through all the same.
 */
export async function interruptible<T>(cancel: () => void, work: () => Promise<T>): Promise<T> {
  let endProcess: (() => void) | undefined;
  let grace: NodeJS.Timeout | undefined;
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    stopListening();
    endProcess = () => process.kill(process.pid, signal);
    grace = setTimeout(endProcess, GRACE_MS);
    cancel();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const result = await work();
    endProcess?.();
    return result;
  } finally {
    clearTimeout(grace);
    stopListening();
  }
}
