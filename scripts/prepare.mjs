// Builds after an install. Installing globally from a git URL, npm leaves out the build tools, so fetch them first.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const options = {
  stdio: 'inherit',
  env: { ...process.env, npm_config_global: 'false', npm_config_location: 'project' },
};
if (!existsSync('node_modules/esbuild')) execSync('npm ci --include=dev --ignore-scripts', options);
execSync('npm run build', options);
