import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Neo4jSettings } from '../../src/store/neo4j/connection.ts';

export const NEO4J_VERSION = process.env.NEO4J_VERSION ?? '5.26.30';
export const CACHE = fileURLToPath(new URL('../../.cache/', import.meta.url));

export interface Neo4jServer {
  settings: Neo4jSettings;
  stop(): Promise<void>;
}

export interface LocalOptions {
  /** Where the data stays between runs. With none, it is deleted on stopping. */
  home?: string;
  port?: number;
  password?: string;
  heap?: string;
}

const run = promisify(execFile);
const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
const OPENED = ['java.nio', 'java.io', 'sun.nio.ch'].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
const ENTRY_POINT = `org.neo4j.server.${NEO4J_VERSION.startsWith('5.') ? 'CommunityEntryPoint' : 'Neo4jCommunity'}`;

export function hasJavaAndMaven(): Promise<boolean> {
  return Promise.all([run(JAVA, ['-version']), run('mvn', ['-version'])]).then(
    () => true,
    () => false,
  );
}

export function freshSecret(): string {
  return randomBytes(24).toString('hex');
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Neo4j is under the GPL, so its jars are fetched into an ignored folder and never shipped. */
async function classPath(): Promise<string> {
  const jars = join(CACHE, `neo4j-${NEO4J_VERSION}`);
  if (!existsSync(jars)) {
    console.error(`Fetching Neo4j ${NEO4J_VERSION} with Maven...`);
    mkdirSync(CACHE, { recursive: true });
    const partial = mkdtempSync(`${jars}-`);
    const pom = fileURLToPath(new URL('pom.xml', import.meta.url));
    const options = [`-Dneo4j.version=${NEO4J_VERSION}`, `-DoutputDirectory=${partial}`, '-DincludeScope=runtime'];
    await run('mvn', ['-q', '-B', '-f', pom, 'dependency:copy-dependencies', ...options]);
    renameSync(partial, jars);
  }
  return join(jars, '*');
}

function configuration(port: number): string {
  return [
    `server.bolt.listen_address=127.0.0.1:${port}`,
    `server.bolt.advertised_address=127.0.0.1:${port}`,
    'server.bolt.enabled=true',
    'server.http.enabled=false',
    'dbms.security.auth_enabled=true',
    'dbms.usage_report.enabled=false',
    'db.tx_log.preallocate=false',
    'db.tx_log.rotation.retention_policy=keep_none',
    'server.memory.pagecache.size=1g',
  ].join('\n');
}

/** Runs Neo4j Community as a child process that listens on the loopback address only. */
export async function startLocalNeo4j(options: LocalOptions = {}): Promise<Neo4jServer> {
  const jars = ['-cp', await classPath()];
  const { home = mkdtempSync(join(tmpdir(), 'throughline-neo4j-')), port = await freePort() } = options;
  const { password = freshSecret(), heap = '2g' } = options;
  const conf = join(home, 'conf');
  mkdirSync(conf, { recursive: true, mode: 0o700 });
  writeFileSync(join(conf, 'neo4j.conf'), configuration(port));
  const env = { ...process.env, NEO4J_HOME: home, NEO4J_CONF: conf };
  await run(JAVA, [...jars, 'org.neo4j.cli.AdminTool', 'dbms', 'set-initial-password', password], { env });

  const folders = [`--home-dir=${home}`, `--config-dir=${conf}`, '--console-mode'];
  const server = spawn(JAVA, [`-Xms${heap}`, `-Xmx${heap}`, ...OPENED, ...jars, ENTRY_POINT, ...folders], { env });
  const exited = once(server, 'exit');
  process.once('exit', () => server.kill());
  await new Promise<void>((resolve, reject) => {
    let log = '';
    const watch = (chunk: Buffer): void => {
      log = (log + chunk).slice(-10_000);
      if (log.includes('Started.')) resolve();
    };
    server.stdout.on('data', watch);
    server.stderr.on('data', watch);
    exited.then(() => reject(new Error(`Neo4j did not start:\n${log}`)), reject);
  });

  return {
    settings: { uri: `bolt://127.0.0.1:${port}`, username: 'neo4j', password, database: 'neo4j' },
    async stop(): Promise<void> {
      server.kill(options.home ? 'SIGTERM' : 'SIGKILL');
      await exited;
      if (!options.home) rmSync(home, { recursive: true, force: true });
    },
  };
}
