import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { hasChromium, launchChromium, NO_CHROMIUM } from '../../scripts/chromium.ts';
import { SERVING, throughline } from '../../scripts/command.ts';
import { folder } from '../support/scratch.ts';

if (!hasChromium && process.env.CI) throw new Error(NO_CHROMIUM);
if (!hasChromium) console.warn(`${NO_CHROMIUM} The tests that need it are skipped.`);

export const EXAMPLE = [
  ...['ingest', 'example', 'examples/illustrative-papers.csv'],
  ...'--unit id --date year --label title --items topic --separator ;'.split(' '),
];

/** Runs the commands, serves what they stored, and gives the tests a way to open the explorer on it. */
export function inChromium(title, { commands = () => [], settings = {}, skip = false }, tests) {
  describe.skipIf(skip || !hasChromium)(title, () => {
    let browser;
    let server;
    let base;
    beforeAll(async () => {
      const env = { THROUGHLINE_DATA: folder(), ...settings };
      for (const args of commands()) expect(await throughline(args, env).ended).toMatchObject({ status: 0 });
      server = throughline(['serve', '--port', '0'], env);
      browser = await launchChromium();
      base = new URL('/', (await server.said(SERVING))[1]).href;
    });
    afterAll(async () => {
      server?.child.kill();
      await Promise.all([server?.ended, browser?.close()]);
    });

    /** The test fails on any console error but the `refused` statuses, and on any request to another host. */
    tests(async (address = '', { refused = [], ...options } = {}) => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
      const faults = [];
      page.setDefaultTimeout(20_000);
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        const expected = refused.some((status) => message.text().includes(`status of ${status}`));
        if (message.type() === 'error' && !expected) faults.push(message.text());
      });
      page.on('request', (request) => {
        if (
          !request
            .url()
            .replace(/^blob:/, '')
            .startsWith(base) &&
          !request.url().startsWith('data:')
        )
          faults.push(request.url());
      });
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.goto(base + address);
      return page;
    });
  });
}

export async function settled(page) {
  await page.locator('main').waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' });
}

/** Waits until the text of a part of the page holds `expected`. */
export function expectText(locator, expected) {
  return expect.poll(async () => (await locator.allInnerTexts()).join('\n'), { timeout: 20_000 }).toMatch(expected);
}

export async function choose(page, field, text, option = text) {
  await page.getByRole('combobox', { name: field }).fill(text);
  await page.getByRole('listbox', { name: field }).getByText(option, { exact: true }).click();
}

export async function enter(page, field, text) {
  await page.getByLabel(field, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

export async function download(page, format) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: `Download ${format}` }).click(),
  ]);
  return readFileSync(await file.path(), 'utf8');
}

export async function drop(page, files) {
  await page.getByText('Add your own').waitFor();
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export async function expectAccessible(page) {
  await settled(page);
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  const violations = await page.evaluate(`axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)`);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}
