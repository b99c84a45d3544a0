/** Links and citations that lead nowhere, and what rests on what. */
import { foldName, parentOf, stemOf } from '../../files/paths';
import { checkReference } from '../../sessions/references';
import { findLinks } from '../../text/links';
import { blankRegions } from '../../text/scanner';
import { type Fix, type Spotted } from '../finding';
import { groupBy } from '../../group-by';
import { ATTACHMENT } from '../reading';
import type { Survey } from '../survey';
import { LINE_END } from '../../text/line-ends';

const looseName = (name: string): string => foldName(name).replace(/[\s_-]+/g, '');
const namesBySurvey = new WeakMap<Survey, Map<string, { path: string }[]>>();

/** The repair for a broken link, if exactly one file goes by that name, title, alias or id. */
export function repairFor(survey: Survey, target: string, from: string): Fix | undefined {
  if (!namesBySurvey.has(survey)) {
    const names = survey.vault.catalog.index.all().flatMap(({ path, title, aliases = [], card }) =>
      [...new Set([stemOf(path), title, ...aliases, card?.id ?? title].map(looseName))].map((name) => ({
        name,
        path,
      })),
    );
    namesBySurvey.set(
      survey,
      groupBy(names, ({ name }) => name),
    );
  }
  const [only, another] = namesBySurvey.get(survey)!.get(looseName(stemOf(target))) ?? [];
  if (!only || another || only.path === from) return undefined;
  // Another folder can hold another concept of the same name, and T-1 is not T1.
  const mayMeanAnother = target.includes('/') || /^.{0,3}-\d+$/.test(target);
  return { action: 'repair-link', from: target, to: only.path, safe: !mayMeanAnother };
}

export function* brokenLinks(survey: Survey): Generator<Spotted | undefined> {
  const { live, texts, vault } = survey;
  const singleFiles = ['profile', 'notation'].map((name) => {
    const path = vault.layout.inRoot('memory', `${name}.md`);
    const lines = blankRegions(texts.get(path) ?? '').split(LINE_END);
    const links = lines.flatMap((line, at) =>
      line[0] === '>' ? [] : findLinks(line).map(({ target }) => ({ text: target, line: at + 1 })),
    );
    return { path, links };
  });
  for (const { path, links } of [...live, ...singleFiles]) {
    for (const { text, line } of links) {
      if (text === '' || ATTACHMENT.test(text) || survey.leadsSomewhere(text, path)) continue;
      yield { check: 'broken-link', path, line, evidence: `[[${text}]]`, fix: repairFor(survey, text, path) };
    }
    yield;
  }
}

export async function missingFiles({ live, vault, leadsSomewhere }: Survey): Promise<Spotted[]> {
  const found: Spotted[] = [];
  // The files that an abstract mentions were never in this vault.
  for (const { path, cited } of live.filter(({ entry }) => !entry.work)) {
    for (const reference of cited) {
      const { target, line, text } = reference;
      if (leadsSomewhere(target, path)) continue;
      // A path may be written from the top of the vault, from the root or from the card.
      let isGone = true;
      for (const folder of [vault.layout.root, parentOf(path)])
        isGone &&= (await checkReference(vault, reference, folder, text)).state === 'gone';
      if (isGone) found.push({ check: 'missing-file', path, line, evidence: target });
    }
  }
  return found;
}

export function* shakenFoundations({ live, graph, vault }: Survey): Generator<Spotted> {
  for (const { path, card } of live) {
    const fallen = graph.targets(card.dependsOn, path).flatMap((target) => {
      const entry = vault.catalog.index.get(target ?? '');
      const { status = '', needsReview } = entry?.card ?? {};
      return entry && (entry.archived || needsReview || /^(?:superseded|retracted)$/.test(status))
        ? entry
        : [];
    });
    if (fallen.length === 0) continue;
    yield {
      check: 'downstream-review',
      path,
      related: fallen.map((entry) => entry.path),
      basis: fallen
        .map(({ card: base, title }) => `${base?.id ?? title} ${base?.status} ${base?.harmed}`)
        .join(),
    };
  }
}

/** One finding for each knot of cards. Kosaraju's two passes, without recursion: a chain may be thousands long. */
export function* dependencyCycles({ live, graph }: Survey): Generator<Spotted> {
  const edges = live.flatMap(({ path, card }) =>
    graph.targets(card.dependsOn, path).flatMap((to) => (to ? { from: path, to } : [])),
  );
  const [outgoing, incoming] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)];
  const finished: string[] = [];
  const seen = new Set<string>();
  const stack = [...outgoing.keys()].map((path) => ({ path, isDone: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isDone) finished.push(top.path);
    if (seen.has(top.path)) continue;
    seen.add(top.path);
    stack.push({ path: top.path, isDone: true });
    for (const { to } of outgoing.get(top.path) ?? []) stack.push({ path: to, isDone: false });
  }
  for (const start of finished.reverse()) {
    if (!seen.delete(start)) continue;
    const knot = [start];
    for (const path of knot)
      for (const { from } of incoming.get(path) ?? []) if (seen.delete(from)) knot.push(from);
    if (knot.length === 1 && !outgoing.get(start)?.some(({ to }) => to === start)) continue;
    const [path = start, ...related] = knot.sort();
    yield { check: 'dependency-cycle', path, related };
  }
}
