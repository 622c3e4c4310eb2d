// Loaded into a server with --import. A line on its standard input makes its threads die.
import { createInterface } from 'node:readline';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

const channel = new BroadcastChannel('faults');
channel.unref();

if (isMainThread) {
  const threads = new Set();
  process.on('worker', (thread) => {
    threads.add(thread.once('exit', () => threads.delete(thread)));
    thread.once('exit', () => console.error('A thread ended.'));
    console.error('A thread began.');
  });
  createInterface(process.stdin).on('line', async (line) => {
    const ends = Array.from(threads, (thread) => new Promise((resolve) => thread.once('exit', resolve)));
    if (line === 'throw') channel.postMessage(line);
    else for (const thread of threads) thread.terminate();
    console.error(`Threads ended by ${line}: ${(await Promise.all(ends)).length}.`);
  });
} else {
  channel.onmessage = () => {
    throw new Error('A fault that a test asked for.');
  };
}
