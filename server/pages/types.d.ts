// The API's answers, as far as the pages use them. openapi.yaml describes them in full.

type Child = Node | string | null | false;

/** A page: what it shows, and how it fetches that again. */
interface View {
  nodes: Child[];
  refresh(): Promise<void>;
}

interface Named {
  person: number;
  name: string;
  id: string | null;
}

interface Person extends Named {
  photos: number[];
  consent: string | null;
}

interface Attendance extends Named {
  day: string;
  month: string;
  first: string | null;
  last: string | null;
  seconds: number | null;
  visits: number;
  photo?: number; // added by the pages
  seen_once: number;
  present: number;
  absent: number;
  corrected: boolean | number;
  seen_last: string | null;
}

interface Visit {
  kind: "seen" | "corrected" | "absent";
  first: string;
  last: string;
  door: string | null;
  note: string | null;
  made: string | null;
}

interface Refusal {
  refusal: number;
  time: string;
  door: string;
  reason: string;
  picture: boolean;
  candidates: (Named & { photo: number })[];
}

interface Key {
  number: number;
  role: string;
  label: string | null;
  created: string;
}

interface Status {
  version: string;
  method: string;
  today: string;
  refusals: number;
  liveness_gap: string | null;
  cameras: { door: string; working: boolean; message: string | null }[];
}

interface SeenFace {
  box: [number, number, number, number];
  state: "checking" | "named" | "unknown" | "spoof";
  advice: string;
  person: number | null;
  name: string | null;
  time: string | null;
}

interface RosterChange {
  status: string;
  name: string | null;
  id: string | null;
  old_name: string | null;
  person: number | null;
  error: string | null;
  warning: string | null;
}

interface RosterAnswer {
  changes: RosterChange[];
  columns: Record<string, string>;
  unlisted_photos: number;
  spared: number;
}
