// React components that Dash and the grid look up by name, so they must exist before the first
// render. See components/native.py. The controls are uncontrolled, so using one costs React nothing.
{
  const make = (...parts) => window.React.createElement(...parts);

  window.commensuraNative = {
    Input: ({ attributes }) => make("input", attributes),

    Select({ attributes: { choices, value, ...rest } }) {
      const ref = window.React.useRef();
      window.React.useLayoutEffect(() => {
        ref.current.value = value;
      });
      const options = choices.map(([value, label]) => make("option", { key: value, value }, label));
      return make("select", { ...rest, ref, "data-current": value }, options);
    },

    TextBox({ attributes: { value, ...rest } }) {
      const ref = window.React.useRef();
      window.React.useLayoutEffect(() => {
        if (!ref.current.dataset.typing) ref.current.value = value;
      });
      return make("input", { ...rest, ref, "data-current": value });
    },

    // The child would give up for good if its own fetch of `script` met a stopped server.
    AfterFirstPicture({ children, attributes: { script } }) {
      const [isDue, setDue] = window.React.useState(false);
      const load = () => {
        const tag = Object.assign(document.createElement("script"), {
          src: script,
          onload: () => setDue(true),
        });
        tag.onerror = () => {
          tag.remove();
          setTimeout(load, 1500);
        };
        document.head.append(tag);
      };
      window.React.useEffect(() => document.addEventListener("settled", load, { once: true }), []);
      return isDue ? children : null;
    },

    // A bar is never too short to see, so that one outlier shows.
    Bars: ({ attributes: { counts } }) => {
      const [tallest, width] = [Math.max(...counts), Math.min(12, 120 / counts.length)];
      const bar = (count, at) =>
        count ? `M${at * width} 20v${-Math.max(1.5, (20 * count) / tallest)}h${width - 1}V20z` : "";
      const drawing = { className: "bars", viewBox: "0 0 120 20", "aria-hidden": true };
      return counts.length
        ? make("svg", drawing, make("path", { d: counts.map(bar).join("") }))
        : null;
    },
  };

  window.dashAgGridComponentFunctions = {
    SegmentBadge: ({ value }) =>
      value ? make("span", { className: "badge", "data-segment": value }, value) : null,
  };
}
