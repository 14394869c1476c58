// As components/own_lesson/__init__.py sends it.
interface DraftStep {
  ask: string;
  choices: string[];
  right: number | null;
  tell: string;
}

interface LessonDraft {
  lesson: { title: string; table: string; shipped?: string; steps: DraftStep[] };
  pictures: string[];
  fileName: string;
}
