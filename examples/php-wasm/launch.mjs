// Runs the PHP script on standard input in a fresh @php-wasm/node runtime with its default
// settings: no mount, no spawn handler. `--versions` names what it runs on instead.
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

if (process.argv.includes('--versions')) {
  const manifest = new URL('node_modules/@php-wasm/node/package.json', import.meta.url);
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  console.log(`@php-wasm/node ${version} with default settings, on Node.js ${process.versions.node}`);
} else {
  const { loadNodeRuntime } = await import('@php-wasm/node');
  const { PHP } = await import('@php-wasm/universal');

  const code = await text(process.stdin);
  const php = new PHP(await loadNodeRuntime('8.3', { emscriptenOptions: { processId: 1 } }));
  const response = await php.runStream({ code });
  const [output, errors, status] = await Promise.all([response.stdoutText, response.stderrText, response.exitCode]);
  process.stderr.write(errors);
  // The runtime's network proxy would keep Node.js alive.
  process.stdout.write(output, () => process.exit(status));
}
