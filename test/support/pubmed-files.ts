// Made-up papers, written out as PubMed would. A heading is "id name", with a * before it if a qualifier is starred.
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const headingsOf = ({ mesh = [] }) => mesh.map((heading) => /^(\*?)(\S+) (.*)$/.exec(heading));

export function articleXml(paper) {
  const { pmid, version = 1, year = 1985, title = `Paper ${pmid}`, abstract } = paper;
  const headings = headingsOf(paper).map(
    ([, star, id, name]) =>
      `<MeshHeading><DescriptorName UI="${id}" MajorTopicYN="N">${escaped(name)}</DescriptorName>` +
      `<QualifierName UI="Q1" MajorTopicYN="${star ? 'Y' : 'N'}">drug therapy</QualifierName></MeshHeading>`,
  );
  return `<PubmedArticle><MedlineCitation><PMID Version="${version}">${pmid}</PMID>
<Article><Journal><JournalIssue><PubDate><Year>${year}</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>${escaped(title)}</ArticleTitle>${abstract ? `<Abstract><AbstractText>${escaped(abstract)}</AbstractText></Abstract>` : ''}</Article>
<CommentsCorrectionsList><CommentsCorrections><PMID Version="1">999</PMID></CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList>${headings.join('')}</MeshHeadingList></MedlineCitation></PubmedArticle>\n`;
}

/** A paper that is only a number is a deletion; a string is taken as it is. */
export function xmlOf(papers) {
  const write = (paper) =>
    typeof paper === 'number'
      ? `<DeleteCitation><PMID Version="1">${paper}</PMID></DeleteCitation>\n`
      : typeof paper === 'string'
        ? paper
        : articleXml(paper);
  return `<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">\n<PubmedArticleSet>\n${papers.map(write).join('')}</PubmedArticleSet>\n`;
}

export function medlineOf(papers) {
  const field = (tag, text) => `${tag.padEnd(4)}- ${text.replace(/(.{20,}?) /g, '$1\n      ')}\n`;
  const write = (paper) => {
    const { pmid, year = 1985, title = `Paper ${pmid}` } = paper;
    const headings = headingsOf(paper).map(([, star, , name]) => field('MH', `${name}/${star}drug therapy`));
    return `PMID- ${pmid}\nDP  - ${year}\n${field('TI', title)}${headings.join('')}`;
  };
  return papers.map(write).join('\n');
}
