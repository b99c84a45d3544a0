import type { VNode } from 'preact';
import { listMemos, reminders } from '../../../engine/learning/memos';
import { usePanel } from '../panel/context';
import type { PanelRequest } from '../panel/request';
import { Tabs } from '../panel/tabs';
import { strings } from '../strings';
import { Playbook } from './playbook';
import { Ideas } from './ideas';
import { Notation } from './notation';
import { Sources } from './sources';
import { ConceptsSection } from './concepts-section';
import { ReviewSection } from './review-section';

export interface SectionProps {
  /** The latest wish of a command, if it was for this section. */
  asked: PanelRequest | null;
}

interface Section {
  label: () => string;
  View: (props: SectionProps) => VNode | null;
  /** How much waits for the user there. */
  count?: (panel: ReturnType<typeof usePanel>) => number;
}

const SECTIONS = {
  review: { label: () => strings().review.title, View: ReviewSection },
  concepts: { label: () => strings().concepts.title, View: ConceptsSection },
  playbook: { label: () => strings().playbook.label, View: Playbook },
  sources: { label: () => strings().library.sources.label, View: Sources },
  ideas: {
    label: () => strings().library.ideas.label,
    View: Ideas,
    count: ({ vault }) => reminders(listMemos(vault)).length,
  },
  notation: { label: () => strings().library.notation.label, View: Notation },
} satisfies Record<string, Section>;
export type LearnSection = keyof typeof SECTIONS;

interface Props extends SectionProps {
  current: LearnSection;
  onChoose: (section: LearnSection) => void;
}

export function LearnTab({ asked, current, onChoose }: Props): VNode {
  const panel = usePanel();
  const each = <T,>(read: (section: Section) => T): Record<LearnSection, T> =>
    Object.fromEntries(Object.entries(SECTIONS).map(([name, one]) => [name, read(one)])) as Record<
      LearnSection,
      T
    >;
  const { View, label }: Section = SECTIONS[current];
  return (
    <>
      <Tabs
        class="lemma-sections"
        labels={each((section) => section.label())}
        counts={each((section) => section.count?.(panel) ?? 0)}
        current={current}
        onChoose={onChoose}
      />
      <div class="lemma-tab" role="tabpanel" aria-label={label()}>
        <View asked={asked?.section === current ? asked : null} />
      </div>
    </>
  );
}
