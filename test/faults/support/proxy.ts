import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { neo4jSettings } from '../../support/stores.ts';

const COMMIT = Buffer.of(0, 2, 0xb0, 0x12, 0, 0);

export const hasPlainBolt = /^(bolt|neo4j):/.test(neo4jSettings?.uri ?? '');

/**
 * Stands between a process and the tests' Neo4j, for one test. `onCommit` gets what a transaction has sent, as text.
 * If it returns true it has taken over, and the COMMIT is passed on only by its `send`.
 */
export async function boltProxy() {
  const { hostname, port } = new URL(neo4jSettings.uri);
  const clients = new Set();
  const proxy = { onCommit: () => false };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: hostname, port: Number(port || 7687), noDelay: true });
    let sent = '';
    let isHeld = false;
    clients.add(client);
    client.on('data', (chunk) => {
      sent += chunk.toString('latin1');
      if (chunk.subarray(-COMMIT.length).equals(COMMIT)) {
        const send = () => upstream.once('data', () => upstream.destroy()).write(chunk);
        isHeld = proxy.onCommit({ sent, send, cut: () => client.destroy(), abandon: () => upstream.destroy() });
        sent = '';
      }
      if (!isHeld) upstream.write(chunk);
    });
    upstream.on('data', (chunk) => isHeld || client.write(chunk));
    client.on('error', () => {}).on('close', () => clients.delete(client) && !isHeld && upstream.destroy());
    upstream.on('error', () => {}).on('close', () => client.destroy());
  });
  const listen = (at) => once(server.listen(at, '127.0.0.1'), 'listening');
  await listen(0);
  const own = server.address().port;
  /** As a server that stops: connections are dropped, and new ones refused. */
  const down = () => {
    server.close();
    for (const client of clients) client.destroy();
  };
  onTestFinished(down);
  return Object.assign(proxy, { env: { NEO4J_URI: `bolt://127.0.0.1:${own}` }, down, up: () => listen(own) });
}

/** True of the one transaction that moves a corpus's head and records its job. */
export function movesHead(sent, corpus) {
  return [corpus, 'SET c = $record', 'MERGE (j:ThroughlineJob'].every((text) => sent.includes(text));
}
