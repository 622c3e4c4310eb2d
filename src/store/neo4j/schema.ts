import type { Connection } from './connection.ts';
import { statementsIn } from './statements.ts';

/** Creates the missing indexes. cypher/schema/a-b.cypher makes the one named throughline_a_b. */
export async function createSchema(connection: Connection): Promise<void> {
  const ready = await connection.read<{ name: string }>('corpus/ready-indexes');
  for (const file of statementsIn('schema')) {
    const name = file.replace('schema/', 'throughline_').replaceAll('-', '_');
    if (ready.some((index) => index.name === name)) continue;
    // Two first writers may race to create it. Then waiting for it succeeds all the same.
    const failure = await connection
      .write((run) => run(file))
      .then(
        () => undefined,
        (error: unknown) => error,
      );
    await connection
      .write((run) => run('corpus/await-index', { name }))
      .catch((error) => Promise.reject(failure ?? error));
  }
}
