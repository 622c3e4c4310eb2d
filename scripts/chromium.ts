import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const NO_BACKGROUND_TRAFFIC = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));

export const hasChromium: boolean = executablePath !== undefined;
export const NO_CHROMIUM = 'Chromium is not on the PATH; CHROMIUM_PATH names it if it is elsewhere.';

export async function launchChromium(): Promise<Browser> {
  if (!hasChromium) throw new Error(NO_CHROMIUM);
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...NO_BACKGROUND_TRAFFIC] });
}
