import capturePolicy from './capture-policy.md';
import config from './config.md';
import episodesIndex from './episodes-index.md';
import guide from './guide.md';
import inboxIndex from './inbox-index.md';
import notation from './notation.md';
import profile from './profile.md';
import recordsIndex from './records-index.md';
import rootMarker from './root-marker.md';
import strategyIndex from './strategy-index.md';
import templatesIndex from './templates-index.md';
import theoremsIndex from './theorems-index.md';
import topicsIndex from './topics-index.md';
import working from './working.md';

export const zh: Record<string, string> = {
  'capture-policy': capturePolicy,
  config,
  'episodes-index': episodesIndex,
  guide,
  'inbox-index': inboxIndex,
  notation,
  profile,
  'records-index': recordsIndex,
  'root-marker': rootMarker,
  'strategy-index': strategyIndex,
  'templates-index': templatesIndex,
  'theorems-index': theoremsIndex,
  'topics-index': topicsIndex,
  working,
};
