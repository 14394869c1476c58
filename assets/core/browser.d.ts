// What the scripts find in the page.

// Other scripts put these on the window.
interface Window {
  React: any;
  Plotly: any;
  dash_clientside: { set_props(id: string, props: object): void };
  dash_ag_grid: { getApiAsync(id: string): Promise<any> };
  dashAgGridComponentFunctions: object;
  commensuraNative: Record<string, (props: any) => unknown>;
}

/** An element of the layout. Python chooses its tag, so it may have any control's properties. */
type Part = HTMLInputElement &
  Pick<HTMLDialogElement, "open" | "showModal" | "close"> &
  Pick<HTMLAnchorElement, "href" | "pathname">;

type OnPart<Kind extends keyof HTMLElementEventMap> = (
  event: HTMLElementEventMap[Kind] & { target: Part },
) => unknown;

declare function addEventListener<Kind extends keyof HTMLElementEventMap>(
  kind: Kind,
  listener: OnPart<Kind>,
): void;

interface HTMLInputElement {
  addEventListener<Kind extends keyof HTMLElementEventMap>(
    kind: Kind,
    listener: OnPart<Kind>,
  ): void;
}

interface ParentNode {
  querySelector(selector: string): Part | null;
  querySelectorAll(selector: string): NodeListOf<Part>;
}

interface Element {
  closest(selector: string): Part | null;
}

interface Theme
  extends Record<"name" | "ink" | "muted" | "line" | "grid" | "surface" | "font", string> {
  size: number;
  isDark: boolean;
  segments: string[];
}
