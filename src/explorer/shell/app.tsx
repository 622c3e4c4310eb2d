import type { ReactNode } from 'react';
import { StartView } from '../start/start-view.tsx';
import { useAddress } from '../state/address.ts';
import { CorpusPage } from './corpus-page.tsx';
import { Header } from './header.tsx';

export function App(): ReactNode {
  const corpus = useAddress().text('corpus');
  if (corpus) return <CorpusPage key={corpus} name={corpus} />;
  return (
    <>
      <title>Throughline</title>
      <Header />
      <StartView />
    </>
  );
}
