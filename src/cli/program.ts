import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import type { Request } from '../api/execute.ts';
import { FORMATS, type ReadOptions } from '../formats/options.ts';
import { delimiterFlag, listFlag, portFlag, separatorFlag, variablesFlag } from './flags.ts';
import type { ServeOptions } from './serve-command.ts';
import { withStore } from './with-store.ts';

interface IngestFlags extends ReadOptions {
  append?: boolean;
  dryRun?: boolean;
  replaceFile?: boolean;
  addFile?: boolean;
}

const { version, description } = createRequire(import.meta.url)('../../package.json');

const SETTINGS_HELP = `
Corpora are kept in Neo4j if NEO4J_URI is set (with NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE),
and otherwise in the folder THROUGHLINE_DATA, by default ~/.throughline.`;

function listening(command: Command): Command {
  return command
    .option('--port <number>', 'the port; 0 picks a free one', portFlag, 4000)
    .option('--host <address>', 'any but a loopback address needs THROUGHLINE_TOKEN', '127.0.0.1');
}

// Each command's code is imported when it runs, so that none waits for another's libraries.
export const program: Command = new Command('throughline')
  .description(description)
  .version(version)
  .addHelpText('after', SETTINGS_HELP);

program
  .command('ingest')
  .description('load files into a corpus, all of them or none; a COLUMN is a header name or a position from 1')
  .argument('<corpus>', 'its name; it is made if need be')
  .argument('<file...>', 'plain or gzipped')
  .addOption(new Option('--format <format>', 'one unit a line, or a table with named columns').choices(FORMATS))
  .option('--items <column,...>', "a table's columns of items", listFlag)
  .option('--unit <column>', "the unit's id; rows with the same id are one unit")
  .option('--date <column>', "the unit's date")
  .option('--label <column>', "the unit's title")
  .option('--delimiter <character>', 'what parts the cells; also tab or space', delimiterFlag)
  .option('--separator <text>', 'what parts a list inside a cell, or none', separatorFlag)
  .option('--no-header', 'the first row is data')
  .option('--columns <name,...>', 'names for the columns of a file with no header', listFlag)
  .option('--date-format <pattern>', 'such as dd/MM/yy, where the dates do not make it plain')
  .option('--encoding <name>', 'for a file that is not UTF-8, UTF-16 or Windows-1252')
  .option('--append', 'add to stored units instead of replacing them')
  .addOption(
    new Option('--replace-file', 'take back the units of an earlier file of the same name that had no ids').conflicts(
      'addFile',
    ),
  )
  .option('--add-file', 'keep the units of an earlier file of the same name')
  .option('--dry-run', 'show how the files are read, and write nothing')
  .action((corpus: string, files: string[], { replaceFile, addFile, ...flags }: IngestFlags) =>
    withStore(async (store, { limits }) => {
      const changedFile = replaceFile ? 'replace' : addFile ? 'add' : undefined;
      await (await import('./ingest-command.ts')).ingestCommand(store, corpus, files, {
        ...flags,
        changedFile,
        limits,
      });
    }),
  );

program
  .command('query')
  .description('answer a GraphQL query as JSON, with no server; exits with 1 if the answer has errors')
  .argument('<graphql>', 'such as "{ corpora { name } }"')
  .option('--variables <json>', "the query's variables", variablesFlag)
  .option('--operation-name <name>', 'which operation to run, if there are several')
  .action((query: string, flags: Omit<Request, 'query'>) =>
    withStore(async (store, { limits }) =>
      (await import('./query-command.ts')).queryCommand(store, { query, ...flags }, limits),
    ),
  );

listening(program.command('serve'))
  .description('serve the GraphQL API at /graphql')
  .action((options: ServeOptions) =>
    withStore(async (store, settings) => (await import('./serve-command.ts')).serveCommand(store, settings, options)),
  );

listening(program.command('demo'))
  .description('load a small made-up corpus named "example", and serve')
  .action((options: ServeOptions) =>
    withStore(async (store, settings) => (await import('./demo-command.ts')).demoCommand(store, settings, options)),
  );

program
  .command('delete')
  .description('delete a corpus and its graph')
  .argument('<corpus>', 'its name')
  .action((corpus: string) =>
    withStore(async (store) => (await import('./delete-command.ts')).deleteCommand(store, corpus)),
  );
