import type { NewPoint } from '../../../engine/learning/concepts/sticking-points';
import type { NewMemory } from '../../../engine/store/new-card';
import type { LearnSection } from '../learn/learn-tab';
import type { Problem } from '../learn/playbook-attempt';
import type { Tab } from './tabs';

/** What a command or a link asks the panel to show. */
export interface PanelRequest {
  query?: string;
  setUp?: boolean;
  /** Within the Health tab, unfold the agent diagnostics. */
  diagnose?: boolean;
  tab?: Tab;
  /** Within the Learn tab. */
  section?: LearnSection;
  /** A file to open in the reader. */
  read?: string;
  remember?: NewMemory;
  /** For the playbook. */
  problem?: Problem;
  stuck?: NewPoint;
}
