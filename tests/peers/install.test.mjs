// Builds a clone, and uses what it installs and packages from outside any checkout.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, newFolder, root, withServer } from '../e2e/support/hangbot.mjs';
import { answerHonestly, asPlayer } from '../e2e/support/player.mjs';

const folder = newFolder();

async function shell(script, env = {}) {
  const { status, stdout, stderr } = await launch('bash', ['-ec', script], {
    cwd: folder,
    env: { MAKEFLAGS: '', ...env },
  }).ended;
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

async function checkInstalled(prefix, env) {
  const program = join(prefix, 'bin/hangbot');
  assert.match(await shell(`${program} --version`), /^hangbot \d+\.\d+\.\d+\n$/);
  await withServer({ command: [program] }, async (server) =>
    assert.match((await answerHonestly(asPlayer(server, 'ann'), 'computing')).reply, /I win!/),
  )();

  const [, command, source] = /```sh\n([^]*?)```[^]*?```c\n([^]*?)```/.exec(
    readFileSync(join(root, 'docs/library.md'), 'utf8'),
  );
  writeFileSync(join(folder, 'example.c'), source);
  assert.match(
    await shell(command, { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig'), ...env }),
    /^won after guessing \w+\n$/,
  );
  const asCpp = command.replace('cc example.c', 'c++ -Wall -Werror -x c++ example.c -x none');
  assert.match(
    await shell(asCpp, { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig'), ...env }),
    /^won after guessing/,
  );
}

test('a clone installs and packages', async (suite) => {
  await shell(`git clone -q file://${root} clone; make -C clone -j2 install deb PREFIX=${folder}/prefix
    mv clone/build/hangbot_*.deb hangbot.deb; rm -rf clone; dpkg-deb --raw-extract hangbot.deb package`);
  const multiarch = (await shell('dpkg-architecture --query DEB_HOST_MULTIARCH')).trim();

  await suite.test('the installed program and library work', () =>
    checkInstalled(join(folder, 'prefix')),
  );
  await suite.test("the package's program and library work", () =>
    checkInstalled(join(folder, 'package/usr'), {
      PKG_CONFIG_SYSROOT_DIR: join(folder, 'package'),
      PKG_CONFIG_PATH: join(folder, 'package/usr/lib', multiarch, 'pkgconfig'),
    }),
  );

  await suite.test(
    'the package names its libraries, and holds the manual and the service',
    async () => {
      const depends = await shell('dpkg-deb --field hangbot.deb Depends');
      const libraries = 'microhttpd sqlite3 cjson utf8proc nettle edit curl strophe wslay';
      for (const library of libraries.split(' '))
        assert.match(depends, new RegExp(`lib${library}`));
      assert.match(depends, /\bca-certificates\b/);
      assert.ok(existsSync(join(folder, 'package/usr/share/man/man1/hangbot.1.gz')));
      assert.match(
        readFileSync(join(folder, 'package/lib/systemd/system/hangbot.service'), 'utf8'),
        /^ExecStart=\/usr\/bin\/hangbot serve\nExecReload=\/bin\/kill -HUP \$MAINPID$/m,
      );
    },
  );

  await suite.test('the service may open connections and look up names', () => {
    const unit = readFileSync(join(folder, 'package/lib/systemd/system/hangbot.service'), 'utf8');
    assert.match(unit, /^RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX$/m);
    assert.match(unit, /^Wants=network-online.target\nAfter=network-online.target/m);
    assert.doesNotMatch(unit, /^(PrivateNetwork|IPAddressDeny)=/m);
  });

  await suite.test('lintian finds no error and gives no warning', () =>
    shell('lintian --fail-on error,warning hangbot.deb'),
  );

  await suite.test('installing the package makes a private token, once', async () => {
    const settings = join(folder, 'system/etc/hangbot/hangbot.env');
    const configure = () =>
      shell('package/DEBIAN/postinst configure', {
        DPKG_ROOT: join(folder, 'system'),
        DPKG_MAINTSCRIPT_PACKAGE: 'hangbot',
      });
    await configure();
    const first = readFileSync(settings, 'utf8');
    assert.match(first, /^HANGBOT_WEBHOOK_TOKEN=[0-9a-f]{64}$/m);
    assert.equal(statSync(settings).mode & 0o777, 0o600);
    await configure();
    assert.equal(readFileSync(settings, 'utf8'), first);
  });

  await suite.test('the program is hardened', async () => {
    const headers = await shell(
      'readelf --wide --dynamic --program-headers --dyn-syms prefix/bin/hangbot',
    );
    for (const sign of [
      /FLAGS_1.*NOW PIE/,
      /GNU_RELRO/,
      /GNU_STACK.* RW /,
      /__stack_chk_fail/,
      /__\w+printf_chk/,
    ])
      assert.match(headers, sign);
  });
});
