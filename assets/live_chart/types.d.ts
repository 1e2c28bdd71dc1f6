// The shapes that Python and the chart exchange: linreg_app/figures/{scene,layers,axes}.py and ui/edits.py.

type Pair = [number, number];
type List<T> = ArrayLike<T> & Iterable<T>;
type Each<T> = T | List<T>; // one value for every item, or one for each
type Numbers = Each<number> | null;
type Words = string | { html: string };
type Positions = Record<string, number>;
type Settings = Record<string, string | null>;

interface By<T> {
  $by: string[];
  values: ArrayLike<unknown>;
  picked?: T; // never sent; it only carries the type
}
type Moving<T> = T | By<T>;

// Layers, once their `By` fields are picked.
interface BaseLayer {
  color: Each<string>;
  opacity: Numbers;
  name: string | null;
  visible: boolean;
}
interface Points extends BaseLayer {
  kind: "Points";
  x: Numbers;
  y: Numbers;
  z: Numbers;
  size: Numbers;
  shape: "dot" | "ring" | "diamond" | "cross" | "handle";
  tip: string;
  tip_values: List<number | string> | null;
  ids: List<number> | null;
  on_drag: string | null;
  on_pick: string | null;
  on_remove: string | null;
}
interface Line extends BaseLayer {
  kind: "Line";
  x: Numbers | List<number>[];
  y: Numbers | List<number>[];
  z: Numbers | List<number>[];
  width: number;
  dashed: boolean;
  fill: number;
  dots: number;
  upto: string | null;
}
interface Segments extends BaseLayer, Record<"x0" | "y0" | "z0" | "x1" | "y1" | "z1", Numbers> {
  kind: "Segments";
  width: number;
  dashed: boolean;
  arrow: boolean;
}
interface Boxes extends BaseLayer, Record<"x0" | "y0" | "x1" | "y1", Numbers> {
  kind: "Boxes";
  outline: boolean;
}
interface Labels extends BaseLayer, Record<"x" | "y" | "z", Numbers> {
  kind: "Labels";
  text: Each<string>;
  side: "center" | "left" | "right" | "above" | "below";
  spread: boolean;
  halo: boolean;
  room: number | null;
}
interface Rule extends BaseLayer {
  kind: "Rule";
  axis: "x" | "y";
  at: number | null;
  label: string | null;
  width: number;
  dashed: boolean;
  level: number;
}
type Layer = Points | Line | Segments | Boxes | Labels | Rule;
type SentLayer = Record<string, unknown>;

interface Axis {
  title: string;
  span: Pair;
  log: boolean;
  ticks: Tick[] | null;
  grid: boolean;
}
type Tick = [at: number, label: string];
interface Plane {
  kind: "Plane";
  x: Axis;
  y: Axis;
  equal: boolean;
}
interface Surface extends Record<"x" | "y" | "z", Float64Array[]> {
  low: string;
  high: string;
  opacity: number;
}
interface Space extends Record<"x" | "y" | "z", Axis> {
  kind: "Space";
  surface: Surface;
  height: number;
}
interface Panel {
  kind: "Panel";
  figure: Plane | Space;
  layers: SentLayer[];
  alt: string;
  title: Moving<Words>;
  note: Moving<Words>;
  on_click: string | null;
}
interface Board {
  kind: "Board";
  content: Moving<Words>;
  title: Moving<Words>;
}

interface Entry {
  low: number;
  high: number;
  scale: number;
  whole: boolean;
  setting: string | null;
  along: Settings;
}
interface Slider {
  kind: "Slider";
  name: string;
  label: string;
  values: List<number>;
  options: string[];
  labels: string[];
  position: number;
  value: number | null;
  entry: Entry;
  color: string;
  shown: string | null;
  locked: boolean;
}
interface Fields {
  kind: "Fields";
  name: string;
  label: string;
  labels: string[];
  values: List<number>;
  limit: number;
  along: Settings;
}
interface PlayerSpec {
  kind: "Player";
  name: string;
  labels: string[];
  position: number;
  per_second: number;
  end: string | null;
}
interface Choice {
  kind: "Choice";
  name: string;
  label: string;
  options: string[];
  labels: string[];
  position: number;
}
interface Toggle {
  kind: "Toggle";
  name: string;
  label: string;
  value: boolean;
}
interface Button {
  kind: "Button";
  label: string;
  settings: Settings;
  gesture: string | null;
  primary: boolean;
}
type Control = Slider | Fields | PlayerSpec | Choice | Toggle | Button;

interface Scene {
  panels: Record<string, Panel | Board>;
  caption: Moving<Words>;
  stats: { label: Moving<Words>; value: Moving<Words>; color: Moving<string> }[];
  formulas: Moving<Words>[];
  controls: Control[];
  hidden: Control[];
  hint: string;
  grid: string[];
  columns: List<number>;
  rows: List<number>;
  lead: string;
}

interface Lesson {
  text: Words;
  formula: Words;
  ask: Words;
  answer: Words;
  lecture: Words;
}

interface Payload {
  scene: Scene;
  words: Record<string, string>; // chart.toml
  language: string;
  local: string[]; // the controls that some `By` names
  title?: string;
  name?: string; // of saved files
  lesson?: Lesson | null;
  question?: string;
  hide?: string[];
  code?: { text: string | null; points?: boolean } | null; // `text` comes once the fold-out is open
  presets?: Button[];
  link?: string;
  link_note?: string;
  compact?: boolean;
  bare?: boolean; // no toolbar
  offline?: boolean;
  camera?: Pair | null;
  speed?: string;
  present?: boolean;
  ack?: string | null; // the id of the last edit that Python applied
  file?: { name: string; text: string } | null; // what that edit asked to download
}

interface Gesture {
  name: string;
  id?: number;
  x?: number;
  y?: number;
}
interface Edit {
  id: string;
  settings: Settings;
  gestures: Gesture[];
  fresh: boolean;
  download: "view" | "points" | null;
}

// Drawing.
interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
interface Font {
  family: string;
  size: number;
}
interface View {
  box: Box;
  project(x: number, y: number, z?: number): Pair;
  paint(context: CanvasRenderingContext2D, theme: import("./theme.js").Theme): void;
}
interface FlatView extends View {
  locate(x: number, y: number): { x: number; y: number };
}

interface Component {
  parentElement: HTMLElement;
  data: Uint8Array;
  setTriggerValue(name: string, value: unknown): void;
}
declare var liveChartParts: Promise<[typeof import("./streamlit.js"), unknown]> | null | undefined;
