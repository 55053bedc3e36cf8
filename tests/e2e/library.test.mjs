import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { build, launch, newFile, root } from './support/hangbot.mjs';

// As after `make install`, the header has none of the core's others beside it.
const header = readFileSync(join(root, 'core/hangman.h'), 'utf8');
const installed = dirname(newFile('hangman.h', header));

test('each function of hangman.h has a comment above it', () => {
  const functions = [...header.matchAll(/^(.*)\n\w[\w *]*\b(hm_\w+)\(/gm)];
  assert.ok(functions.length > 50);
  const bare = functions.filter(([, above]) => !above.endsWith('*/')).map(([, , name]) => name);
  assert.deepEqual(bare, []);
});

test('only a program that learns English links it', async () => {
  async function sizeWith(statement) {
    const source = newFile(
      'client.c',
      `#include "hangman.h"\nint main(void) { hm_solver *solver = hm_solver_new(0); ${statement}; }`,
    );
    // The archive may have been built with the sanitizers.
    const flags = ['-I', installed, '-Wl,--unresolved-symbols=ignore-all'];
    const args = [...flags, '-o', `${source}.out`, source, join(build, 'libhangman.a')];
    const { status, stderr } = await launch('cc', args).ended;
    assert.equal(status, 0, stderr);
    return statSync(`${source}.out`).size;
  }
  const plays = await sizeWith('hm_play(solver, hm_strategy_named("psychic"), 13, "cat")');
  const learns = await sizeWith('hm_solver_learn_english(solver, HM_ALL_ENGLISH)');
  assert.ok(plays < statSync(join(build, 'english.bin')).size / 2 && plays < learns / 2);
});

/** Compiles a program as the library was compiled, which may have been with the sanitizers. */
async function compile(code) {
  const source = newFile('example.c', code);
  const [cc, ...flags] = readFileSync(join(build, 'flags'), 'utf8').trim().split(/\s+/);
  const inputs = [source, join(build, 'libhangman.a'), '-lutf8proc', '-lm'];
  const args = [...flags, '-Werror', '-I', installed, '-o', `${source}.out`, ...inputs];
  const { status, stderr } = await launch(cc, args).ended;
  assert.equal(status, 0, stderr);
  return `${source}.out`;
}

/** Runs a program, answering each question that it prints. Gives the lines printed. */
async function converse(program, answer) {
  const { child, ended } = launch('stdbuf', ['-oL', program], {
    env: { ASAN_OPTIONS: 'verify_asan_link_order=0' },
  });
  createInterface(child.stdout).on('line', (line) => {
    const typed = answer?.(line);
    if (typed) child.stdin.write(`${typed}\n`);
  });
  const { status, stdout, stderr } = await ended;
  assert.equal(status, 0, stderr);
  return stdout.trimEnd().split('\n');
}

function example(heading) {
  const page = readFileSync(join(root, 'docs/library.md'), 'utf8');
  return compile(new RegExp(`^## ${heading}$.*?^\`\`\`c$(.*?)^\`\`\`$`, 'ms').exec(page)[1]);
}

test('the example that plays one word wins it', async () => {
  const [line] = await converse(await example('Play one word'));
  assert.match(line, /^won after guessing (?=.*j)(?=.*a)(?=.*z)[a-z]+$/);
});

test('the example in which the bot guesses wins, loses, and refuses a wrong answer', async () => {
  const program = await example('The bot guesses your word');
  function holding(word, slips = []) {
    let asked = '';
    return (line) => {
      if (!/letter\.$|\?$/.test(line)) return null;
      const question = /Any (.)\?$/.exec(line)?.[1] ?? '';
      if (question && slips.length > 0) return slips.pop();
      asked += question;
      return word.replace(/./g, (letter) => (asked.includes(letter) ? letter : '_'));
    };
  }
  const won = await converse(program, holding('otter', ['___']));
  assert.match(won[2], /^Type the same board/);
  assert.deepEqual([won[3], won.at(-1)], [won[1], 'I win!']);
  const lost = await converse(program, holding('z'));
  assert.match(lost.at(-2), /^_, 1 lives/);
  assert.equal(lost.at(-1), 'You win!');
});

test('the example in which the player guesses is won and lost', async () => {
  const program = await example("You guess the bot's word");
  const guessing = ([...letters]) =>
    converse(program, (line) => line.endsWith('?') && letters.shift());
  const won = await guessing('TtzoeR');
  assert.equal(won[2], 'Try a new letter.');
  assert.deepEqual(won.slice(-2), ['otte_, 5 lives. Your letter?', 'You win!']);
  assert.equal((await guessing('abcdfg')).at(-1), 'I win!');
});

test('a program reads, describes and plays a list in another alphabet', async () => {
  const program = await compile(String.raw`
    #include <hangman.h>
    #include <stdio.h>
    #include <string.h>

    int main(void) {
        const char *text = "Кот: мурлычет\nДом: стоит\n";
        hm_list_options options = {.alphabet = hm_alphabet_named("ru")};
        hm_list list;
        if (hm_list_read(&list, text, strlen(text), &options) != HM_OK)
            return puts(list.refusal.text);
        hm_dictionary *dictionary = hm_dictionary_new(&list);
        hm_solver *solver = hm_solver_new(dictionary);
        hm_buffer word = HM_BUFFER(16), guesses = HM_BUFFER(64), report = HM_BUFFER(256);
        hm_fold_in(options.alphabet, "ДОМ", strlen("ДОМ"), &word);
        hm_outcome outcome = hm_play(solver, hm_strategy_named("greedy"), 1, word.text);
        hm_unfold(options.alphabet, outcome.guesses, &guesses);
        hm_list_describe(&list, &report);
        printf("%s\n%s\n%s\n", guesses.text, list.entries[0].clue, report.text);
        hm_solver_free(solver);
        hm_dictionary_free(dictionary);
        hm_list_free(&list);
    }`);
  const [guesses, clue, report] = await converse(program);
  assert.deepEqual([guesses, clue], ['одм', 'мурлычет']);
  assert.match(report, /^2 /);
});
