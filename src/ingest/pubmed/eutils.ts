import { setTimeout as sleep } from 'node:timers/promises';
import { decodeXML } from 'entities/decode';
import pRetry, { AbortError } from 'p-retry';
import { UserError } from '../../corpus/errors.ts';
import { quote } from '../../corpus/text.ts';

export interface EutilsSettings {
  /** The folder that holds esearch.fcgi. */
  url: string;
  apiKey?: string;
  email?: string;
}

export interface EutilsOptions extends EutilsSettings {
  onRetry?: (cause: string) => void;
  /** The first wait after a failure. Each later one is twice as long. */
  retryMs?: number;
}

export interface SearchReply {
  count: number;
  ids: string[];
  /** The search as PubMed understood it. */
  translation: string;
  /** Stop words and the like, which PubMed passes over on purpose. */
  ignored: string[];
}

const RETRIES = 6;
const TIMEOUT_MS = 120_000;
// NCBI allows 3 requests a second, or 10 with a key.
const GAP_MS = { anonymous: 350, withKey: 110 };

function texts(xml: string, name: string): string[] {
  return Array.from(xml.matchAll(new RegExp(`<${name}>([^<]*)</${name}>`, 'g')), ([, text]) => decodeXML(text).trim());
}

/** NCBI's E-utilities, one request at a time. */
export class Eutils {
  private nextRequest = 0;

  constructor(private readonly options: EutilsOptions) {}

  async search(term: string, parameters: Record<string, string>): Promise<SearchReply> {
    const xml = await this.request('esearch', 'eSearchResult', { ...parameters, term });
    const dropped = ['PhraseNotFound', 'QuotedPhraseNotFound', 'FieldNotFound'].flatMap((name) => texts(xml, name));
    if (dropped.length > 0) {
      throw new UserError(
        'NOT_FOUND',
        `PubMed does not know ${dropped.map(quote).join(' or ')}, and would search without it. Check the spelling, or leave it out.`,
      );
    }
    const [count] = texts(xml, 'Count');
    if (!/^\d+$/.test(count)) throw new UserError('PUBMED_FAILED', "PubMed's reply to the search has no count.");
    return {
      count: Number(count),
      ids: texts(xml, 'Id'),
      ignored: texts(xml, 'PhraseIgnored'),
      translation: texts(xml, 'QueryTranslation')[0] ?? '',
    };
  }

  /** The records as PubMed XML. */
  fetch(ids: readonly string[]): Promise<string> {
    return this.request('efetch', 'PubmedArticleSet', { id: ids.join(','), retmode: 'xml' });
  }

  private async request(utility: string, root: string, parameters: Record<string, string>): Promise<string> {
    const { apiKey, email, onRetry, retryMs = 1000 } = this.options;
    // Always in the body of a POST: long lists of ids need it, and it keeps the key out of any log of URLs.
    const body = new URLSearchParams({
      db: 'pubmed',
      tool: 'throughline',
      ...parameters,
      ...(email && { email }),
      ...(apiKey && { api_key: apiKey }),
    });
    try {
      return await pRetry(() => this.attempt(utility, root, body), {
        retries: RETRIES,
        minTimeout: retryMs,
        onFailedAttempt: ({ message, retriesLeft }) => void (retriesLeft > 0 && onRetry?.(message)),
      });
    } catch (error) {
      throw new UserError('PUBMED_FAILED', `${(error as Error).message} Nothing was loaded.`);
    }
  }

  /** A refusal's body can hold the key or the caller's address, so none is ever shown. */
  private async attempt(utility: string, root: string, body: URLSearchParams): Promise<string> {
    const { url, apiKey } = this.options;
    await sleep(Math.max(0, this.nextRequest - performance.now()));
    let reply: Response;
    let xml: string;
    try {
      reply = await fetch(`${url.replace(/\/$/, '')}/${utility}.fcgi`, {
        method: 'POST',
        body,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      // Counted from the reply, since a request that was slow to arrive would otherwise crowd the next.
      this.nextRequest = performance.now() + GAP_MS[apiKey ? 'withKey' : 'anonymous'];
      xml = await reply.text();
    } catch {
      throw new Error(`Cannot reach PubMed at ${new URL(url).origin}, or it hung up.`);
    }

    if (reply.status === 429) await sleep(1000 * Math.min(60, Number(reply.headers.get('retry-after')) || 0));
    if (reply.status === 429) throw new Error('PubMed says that there are too many requests.');
    if (reply.status >= 500) throw new Error(`PubMed failed with HTTP ${reply.status}.`);
    const [reported] = texts(xml, 'ERROR');
    if (reported)
      throw new Error(`PubMed reported an error: ${quote(apiKey ? reported.replaceAll(apiKey, '...') : reported)}.`);
    if (!reply.ok)
      throw new AbortError(
        `PubMed refused the request with HTTP ${reply.status}.${apiKey ? ' Check NCBI_API_KEY.' : ''}`,
      );
    if (!xml.trimEnd().endsWith(`</${root}>`) && !xml.trimEnd().endsWith(`<${root}/>`)) {
      throw new Error(
        xml.includes(`<${root}`)
          ? "PubMed's reply was cut off."
          : 'PubMed sent a web page or other text in place of its records.',
      );
    }
    if (utility === 'efetch' && !xml.includes('<PMID'))
      throw new Error('PubMed sent none of the records that it had listed.');
    return xml;
  }
}
