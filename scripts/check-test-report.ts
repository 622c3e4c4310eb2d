// Tests that need Neo4j or the real data skip where those are missing. In CI that must not pass for success.
import { readFileSync } from 'node:fs';

interface Report {
  testResults: { assertionResults: { fullName: string; status: string }[] }[];
}

const reports = ['neo4j', 'other'].map(
  (name): Report => JSON.parse(readFileSync(`.cache/test-report-${name}.json`, 'utf8')),
);
const tests = reports.flatMap(({ testResults }) => testResults).flatMap(({ assertionResults }) => assertionResults);
const notPassed = tests.filter(({ status }) => status !== 'passed');
const onNeo4j = tests.filter(({ fullName }) => fullName.includes('on Neo4j'));

if (notPassed.length > 0)
  throw new Error(`These tests did not pass:\n${notPassed.map(({ fullName }) => fullName).join('\n')}`);
if (onNeo4j.length === 0) throw new Error('The Neo4j suite did not run.');
console.log(`${onNeo4j.length} of the ${tests.length} tests ran on Neo4j.`);
