import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { LiveReads } from '../../../src/workspace/files/live-reads.ts';
import { ProfileRepository } from '../../../src/workspace/profiles/profile-repository.ts';
import { eventually } from '../../support/eventually.ts';
import { temporaryFolder, writeFiles } from '../../support/folders.ts';
import { bareEnvironment, DESIGN, DOCTRINE, whole } from './support.ts';

describe('the profile repository', () => {
  let reads, profiles, trusted, root;
  const read = (path) => readFileSync(join(root, path), 'utf8');

  beforeEach(() => {
    [reads, trusted, root] = [new LiveReads(), true, temporaryFolder()];
    profiles = new ProfileRepository(reads, { isTrusted: () => trusted, env: bareEnvironment() });
  });
  afterEach(() => {
    profiles.dispose();
    reads.dispose();
  });

  it("changes a child's resolved profile when its parent is saved", async () => {
    const saveParent = (model) =>
      writeFiles({ [`${DOCTRINE}/p.agent.yaml`]: whole('parent', `model: ${model}`) }, root);
    saveParent('small');
    writeFiles({ [`${DESIGN}/c.agent.yaml`]: 'profile-id: child\nspecializes-from: parent' }, root);
    const first = await profiles.catalog(root);
    const seen = [];
    profiles.onDidChange((project) => seen.push(profiles.loaded(project)?.profile('child')?.model));
    saveParent('large');
    await eventually(() => assert.equal(seen.at(-1), 'large'));
    assert.equal(first.profile('child').model, 'small');
  });

  it('notices a first override, and reveals the layer below when it is deleted', async () => {
    await profiles.catalog(root);
    const layerIs = (layer) =>
      eventually(() => assert.equal(profiles.loaded(root).find('reviewer').layer, layer));
    writeFiles({ [`${DOCTRINE}/r.agent.yaml`]: 'profile-id: reviewer-renata' }, root);
    await layerIs('project');
    rmSync(join(root, '.kittify'), { recursive: true });
    await layerIs('shipped');
  });

  it('reads nothing before it is asked or after it forgets', async () => {
    await profiles.refresh();
    assert.equal(profiles.loaded(root), undefined);
    assert.equal(await profiles.catalog(root), profiles.loaded(root));
    profiles.forget(root);
    writeFiles({ [`${DOCTRINE}/a.agent.yaml`]: whole('a') }, root);
    await reads.settled();
    assert.equal(profiles.loaded(root), undefined);
  });

  it('reads an org pack outside the project once it is trusted', async () => {
    const pack = writeFiles({ 'agent_profiles/a.agent.yaml': whole('a') });
    writeFiles(
      { '.kittify/config.yaml': JSON.stringify({ organisation_packs: [{ path: pack }] }) },
      root,
    );
    trusted = false;
    assert.equal((await profiles.catalog(root)).find('a'), undefined);
    trusted = true;
    await profiles.refresh();
    assert.equal(profiles.loaded(root).find('a').layer, 'org');
  });

  it('creates, overrides and specializes with files that have no problems', async () => {
    const purpose = 'Checks: "APIs"\n# and more';
    for (const request of [
      { kind: 'create', id: 'api-checker', role: 'reviewer', purpose },
      { kind: 'override', id: 'reviewer-renata' },
      { kind: 'override', id: 'mission-manager' },
      { kind: 'specialize', id: 'rest-checker', parent: 'api-checker' },
    ]) {
      const path = `${request.parent ? DESIGN : DOCTRINE}/${request.id}.agent.yaml`;
      assert.deepEqual(await profiles.add(root, request), { ok: true, path });
    }
    const profile = profiles.loaded(root).profile('rest-checker');
    assert.deepEqual(
      [profile.name, profile.roles, profile.purpose],
      ['Rest Checker', ['reviewer'], purpose],
    );
    assert.deepEqual(profiles.loaded(root).problems, []);
  });

  it('writes where Spec Kitty 4.0 reads', async () => {
    writeFiles({ '.kittify/metadata.yaml': 'spec_kitty: {version: 4.0.0rc8}' }, root);
    const { path } = await profiles.add(root, { kind: 'override', id: 'reviewer' });
    assert.equal(path, '.kittify/charter-packs/agent_profiles/reviewer-renata.agent.yaml');
  });

  it('never overwrites, and never writes outside the project', async () => {
    const refusal = async (request) => (await profiles.add(root, request)).reason;
    writeFiles({ [`${DOCTRINE}/a.agent.yaml`]: whole('b') }, root);
    assert.match(await refusal({ kind: 'create', id: 'a', purpose: 'x' }), /exists already/);
    assert.match(await refusal({ kind: 'create', id: 'b', purpose: 'x' }), /exists already/);
    assert.match(await refusal({ kind: 'create', id: '../a', purpose: 'x' }), /lower-case words/);
    assert.match(await refusal({ kind: 'override', id: 'b' }), /Edit .*a.agent.yaml/);
    assert.equal(read(`${DOCTRINE}/a.agent.yaml`), whole('b'));
    const outside = temporaryFolder();
    symlinkSync(outside, join(root, '.kittify/constitution'), 'junction');
    assert.match(
      await refusal({ kind: 'specialize', id: 'c', parent: 'b' }),
      /outside the project/,
    );
    assert.deepEqual(readdirSync(outside), []);
  });

  it('assigns in place, and leaves alone a file that is not UTF-8', async () => {
    const text = (id) => `\uFEFF---\r\nagent_profile: "${id}" # é\r\n---\r\nBody`;
    writeFiles({ 'WP01.md': text(''), 'WP02.md': Buffer.from('---\na: é\n---\n', 'latin1') }, root);
    assert.ok((await profiles.assign(root, 'WP01.md', 'java-jenny')).ok);
    assert.equal(read('WP01.md'), text('java-jenny'));
    assert.match((await profiles.assign(root, 'WP02.md', 'java-jenny')).reason, /UTF-8/);
  });

  it('writes nothing in an untrusted workspace', async () => {
    trusted = false;
    writeFiles({ 'WP01.md': '---\n---\n' }, root);
    assert.match((await profiles.add(root, { kind: 'override', id: 'reviewer' })).reason, /Trust/);
    assert.match((await profiles.assign(root, 'WP01.md', 'reviewer')).reason, /Trust/);
    assert.deepEqual([readdirSync(root), read('WP01.md')], [['WP01.md'], '---\n---\n']);
  });
});
