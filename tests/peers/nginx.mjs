// Runs nginx on loopback with the configuration that the docs give.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { join } from 'node:path';
import { eventually, freePort, launch, newFolder, root, Server } from '../e2e/support/hangbot.mjs';

/** Gives a Server whose requests go through the proxy to any of `servers`. */
export async function startProxy(servers) {
  const folder = newFolder();
  const port = await freePort();
  execFileSync(
    'openssl',
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=bot.example -addext subjectAltName=IP:127.0.0.1'.split(
      ' ',
    ),
    { cwd: folder, stdio: 'pipe' },
  );
  const site = readFileSync(join(root, 'docs/nginx.conf'), 'utf8')
    .replace(
      'server 127.0.0.1:8080;',
      servers.map(({ url }) => `server ${new URL(url).host} fail_timeout=1s;`).join('\n'),
    )
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/hangbot', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log access.log; ${temporary}\n${site} }`,
  );

  const proxy = new Server();
  proxy.process = launch('/usr/sbin/nginx', ['-p', folder, '-e', 'stderr', '-c', 'nginx.conf']);
  proxy.readAccessLog = () => readFileSync(join(folder, 'access.log'), 'utf8');
  proxy.url = `https://127.0.0.1:${port}`;
  proxy.agent = new Agent({ ca: readFileSync(join(folder, 'fullchain.pem')), keepAlive: true });
  await eventually(() => proxy.get('/healthz').catch(() => null), 30);
  return proxy;
}
