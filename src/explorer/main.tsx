import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { answers } from './api/use-answer.ts';
import { App } from './shell/app.tsx';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/results.css';
import './styles/drawing.css';
import './styles/start.css';

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={answers}>
    <App />
  </QueryClientProvider>,
);
