import { createTransport } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createRoot } from 'react-dom/client';
import { authorization } from '../api/token.ts';
import 'graphiql/style.css';
import './page.css';

/** The address of each worker's script, which the build fills in. */
declare const WORKERS: Record<string, string>;

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_id: string, label: string): Worker => new Worker(WORKERS[label] ?? WORKERS.editor),
  },
});

const transport = createTransport({
  url: 'graphql',
  headers: authorization(),
  enableIncrementalDelivery: false,
  supportedMethods: ['POST'],
});
const opened = new URLSearchParams(location.hash.slice(1));

createRoot(document.getElementById('root') as HTMLElement).render(
  <GraphiQL
    transport={transport}
    initialQuery={opened.get('query') ?? undefined}
    initialVariables={opened.get('variables') ?? undefined}
    defaultQuery="{ corpora { name unitCount itemCount } }"
    defaultEditorToolsVisibility="variables"
  />,
);
