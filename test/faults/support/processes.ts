import { expect, onTestFinished } from 'vitest';
import { SERVING, throughline } from '../../../scripts/command.ts';
import { DEFAULT_LIMITS } from '../../../src/corpus/limits.ts';
import { verify } from '../../../src/engine/verify/verify.ts';
import { file } from '../../support/scratch.ts';
import { send } from '../../support/serve.ts';

export const SOON = { interval: 10, timeout: 60_000 };
const JOB = '{ id state version error warnings }';

/** Rows of `count` units. Another `salt` gives the same units other items. */
export function orderRows(count, salt = 0, first = 0) {
  const rows = Array.from({ length: count }, (_, i) =>
    [`a${(i + salt) % 7}`, `b${(i * (salt + 1)) % 11}`, `c${(i * i + salt) % 31}`, `salt${salt}`]
      .map((item) => `${first + i},${item}\n`)
      .join(''),
  );
  return `id,item\n${rows.join('')}`;
}

export function orders(count, salt = 0, first = 0) {
  return file(orderRows(count, salt, first), `orders-${salt}.csv`);
}

export function ingestArgs(corpus, path) {
  return ['ingest', corpus, path, '--unit', 'id', '--items', 'item'];
}

/** A command that does not outlive its test. */
export function launch(site, args, env) {
  const running = throughline(args, { ...site.env, ...env });
  onTestFinished(() => kill(running));
  return running;
}

export async function kill({ child, ended }) {
  child.kill('SIGKILL');
  await ended;
}

/** The client of a running `throughline serve`. */
export async function clientOf(running) {
  const [, url] = await running.said(SERVING);
  const ask = (query, extras) => send(url, { body: JSON.stringify({ query }), ...extras });
  const job = async (operation, extras) => {
    const { data, errors } = await ask(operation, extras);
    if (errors) throw new Error(errors[0].message);
    return data.job;
  };
  return {
    ...running,
    url,
    ask,
    read: (corpus, fields, more = '') => ask(`{ corpus(name: "${corpus}", ${more}) { ${fields} } }`),
    order(corpus, id, keys, more = '', extras = undefined) {
      const units = `[{ id: "${id}", items: [${[...keys].map((key) => `{ key: "${key}" }`)}] }]`;
      return job(`mutation { job: ingest(corpus: "${corpus}", units: ${units}, ${more}) ${JOB} }`, extras);
    },
    job: (id) => job(`{ job(id: "${id}", waitSeconds: 50) ${JOB} }`),
    cancel: (id) => job(`mutation { job: cancelJob(id: "${id}") ${JOB} }`),
  };
}

export function server(site, env) {
  return clientOf(launch(site, ['serve', '--port', '0'], env));
}

/** Holds a corpus's lease until the function that this returns is called. */
export async function holdUp(site, corpus) {
  let release;
  let committed;
  await new Promise((started) => {
    committed = site.store.commit(corpus, crypto.randomUUID(), async function* () {
      await new Promise((resolve) => {
        release = resolve;
        started();
      });
      yield [];
    });
  });
  onTestFinished(() => release());
  return () => Promise.all([release(), committed]);
}

export async function untilWriting(site, corpus, { child }) {
  const isWriting = async () => (await site.store.backend.record(corpus))?.leasePid === child.pid;
  await expect.poll(async () => child.exitCode !== null || (await isWriting()), { ...SOON, interval: 2 }).toBe(true);
}

/** The judge of every fault. No job may be left running either. */
export async function expectSound(site, corpus, expected = {}) {
  const verdict = await verify(site.store, corpus, { limits: DEFAULT_LIMITS });
  expect(verdict).toMatchObject({ differences: [], ...expected });
  const states = (await site.store.jobs.list(corpus, 10_000)).map(({ state }) => state);
  expect(states.filter((state) => state === 'RUNNING' || state === 'QUEUED')).toEqual([]);
  return verdict;
}
