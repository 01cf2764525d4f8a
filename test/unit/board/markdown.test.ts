import assert from 'node:assert/strict';
import { renderProse } from '../../../src/core/board/markdown.ts';

const render = (markdown) => renderProse({ path: 'kitty-specs/birds/tasks/WP01.md', markdown });

describe('Markdown on the board', () => {
  it('keeps HTML and images as text', () => {
    assert.equal(
      render('<b onclick="x">a</b>'),
      '<p>&lt;b onclick=&quot;x&quot;&gt;a&lt;/b&gt;</p>\n',
    );
    assert.equal(render('![<i>](https://example.invalid/a.png)'), '<p>[&lt;i&gt;]</p>\n');
  });

  it('links to the web and to files of the project', () => {
    assert.match(render('[a](https://example.invalid/)'), /href="https:\/\/example.invalid\/"/);
    assert.match(render('[a](../my%20spec.md#top)'), /data-path="kitty-specs\/birds\/my spec.md"/);
  });

  it('links to nothing else', () => {
    const addresses = [
      'command:kittyBoard.refresh',
      'COMMAND:kittyBoard.refresh',
      'command&#58;kittyBoard.refresh',
      'command%3AkittyBoard.refresh',
      'javascript:void(0)',
      'vscode://kitty-board.kitty-board/x',
      'file:///x',
      '//example.invalid',
      '/x',
      '../../../../x',
      '..%2F..%2F..%2F..%2Fx',
    ];
    for (const address of addresses) {
      for (const form of [
        `[a](${address})`,
        `<${address}>`,
        `[a]\n\n[a]: ${address}`,
        `|a|\n|-|\n|[a](${address})|`,
      ]) {
        assert.doesNotMatch(render(form), /href|data-path/, form);
      }
    }
  });

  it('writes no inline style, and no heading above the pane’s own', () => {
    assert.doesNotMatch(render('|a|\n|:-:|\n|b|'), /style/);
    assert.equal(render('# a'), '<h4 class="h1">a</h4>\n');
  });
});
